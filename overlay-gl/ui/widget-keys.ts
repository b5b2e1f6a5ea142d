import type { WidgetInput, WidgetKind } from './widget.ts'

type Keys = Readonly<Record<string, WidgetInput | undefined>>

const PRESS: Keys = { Enter: {}, ' ': {} }
const ENDS: Keys = { Home: { move: -Infinity }, End: { move: Infinity } }
const ACROSS: Keys = { ...ENDS, ArrowLeft: { move: -1 }, ArrowRight: { move: 1 } }
const DOWN: Keys = {
  ...ENDS,
  ArrowUp: { move: -1 },
  ArrowDown: { move: 1 },
  PageUp: { move: -8 },
  PageDown: { move: 8 },
}

/** What the keys do to each kind of widget while it has the focus. A field takes its keys from the hidden input. */
export const WIDGET_KEYS: Partial<Record<WidgetKind, Keys>> = {
  button: PRESS,
  toggle: PRESS,
  color: PRESS,
  section: PRESS,
  tree: PRESS,
  slider: ACROSS,
  tabs: ACROSS,
  choice: { ...PRESS, ...DOWN },
  list: { ...DOWN, ArrowLeft: { unfold: false }, ArrowRight: { unfold: true } },
}

/** The index that a key moves to among `count` items. */
export const movedIndex = (index: number, move: number, count: number): number =>
  Math.min(count - 1, Math.max(0, index + move))
