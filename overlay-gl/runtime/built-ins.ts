import { DefaultLoadingManager } from 'three'
import type { Flags } from '../../console/flags.ts'
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import type { Inspector } from '../features/inspector/index.ts'
import type { Feature } from '../features/feature.ts'
import { captureLog } from '../features/log/capture.ts'
import { addVitals } from '../features/profiling/vitals.ts'
import { TimeFeature, type TimeNeeds } from '../features/time/index.ts'
import { currentSession } from '../recording/start.ts'
import type { PanelOptions } from '../ui/panels/panel-registry.ts'
import type { Lazy } from './features.ts'
import { holdAtStops } from './line-hold.ts'
import type { Overlay } from './overlay.ts'

const RIGHT = { corner: 'top-right', width: 41 } as const
const WIDE_RIGHT = { corner: 'top-right', width: 44 } as const

/** The panels whose code is loaded on demand, in the order they stack in. */
const ON_DEMAND_PANELS: Record<string, PanelOptions> = {
  split: {},
  flame: { corner: 'bottom-left', width: 72 },
  physics: RIGHT,
  bounds: {},
  lights: {},
  cameras: {},
  skeletons: {},
  bvh: {},
  graph: { ...RIGHT, width: 52 },
  view: { ...RIGHT, corner: 'bottom-right' },
  memory: { ...RIGHT, width: 52 },
  log: { corner: 'bottom-right', width: 84 },
  streaming: {},
  audio: {},
  net: RIGHT,
  variables: RIGHT,
  watch: {},
}

const INSPECTOR_PANELS: Record<string, PanelOptions> = {
  time: {},
  tree: {},
  timeline: { corner: 'bottom-right', width: 44 },
  breaks: WIDE_RIGHT,
  agent: WIDE_RIGHT,
  inspector: WIDE_RIGHT,
  nav: {},
  menu: { width: 40 },
}

const DEBUGGER_PANELS: Record<string, PanelOptions> = {
  draws: { ...RIGHT, width: 64 },
  doctor: { ...RIGHT, width: 64 },
  viewmode: {},
}

export interface BuiltIns {
  readonly time: TimeFeature
  readonly onDemand: Lazy<Feature>
  /** Only the page's first overlay has one. */
  readonly inspector: Lazy<Inspector> | null
}

type PageTimeChoice = Pick<TimeNeeds, 'option' | 'droppedIn'>

function timeNeeds(overlay: Overlay, flags: Flags, choice: PageTimeChoice): TimeNeeds {
  const { ticks, watched, commands, notices, frames, screen, readiness } = overlay
  return {
    ...choice,
    flags,
    notices,
    clock: ticks.clock,
    clockChanged: ticks.clockChanged,
    tickStarted: ticks.tickStarted,
    tickEnded: ticks.tickEnded,
    backend: overlay.backend,
    history: watched.history,
    verbs: commands.prompt.verbs,
    pendingLoads: () => watched.streaming.pending,
    rendererStarts: () => overlay.backend.startingUp ?? false,
    idleRequest: () => frames.idleRequest,
    mainView: () => frames.views.main,
    loops: () => frames.framesInARow > 0,
    gpuDone: () => overlay.backend.workDone(),
    recordNextFrame: () => frames.held.recordNextFrame(),
    redraw: () => screen.redraw(),
    waitFor: readiness.waitFor,
    stepped: () => overlay.changed(),
  }
}

/** Adds the features that are there from the first frame, and the names of those that load on demand. */
export function addBuiltIns(overlay: Overlay, flags: Flags, first: boolean, pageTime: PageTimeChoice): BuiltIns {
  const { features, notices, frames } = overlay
  const { shapes, history, budgets, streaming, log } = overlay.watched
  const { panels, variables } = overlay.commands
  const addPanels = (lazy: Lazy<Feature>, list: Record<string, PanelOptions>): void => {
    for (const [name, options] of Object.entries(list)) panels.add(name, lazy.panel(name), options)
  }

  const time = features.add(new TimeFeature(timeNeeds(overlay, flags, pageTime)))
  const vitals = features.add(addVitals({ history, budgets, gpuTimes: frames.gpuTimes, variables, notices }))
  panels.add('stats', vitals.panels.stats, { on: true })
  panels.add('gpu', vitals.panels.gpu, RIGHT)
  features.add({ panels: {}, dispose: streaming.addManager(DefaultLoadingManager) })
  if (log) features.add(captureLog(() => overlay.panelChanged('log'), first ? () => shapes.time : null))

  features.addLazy('console', async () => {
    const { addConsoleViewTo } = await import('./console.ts')
    return () => addConsoleViewTo(overlay, flags.golden)
  })
  const onDemand = features.addLazy('panels and verbs', async () => {
    const [{ addOnDemand }] = await Promise.all([import('./on-demand.ts'), overlay.backend.resources.load()])
    return () => addOnDemand(overlay)
  })
  addPanels(onDemand, ON_DEMAND_PANELS)
  const views = features.addLazy('views', async () => {
    const { addViewsTo } = await import('./views.ts')
    return () => [addViewsTo(overlay)]
  })
  features.add({
    panels: {},
    frameEnded() {
      if (frames.views.inDoubt) void views.load()
    },
  })
  if (!first) return { time, onDemand, inspector: null }

  const inspector = features.addLazy('inspector', async () => {
    const [{ addInspectorTo }, session, probe] = await Promise.all([
      import('./inspector.ts'),
      currentSession(),
      overlay.backend.loadProbe(),
    ])
    return () => [addInspectorTo(overlay, flags, session, probe)]
  })
  addPanels(inspector, INSPECTOR_PANELS)
  const frameDebugger = features.addLazy('frame debugger', async () => {
    const [{ addFrameDebugger }, debugging] = await Promise.all([
      import('./frame-debugger.ts'),
      overlay.backend.loadDebugging(),
      inspector.load(),
      frames.held.load(),
    ])
    return () => addFrameDebugger(overlay, debugging, flags)
  })
  addPanels(frameDebugger, DEBUGGER_PANELS)
  const lineDebugger = features.addLazy('line debugger', async () => {
    const [{ addLineDebugger }] = await Promise.all([import('./line-debugger.ts'), inspector.load()])
    return () => addLineDebugger(overlay)
  })
  holdAtStops(overlay)
  addPanels(lineDebugger, { debugger: WIDE_RIGHT, editor: {} })
  if (pluginLink()) void lineDebugger.load()
  if (flags.viewMode !== 'lit') void frameDebugger.load()
  if (flags.map) void inspector.load()
  return { time, onDemand, inspector }
}
