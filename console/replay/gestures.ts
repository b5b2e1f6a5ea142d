// Sorts a tape's input into what a player would call one action. The types are those of overlay-gl/page-input/records.ts.
import type { InputRecord, TapeEvent } from './tape.ts'

export interface Gesture {
  /** Such as one key, or the movement of the pointer. */
  readonly control: string
  readonly events: TapeEvent[]
}

export const MOVES = 'moves'
/** A longer rest ends a run of moves or of wheel turns. */
const REST_FRAMES = 10
const MOVE = /^(pointer|mouse)(move|over|out|enter|leave)$|^touchmove$/
const PRESS = /^(pointer|mouse)(down|up|cancel|move)$|^touch|click$|^contextmenu$|capture$|^focusin$/

/** A second button goes down and up in a `pointermove`. */
export const isMove = ({ type, button = -1 }: InputRecord): boolean =>
  MOVE.test(type) && (type !== 'pointermove' || button === -1)

/** The control of a record that starts, goes on with or ends a hold, and whether it ends it. */
function holdOf(input: InputRecord): { control: string; ends: boolean } | null {
  const { type, code, key, pad = 0, index = 0 } = input
  if (/^key(down|press|up)$/.test(type)) return { control: `key ${code ?? key}`, ends: type === 'keyup' }
  if (type === 'pointerlockchange') return { control: 'lock', ends: input.target === undefined }
  if (type === 'blur' || type === 'focus') return { control: 'focus', ends: type === 'focus' }
  if (type === 'visibilitychange') return { control: 'visibility', ends: !input.hidden }
  if (type.endsWith('connected')) return { control: `gamepad ${pad}`, ends: type === 'gamepaddisconnected' }
  if (type.startsWith('gamepad')) return { control: `${type} ${pad} ${index}`, ends: !input.value && !input.pressed }
  return null
}

class Sorter {
  readonly gestures: Gesture[] = []
  /** The gestures that can still grow. */
  readonly #open = new Map<string, Gesture>()

  add(event: TapeEvent): void {
    if (event.kind === 'line') this.#start('line').events.push(event)
    if (event.kind === 'input') this.#gestureOf(event.input, event.frame).events.push(event)
  }

  #gestureOf(input: InputRecord, frame: number): Gesture {
    if (isMove(input)) return this.#run(MOVES, frame)
    if (input.type === 'wheel') return this.#run('wheel', frame)
    // Where the pointer is at a press matters, so a run of moves ends there.
    if (!input.repeat && input.type !== 'gamepadaxis') this.#open.delete(MOVES)
    if (PRESS.test(input.type)) return this.#press(input)
    const hold = holdOf(input)
    if (!hold) return this.#start(input.type)
    const gesture = this.#open.get(hold.control) ?? this.#start(hold.control)
    if (hold.ends) this.#open.delete(hold.control)
    else this.#open.set(hold.control, gesture)
    return gesture
  }

  #run(control: string, frame: number): Gesture {
    const open = this.#open.get(control)
    const gesture = open && frame - open.events.at(-1)!.frame <= REST_FRAMES ? open : this.#start(control)
    this.#open.set(control, gesture)
    return gesture
  }

  /** A press starts with a `pointerdown`. Mouse and touch events follow the pointer event that they stand for. */
  #press({ type, pointerId = 1, button = 0 }: InputRecord): Gesture {
    const owner = type.includes('pointer') ? `pointer ${pointerId}` : 'latest press'
    const gesture = (type !== 'pointerdown' && this.#open.get(owner)) || this.#start(`button ${button}`)
    this.#open.set(owner, gesture)
    this.#open.set('latest press', gesture)
    return gesture
  }

  #start(control: string): Gesture {
    const gesture = { control, events: [] }
    this.gestures.push(gesture)
    return gesture
  }
}

/** Each input and each command line is in exactly one. They are in the order in which they began. */
export function gesturesOf(events: readonly TapeEvent[]): Gesture[] {
  const sorter = new Sorter()
  for (const event of events) sorter.add(event)
  return sorter.gestures
}
