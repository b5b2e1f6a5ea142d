import { addOverlayVerbs } from '../../console/verbs/overlays.ts'
import { addTimeVerbs } from '../../console/verbs/time.ts'
import type { Hud } from '../hud.ts'
import type { Overlay } from './overlay.ts'
import { gpuPanel } from '../features/profiling/gpu.ts'
import { statsPanel } from '../features/profiling/stats.ts'
import type { PartName } from './lazy-features.ts'
import type { PanelOptions } from '../ui/panels/panel-registry.ts'

const RIGHT = { corner: 'top-right', width: 41 } as const
const WIDE_RIGHT = { corner: 'top-right', width: 44 } as const

/** The panels whose code is loaded on demand, in the order they stack in. */
const PANELS: Record<PartName, Record<string, PanelOptions>> = {
  tools: {
    split: { help: 'Each part of the frame, as mean and worst' },
    flame: { corner: 'bottom-left', width: 72, help: 'Nested CPU scopes against the frame budget' },
    physics: { ...RIGHT, help: 'Rapier colliders by state, contacts and joints' },
    bounds: { help: "World bounds of the scene's meshes" },
    lights: { help: 'Each light, with its reach or its shadow volume' },
    cameras: { help: 'What the other cameras see' },
    skeletons: { help: 'Bones and joints' },
    bvh: { help: "One level of each mesh's bounding volume tree" },
    graph: { ...RIGHT, width: 52, help: 'The passes, their targets, and who samples them' },
    view: { ...RIGHT, corner: 'bottom-right', help: 'The render target chosen by the verb view' },
    memory: { ...RIGHT, width: 52, help: 'Geometries, textures, targets and programs' },
    log: { corner: 'bottom-right', width: 84, help: "The page's console and uncaught errors" },
    streaming: { help: "Loads, and the game's streamers" },
    audio: { help: 'State, latency, voices and level of an audio context' },
    variables: { ...RIGHT, help: 'A widget for each variable' },
    watch: { help: 'The replies of the lines given to watch' },
  },
  inspector: {
    time: { help: 'Pause, step, speed, the free camera and edit mode' },
    tree: { help: 'The entities, or the scene graph' },
    timeline: { corner: 'bottom-right', width: 44, help: 'The last ten seconds, to scrub and rewind' },
    breaks: { ...WIDE_RIGHT, help: 'The breaks, and where the game is stopped' },
    agent: { ...WIDE_RIGHT, help: 'Bundles for an agent' },
    inspector: { ...WIDE_RIGHT, help: "The selected row's props, traits, systems and relations" },
    nav: { help: 'The navmesh, and the routes that are being walked' },
    menu: { width: 40, help: 'The context menu of edit mode' },
  },
}

/** What is there from the first frame. */
export function addBuiltIns(hud: Hud, overlay: Overlay): void {
  const { host, history, instruments, prompt, switches, clock, parts } = overlay
  const { frameTimer, passTimer } = host
  frameTimer.held = () => instruments.budgets.limits.gpu !== null
  hud.panel('stats', statsPanel(history, instruments.budgets, frameTimer.want), {
    on: true,
    help: 'Frame, CPU and GPU time, and draw counts',
  })
  hud.panel('gpu', gpuPanel(history, passTimer.want), { ...RIGHT, help: 'GPU time of each pass' })
  for (const part of parts.names)
    for (const [name, options] of Object.entries(PANELS[part])) hud.panel(name, parts.panel(part, name), options)
  addOverlayVerbs(prompt.verbs, switches)
  addTimeVerbs(prompt.verbs, clock)
  addSettings(hud, overlay)
}

function addSettings(hud: Hud, overlay: Overlay): void {
  const { host, history } = overlay
  hud.variable({
    name: 'hud.scale',
    type: 'number',
    default: overlay.scale,
    min: 0.5,
    max: 4,
    step: 0.25,
    help: 'The size of panels and text',
    url: true,
    persist: true,
    onChange: (scale) => (overlay.scale = scale),
  })
  hud.variable({
    name: 'hud.timers',
    type: 'boolean',
    default: host.timersAllowed,
    help: 'Allow GPU timer queries',
    url: true,
    persist: true,
    onChange: (on) => (host.timersAllowed = on),
  })
  hud.variable({
    name: 'hud.hitchMs',
    type: 'number',
    default: history.hitches.thresholdMs,
    min: 1,
    step: 1,
    help: 'A frame longer than this is kept as a hitch',
    url: true,
    persist: true,
    onChange: (ms) => (history.hitches.thresholdMs = ms),
  })
}
