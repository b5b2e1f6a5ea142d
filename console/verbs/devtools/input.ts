import type { Registry } from '../../registry.ts'
import { BUTTONS, GAMEPAD_WORDS, readGamepad, readPress } from './input-words.ts'
import { store } from './row-argument.ts'

export interface MouseState {
  /** In CSS pixels from the top left of the window. */
  readonly x: number
  readonly y: number
  /** The buttons that are down, as `MouseEvent.button` numbers them. */
  readonly down: readonly number[]
  readonly locked: boolean
  /** The path of the element that gets its events. */
  readonly target: string
}

export interface Mouse {
  readonly state: MouseState
  moveTo(x: number, y: number): Promise<void>
  moveBy(dx: number, dy: number): Promise<void>
  /** `count` is 2 for the second press of a double click. */
  down(button: number, count: number): Promise<void>
  up(button: number, count: number): Promise<void>
  wheel(dx: number, dy: number): Promise<void>
  unlock(): void
}

/** Every button and axis of a standard gamepad. */
export interface GamepadState {
  readonly pad: number
  readonly buttons: readonly number[]
  readonly axes: readonly number[]
}

export interface Devices {
  readonly mouse: Mouse
  holdGamepad(state: GamepadState): void
  /** Returns how many there were. */
  unplugGamepads(): number
}

const PIXELS = { type: 'number', min: -100_000, max: 100_000 } as const
const PRESS = {
  where: { type: 'rest', default: '', help: 'x y, a button, or both', complete: () => BUTTONS },
} as const

function addMouseVerbs(registry: Registry, mouse: Mouse): void {
  let turn: Promise<unknown> = Promise.resolve()
  /** Lines do not wait for each other, and the events of two must not mix. `work` gives what it did, in words. */
  const inTurn = (work: () => Promise<string>): Promise<unknown> => {
    const reply = turn.then(async () => {
      const wasLocked = mouse.state.locked
      const did = await work()
      const { state } = mouse
      const data = { ...state, down: state.down.map((button) => BUTTONS[button]) }
      return {
        text: state.locked && !wasLocked ? `${did}. The pointer is locked, so mouse move is relative` : did,
        data,
      }
    })
    turn = reply.catch(() => {})
    return reply
  }
  const place = (): string => {
    const { x, y, locked, target } = mouse.state
    return locked ? `on ${target}` : `at ${x}, ${y} on ${target}`
  }
  const moveBy = async (x: number, y: number): Promise<string> => {
    await mouse.moveBy(x, y)
    return `moved by ${x}, ${y} ${place()}`
  }
  const addPress = (name: string, help: string, did: string, act: (button: number) => Promise<void>): void => {
    const run = async (where: string): Promise<string> => {
      const { point, button } = readPress(where)
      const { down, locked } = mouse.state
      const isDown = down.includes(button)
      if (isDown && name !== 'up')
        throw new Error(`the ${BUTTONS[button]} button is down already. Type: mouse up ${BUTTONS[button]}`)
      if (!isDown && name === 'up') return `the ${BUTTONS[button]} button is not down`
      if (point && !locked) await mouse.moveTo(...point)
      const text = `${did} ${BUTTONS[button]} ${place()}${point && locked ? ', where the pointer is locked' : ''}`
      await act(button)
      return text
    }
    registry.add({ name: `mouse ${name}`, help, args: PRESS, run: ({ where }) => inTurn(() => run(where)) })
  }
  const click = async (button: number, count = 1): Promise<void> => {
    await mouse.down(button, count)
    await mouse.up(button, count)
  }

  registry.add({
    name: 'mouse move',
    help: 'Move the mouse to x y in CSS pixels, or by that much while the pointer is locked',
    args: { x: PIXELS, y: PIXELS },
    run: ({ x, y }) =>
      inTurn(async () => {
        if (mouse.state.locked) return moveBy(x, y)
        await mouse.moveTo(x, y)
        return `moved, now ${place()}`
      }),
  })
  registry.add({
    name: 'mouse move by',
    help: 'Move the mouse right and down by this many CSS pixels',
    args: { x: PIXELS, y: PIXELS },
    run: ({ x, y }) => inTurn(() => moveBy(x, y)),
  })
  addPress('down', 'Press a mouse button, as in mouse down 200 100 right', 'pressed', (button) => mouse.down(button, 1))
  addPress('up', 'Release a mouse button', 'released', (button) => mouse.up(button, 1))
  addPress('click', 'Click, as in mouse click 200 100. Left out, where the mouse is', 'clicked', click)
  addPress('dblclick', 'Click twice', 'double-clicked', async (button) => {
    await click(button)
    await click(button, 2)
  })
  registry.add({
    name: 'mouse wheel',
    help: 'Turn the wheel down by this many pixels. Two numbers are right and down',
    args: { pixels: PIXELS, down: { ...PIXELS, optional: true } },
    run: ({ pixels, down }) =>
      inTurn(async () => {
        const [x, y] = down === undefined ? [0, pixels] : [pixels, down]
        await mouse.wheel(x, y)
        return `turned the wheel by ${x}, ${y} ${place()}`
      }),
  })
  registry.add({
    name: 'mouse unlock',
    help: 'End the pointer lock, as Escape does',
    run: () =>
      inTurn(async () => {
        if (!mouse.state.locked) return 'the pointer is not locked'
        mouse.unlock()
        return 'unlocked the pointer'
      }),
  })
}

export function addInputVerbs(registry: Registry, devices: Devices): void {
  registry.add({
    name: 'keys',
    help: 'Hold these keys, as in keys w Space. Left out, none',
    args: { keys: { type: 'rest', default: '', complete: () => ['w', 'a', 's', 'd', 'Space'] } },
    run: ({ keys }) => {
      const held = keys.split(/[\s,]+/).filter(Boolean)
      store().holdKeys(...held)
      return `holding ${held.join(', ') || 'no keys'}`
    },
  })
  addMouseVerbs(registry, devices.mouse)
  registry.add({
    name: 'gamepad',
    help: 'Hold these buttons and sticks of a virtual gamepad, as in gamepad a ly=-1. Left out, none',
    args: { controls: { type: 'rest', default: '', complete: () => GAMEPAD_WORDS } },
    run: ({ controls }) => {
      const { held, ...state } = readGamepad(controls)
      devices.holdGamepad(state)
      return { text: `gamepad ${state.pad} holds ${held.join(', ') || 'nothing'}`, data: state }
    },
  })
  registry.add({
    name: 'gamepad off',
    help: 'Unplug the virtual gamepads',
    run: () => (devices.unplugGamepads() > 0 ? 'unplugged' : 'no virtual gamepad is plugged in'),
  })
}
