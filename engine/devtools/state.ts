import { createStore } from 'zustand/vanilla'
import type { Vec3 } from '../draw/placement.ts'
import { overlayLink } from './current.ts'
import type { Bundle } from './describe.ts'
import type { ScreenRect } from './stage.ts'

/** Why the game has stopped by itself, or half-way through a tick. */
export interface Stop {
  readonly kind: 'when' | 'error' | 'nonfinite' | 'system'
  readonly tick: number
  /** The expression, the error's message, the field that is not finite, or ''. */
  readonly text: string
  /** The row whose transform is not finite. */
  readonly row?: string
  readonly system?: string
  readonly stack?: string
}

/** The part of the store that is written. The rest is read from the game when it is asked for. */
export interface WrittenState {
  readonly selectedId: string | null
  readonly hoveredId: string | null
  /** Of the hovered and the selected node, while editing. */
  readonly screenRects: Readonly<Record<string, ScreenRect>>
  readonly hiddenIds: readonly string[]
  /** Nodes that were opened or closed by hand. */
  readonly unfolded: Readonly<Record<string, boolean>>
  /** The tree panel shows the nodes whose label holds this. */
  readonly search: string
  /** The open context menu: its node, the point of the world under it, and its place in CSS pixels. */
  readonly menu: { readonly id: string; readonly point: Vec3 | null; readonly x: number; readonly y: number } | null
  readonly paused: boolean
  readonly speed: number
  /** The title of the topmost modal that pauses. */
  readonly modal: string | null
  readonly editing: boolean
  readonly freeCamera: boolean
  /** The node that the camera looks at in place of the hero. */
  readonly focusedId: string | null
  /** The map that is shown in place of the game's scene. */
  readonly previewedMap: string | null
  readonly frameTiming: boolean
  /** The preset that was last applied to each node. */
  readonly appliedPresets: Readonly<Record<string, string>>
  /** The bundle that is being written. */
  readonly draft: { readonly id: string; readonly intent: string } | null
  readonly bundles: readonly Bundle[]
  /** The recorded tick that the timeline shows. Null is the present. */
  readonly scrubbedTick: number | null
  /** The expression that the timeline plots. */
  readonly plotted: string
  readonly breaks: readonly string[]
  readonly breakOnErrors: boolean
  readonly breakOnNonFinite: boolean
  readonly stopped: Stop | null
  /** Goes up when the tree, the log or another part that is read on demand has changed. */
  readonly revision: number
}

/** The state that is reset when the subject changes. */
export const SUBJECT_DEFAULTS = {
  selectedId: null,
  hoveredId: null,
  screenRects: {},
  hiddenIds: [],
  unfolded: {},
  menu: null,
  modal: null,
  freeCamera: false,
  focusedId: null,
  appliedPresets: {},
  draft: null,
  scrubbedTick: null,
  plotted: '',
  breaks: [],
  breakOnErrors: false,
  breakOnNonFinite: false,
  stopped: null,
} satisfies Partial<WrittenState>

/** @internal */
export const store = /* @__PURE__ */ createStore<WrittenState>(() => ({
  ...SUBJECT_DEFAULTS,
  search: '',
  paused: false,
  speed: 1,
  editing: false,
  previewedMap: null,
  frameTiming: false,
  bundles: [],
  revision: 0,
}))

export const get = (): WrittenState => store.getState()

/** Writes the store if anything differs, and keeps its getters. `quietly` asks for no paint. */
export function set(change: Partial<WrittenState>, quietly = false): void {
  const state = get()
  if (Object.entries(change).every(([key, value]) => Object.is(state[key as keyof WrittenState], value))) return
  const descriptors = { ...Object.getOwnPropertyDescriptors(state), ...Object.getOwnPropertyDescriptors(change) }
  store.setState(Object.defineProperties({}, descriptors) as WrittenState, true)
  if (!quietly) overlayLink()?.changed()
}
