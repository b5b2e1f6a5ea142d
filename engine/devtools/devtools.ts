import type { SplitPart } from '../profiling/frame-split.ts'
import type { LogLine } from '../log/log-ring.ts'
import { pageLog } from '../log/page-log.ts'
import { actions } from './actions.ts'
import { breaking } from './breaking.ts'
import { subjectIfAny } from './current.ts'
import { describing } from './describe.ts'
import { readSplit } from './frame.ts'
import { history, stepLabels } from './history.ts'
import { playing } from './playing.ts'
import { presetNames, presets, selectedOwner } from './presets.ts'
import { props } from './props.ts'
import { publish } from './publish.ts'
import { selection } from './selection.ts'
import { readPanels, registerPanel } from './shared-panels.ts'
import { shots } from './shots.ts'
import { get, set, store, type WrittenState } from './state.ts'
import type { TreeNode } from './subject.ts'
import { time } from './time.ts'
import { timeline } from './timeline.ts'

const NO_TREE: readonly TreeNode[] = []
let log = { revision: -1, lines: [] as readonly LogLine[] }

/** These are worked out when they are read, so that they cost a tick nothing. */
const onDemand = {
  get tree(): readonly TreeNode[] {
    return subjectIfAny()?.tree() ?? NO_TREE
  },
  /** The last 200 lines, oldest first. */
  get log(): readonly LogLine[] {
    const { revision, lines } = pageLog.ring
    if (log.revision !== revision) log = { revision, lines: structuredClone(lines) }
    return log.lines
  },
  /** Where the last 60 frames went. Empty without an overlay. */
  get frameSplit(): readonly SplitPart[] {
    return readSplit()
  },
  get panels(): readonly { title: string }[] {
    return readPanels()
  },
  /** The presets of the selected node's component. */
  get presets(): readonly string[] {
    return presetNames()
  },
  /** The one that was last applied to the selected node. */
  get preset(): string | null {
    return get().appliedPresets[selectedOwner()?.id ?? ''] ?? null
  },
  /** What `undo` would take back, the next first. */
  get undoSteps(): readonly string[] {
    return stepLabels('undo')
  },
  get redoSteps(): readonly string[] {
    return stepLabels('redo')
  },
  /** The newest of them is the present. */
  get recordedFrames(): number {
    return subjectIfAny()?.timeline?.count ?? 0
  },
}

const page = {
  registerPanel,
  /** Puts the console's lines into `log`, as an overlay does by itself. Returns the undo. */
  captureLog: (): (() => void) => pageLog.capture(),
  clearLog(): void {
    pageLog.ring.clear()
    publish()
  },
  /** Has the GPU timed, and subscribers woken twice a second, for `frameSplit`. */
  setFrameTiming: (frameTiming: boolean): void => set({ frameTiming }),
}

export type DevtoolsState = WrittenState &
  Readonly<
    typeof onDemand &
      typeof selection &
      typeof props &
      typeof presets &
      typeof actions &
      typeof history &
      typeof shots &
      typeof describing &
      typeof time &
      typeof playing &
      typeof timeline &
      typeof breaking &
      typeof page
  >

/** A zustand store without `setState`. Written out so that a game needs none of zustand's types. */
export interface ReadStore<State> {
  getState: () => State
  getInitialState: () => State
  subscribe: (listener: (state: State, previous: State) => void) => () => void
}

/** Puts the methods and getters on the store. Call it once. */
export function assembleStore(): ReadStore<DevtoolsState> {
  const state = {
    ...get(),
    ...selection,
    ...props,
    ...presets,
    ...actions,
    ...history,
    ...shots,
    ...describing,
    ...time,
    ...playing,
    ...timeline,
    ...breaking,
    ...page,
  }
  store.setState(Object.defineProperties(state, Object.getOwnPropertyDescriptors(onDemand)), true)
  store.getInitialState = () => state
  return store as unknown as ReadStore<DevtoolsState>
}
