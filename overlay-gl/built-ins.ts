import { addFrameVerbs } from '../console/verbs/frame.ts'
import { addHitchVerbs } from '../console/verbs/hitches.ts'
import { addLogVerbs } from '../console/verbs/log.ts'
import { addMemoryVerbs } from '../console/verbs/memory.ts'
import { addPhysicsVerbs } from '../console/verbs/physics.ts'
import { addViewVerb } from '../console/verbs/view.ts'
import { glTexture } from './host/render-targets.ts'
import type { View } from './host/view.ts'
import type { Hud } from './hud.ts'
import type { Overlay } from './overlay.ts'
import { audioPanel } from './panels/audio.ts'
import { boundsPanel } from './panels/bounds.ts'
import { bvhPanel } from './panels/bvh.ts'
import { camerasPanel } from './panels/cameras.ts'
import { flamePanel } from './panels/flame.ts'
import { gpuPanel } from './panels/gpu.ts'
import { graphPanel } from './panels/graph.ts'
import { lightsPanel } from './panels/lights.ts'
import { logPanel } from './panels/log.ts'
import { memoryPanel } from './panels/memory.ts'
import { physicsPanel } from './panels/physics.ts'
import { skeletonsPanel } from './panels/skeletons.ts'
import { splitPanel } from './panels/split.ts'
import { statsPanel } from './panels/stats.ts'
import { streamingPanel } from './panels/streaming.ts'
import { viewableTargets, viewPanel } from './panels/view.ts'
import { saveFile } from './save-file.ts'

const ORIGIN = { x: 0, y: 0, z: 0 }
const RIGHT = { corner: 'top-right', width: 41 } as const

export function addBuiltIns(hud: Hud, overlay: Overlay): void {
  addTiming(hud, overlay)
  addWorld(hud, overlay)
  addResources(hud, overlay)
  addInstruments(hud, overlay)
}

function addTiming(hud: Hud, { host, instruments, prompt, painter, switches }: Overlay): void {
  const { history, frameTimer, passTimer } = host
  const { budgets } = instruments
  frameTimer.held = () => budgets.limits.gpu !== null
  hud.panel('stats', statsPanel(history, budgets, frameTimer.want), {
    on: true,
    help: 'Frame, CPU and GPU time, and draw counts',
  })
  hud.panel('gpu', gpuPanel(history, passTimer.want), { ...RIGHT, help: 'GPU time of each pass' })
  hud.panel('split', splitPanel(history, budgets, frameTimer.want), {
    help: 'Each part of the frame, as mean and worst',
  })
  hud.panel(
    'flame',
    flamePanel(history, () => budgets.limits.cpu || 1000 / 60),
    {
      corner: 'bottom-left',
      width: 72,
      help: 'Nested CPU scopes against the frame budget',
    },
  )
  addFrameVerbs(prompt.verbs, { history, budgets, wantTimer: passTimer.want, painted: () => painter.painted() })
  addHitchVerbs(prompt.verbs, history, () => switches.show('flame', true), saveFile)
}

function addWorld(hud: Hud, { host: { views }, worlds, composition, prompt, painter }: Overlay): void {
  const { draw } = hud
  const mainView = (): View | null => views.main
  hud.panel(
    'physics',
    physicsPanel(worlds, () => views.main?.eye ?? ORIGIN, composition.show),
    {
      ...RIGHT,
      help: 'Rapier colliders by state, contacts and joints',
    },
  )
  hud.panel('bounds', boundsPanel(draw, mainView), { help: "World bounds of the scene's meshes" })
  hud.panel('lights', lightsPanel(draw, mainView), { help: 'Each light, with its reach or its shadow volume' })
  hud.panel('cameras', camerasPanel(draw, views), { help: 'What the other cameras see' })
  hud.panel('skeletons', skeletonsPanel(draw, mainView), { help: 'Bones and joints' })
  const paintAgain = (): void => queueMicrotask(painter.request)
  hud.panel('bvh', bvhPanel({ draw, mainView, paintAgain, waitFor: (loading) => hud.waitFor(loading) }), {
    help: "One level of each mesh's bounding volume tree",
  })
  addPhysicsVerbs(prompt.verbs, worlds.parts)
}

function addResources(hud: Hud, { renderer, host, prompt, painter, switches }: Overlay): void {
  const { resources, history } = host
  const { graphDemand, memoryDemand, targets } = resources
  const viewed = { name: '' }
  graphDemand.held = () => switches.shows('graph')
  memoryDemand.held = () => switches.shows('memory')
  hud.panel('graph', graphPanel(history, graphDemand.want), {
    ...RIGHT,
    width: 52,
    help: 'The passes, their targets, and who samples them',
  })
  hud.panel(
    'view',
    viewPanel(targets, viewed, (texture) => glTexture(renderer, texture) !== undefined),
    {
      ...RIGHT,
      corner: 'bottom-right',
      help: 'The render target chosen by the verb view',
    },
  )
  hud.panel(
    'memory',
    memoryPanel(() => resources.memory()),
    { ...RIGHT, width: 52, help: 'Geometries, textures, targets and programs' },
  )
  addMemoryVerbs(prompt.verbs, resources, () => painter.painted())
  addViewVerb(prompt.verbs, {
    viewed,
    targets: () => viewableTargets(targets),
    search: () => {
      graphDemand.want()
      return painter.painted()
    },
    show: (on) => switches.show('view', on),
  })
}

function addInstruments(hud: Hud, { instruments, prompt }: Overlay): void {
  hud.panel('log', logPanel(instruments.log), {
    corner: 'bottom-right',
    width: 84,
    help: "The page's console and uncaught errors",
  })
  hud.panel('streaming', streamingPanel(instruments.streaming), { help: "Loads, and the game's streamers" })
  hud.panel(
    'audio',
    audioPanel(() => instruments.audio),
    { help: 'State, latency, voices and level of an audio context' },
  )
  addLogVerbs(prompt.verbs, instruments.log)
}
