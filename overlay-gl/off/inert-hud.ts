// A hud that draws nothing, for the `wirehud-off` build.
// What a game's own logic depends on still works, through the same code as in a full hud: the clock and variables.
import { DeclaredVariable, type Variable, type VariableDefinition } from '../../console/variable.ts'
import { quote } from '../../engine/base/text.ts'
import { GameClock, MAX_TICK_RATE } from '../../engine/time/game-clock.ts'

/** Does nothing, and returns itself so that it also serves as an undo. */
export const nothing = (): unknown => nothing

/** Answers every missing member with `nothing`, except `then`: `await` would take that for a promise and never resume. */
function withInertMembers(members: object): object {
  return new Proxy(members, { get: (own, key) => (key in own || key === 'then' ? own[key as never] : nothing) })
}

export const inertPen: object = /* @__PURE__ */ withInertMembers({ pen: () => inertPen })

const huds = new WeakMap<object, object>()

/** A renderer has one hud until that is disposed of. Without a renderer, each call makes a new one. */
export function inertHud(renderer: object | undefined, options: { tickRate?: number }): object {
  const key = renderer ?? {}
  const known = huds.get(key)
  if (known) return known

  const setValues = new Map<string, string | undefined>()
  const run = (_name: string, work: () => unknown): unknown => work()
  const hud = withInertMembers({
    draw: inertPen,
    clock: createClock(options),
    ready: Promise.resolve(),
    wantsPointer: false,
    wantsKeyboard: false,
    notices: [],
    scope: run,
    pass: run,
    read: () => [],
    font: async () => nothing,
    run: async () => ({ ok: false, text: 'wirehud is off' }),
    variable: (definition: VariableDefinition) => createVariable(definition, setValues),
    dispose() {
      if (huds.get(key) === hud) huds.delete(key)
    },
  })
  huds.set(key, hud)
  return hud
}

function createClock({ tickRate = 60 }: { tickRate?: number }): GameClock {
  if (!(tickRate > 0 && tickRate <= MAX_TICK_RATE)) {
    throw new RangeError(`tickRate takes ticks a second, up to ${MAX_TICK_RATE}, got ${quote(tickRate)}`)
  }
  return new GameClock(tickRate, {
    advanced: nothing,
    tickStarted: nothing,
    tickEnded: nothing,
    badElapsed: nothing,
    changed: nothing,
  })
}

/** `setValues` has the last value that each name was given, so a variable that is declared again keeps its value. */
function createVariable(definition: VariableDefinition, setValues: Map<string, string | undefined>): Variable<unknown> {
  const key = String(definition?.name).toLowerCase()
  const variable = new DeclaredVariable(definition, { changed: (text) => setValues.set(key, text), problem: nothing })
  const last = setValues.get(key)
  try {
    if (last !== undefined) variable.start(last)
  } catch {
    // The last value does not fit the new declaration, so the variable starts at its default.
  }
  return {
    get value() {
      return variable.value
    },
    set value(value) {
      variable.set(value)
    },
    reset: () => variable.reset(),
    dispose: nothing,
  }
}
