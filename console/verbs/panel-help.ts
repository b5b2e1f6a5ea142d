// Only lists of panels need this text, so it is not part of the first load.
import type { PanelSwitch } from '../panel-switches.ts'

const BUILT_IN: Record<string, string> = {
  split: 'Each part of the frame, as mean and worst',
  flame: 'Nested CPU scopes against the frame budget',
  physics: 'Colliders by state, contacts and joints',
  bounds: "World bounds of the scene's meshes",
  lights: 'Each light, with its reach or its shadow volume',
  cameras: 'What the other cameras see',
  skeletons: 'Bones and joints',
  bvh: "One level of each mesh's bounding volume tree",
  graph: 'The passes, their targets, and who samples them',
  view: 'The render target chosen by the verb view',
  memory: 'Geometries, textures, targets and programs',
  log: "The page's console and uncaught errors",
  streaming: "Loads, and the game's streamers",
  audio: 'State, latency, voices and level of an audio context',
  net: 'The link to the room',
  variables: 'A widget for each variable',
  watch: 'The replies of the lines given to watch',
  time: 'Pause, step, speed, the free camera and edit mode',
  tree: 'The entities, or the scene graph',
  timeline: 'The last ten seconds, to scrub and rewind',
  breaks: 'The breaks, and where the game is stopped',
  agent: 'Bundles for an agent',
  inspector: "The selected row's props, traits, systems and relations",
  nav: 'The navmesh, and the routes that are being walked',
  menu: 'The context menu of edit mode',
  draws: 'Each draw call of the frame',
  doctor: 'What the scene wastes',
  viewmode: 'The view modes',
  stats: 'Frame, CPU and GPU time, and draw counts',
  gpu: 'GPU time of each pass',
  debugger: 'Steps, the call stack, variables and breakpoints',
  editor: "The game's source files",
}

/** A panel's line in the lists that `overlays` and `find` print. */
export const helpOf = ({ name, help }: PanelSwitch): string =>
  help || (Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name] : '')
