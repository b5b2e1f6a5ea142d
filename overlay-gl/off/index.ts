// `wirehud` under the export condition `wirehud-off`. Only what a game's own logic rests on still works: the clock,
// variables, and the functions that run the game's work.
import type { VariableDefinition } from '../../console/variable.ts'
import type { Pen } from '../../engine/draw/pen.ts'
import type { TickWork } from '../../engine/time/simulation-clock.ts'
import type { AttachOptions, Hud } from '../hud.ts'

/** It is its own undo. */
const nothing = (): unknown => nothing
const run = (_: string, work: () => unknown): unknown => work()

/** Any other member is a function that does nothing. `then` is not, or `await` would wait on it for good. */
const inert = <T>(members: object): T =>
  new Proxy(members, { get: (own, key) => (key in own || key === 'then' ? own[key as never] : nothing) }) as T

export const draw: Pen = /* @__PURE__ */ inert({ pen: () => draw })
export const registerVerb = nothing

interface Timer {
  due: number
  active: boolean
  run(): void
}

function createClock(tickDuration: number): object {
  let listeners: TickWork[] = []
  let timers: Timer[] = []
  let owed = 0
  const timer = (every: number) => (delay: number, work: () => void, owner?: { generation: number }) => {
    const born = owner?.generation
    const made = {
      due: clock.time + delay,
      active: true,
      cancel: () => (made.active = false),
      reschedule: (later: number) => (made.due = clock.time + later),
      run() {
        made.due += delay
        made.active &&= every > 0
        if (owner?.generation === born) work()
      },
    }
    timers.push(made)
    return made
  }
  const step = (): void => {
    clock.time += tickDuration
    timers = timers.filter((each) => each.active)
    for (const each of timers.filter(({ due }) => due < clock.time + 1e-9)) each.run()
    for (const work of listeners) work(tickDuration, clock.tickCount)
    clock.tickCount++
  }
  const clock = {
    tickDuration,
    time: 0,
    tickCount: 0,
    timeScale: 1,
    interpolation: 0,
    paused: false,
    scheduler: { schedule: timer(0), scheduleEvery: timer(1) },
    step,
    singleStep: step,
    pause: () => (clock.paused = true),
    resume: () => (clock.paused = false),
    setTimeScale: (scale: number) => (clock.timeScale = scale),
    onTick: (work: TickWork) => (
      (listeners = [...listeners, work]),
      () => (listeners = listeners.filter((other) => other !== work))
    ),
    advance(seconds: number) {
      let ticks = 0
      if (!clock.paused && seconds > 0) owed += Math.min(seconds, 0.25) * clock.timeScale
      for (; !clock.paused && owed + 1e-9 >= tickDuration; ticks++, step()) owed -= tickDuration
      clock.interpolation = owed / tickDuration
      return ticks
    },
  }
  return clock
}

function createVariable(given: VariableDefinition): object {
  let now = given.default
  const set = (next: typeof now): void => {
    now = next
    given.onChange?.(next as never)
  }
  return inert({
    get value() {
      return now
    },
    set value(next) {
      set(next)
    },
    reset: () => set(given.default),
  })
}

export const attach = (_?: unknown, { tickRate = 60 }: AttachOptions = {}): Hud =>
  inert({
    draw,
    clock: createClock(1 / tickRate),
    ready: Promise.resolve(),
    wantsPointer: false,
    wantsKeyboard: false,
    notices: [],
    scope: run,
    pass: run,
    read: () => [],
    font: async () => nothing,
    run: async () => ({ ok: false, text: 'wirehud is off' }),
    variable: createVariable,
  })
