// `wirehud/react` under the export condition `wirehud-off`.
import { type RootState, useThree } from '@react-three/fiber'
import { forwardRef, useCallback, useEffect, useImperativeHandle, useLayoutEffect, useRef, useState } from 'react'
import { DeclaredVariable, type Variable, type VariableDefinition } from '../../console/variable.ts'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import type { GameClock } from '../../engine/time/game-clock.ts'
import type { AttachOptions, Hud } from '../hud.ts'
import { attach } from './index.ts'

/** Advances `clock` on each of R3F's frames, and applies its pause and speed to R3F's delta. Returns the undo. */
function driveClock(get: () => RootState, clock: GameClock): () => void {
  const fiberClock = get().clock
  let advancing = false
  return wrapMethod(fiberClock, 'getDelta', (getDelta) => () => {
    // Under frameloop="never", R3F takes its delta from the game's own timestamps.
    if (get().frameloop === 'never') return getDelta()
    // A tick that asks R3F for the time must not advance the clock again.
    if (advancing) return 0
    const before = fiberClock.elapsedTime
    const real = getDelta()
    const delta = clock.paused ? 0 : real * clock.timeScale
    fiberClock.elapsedTime = before + delta
    advancing = true
    try {
      clock.advance(real)
    } finally {
      advancing = false
    }
    return delta
  })
}

const drivers = new WeakMap<GameClock, { users: number; stop(): void }>()

/** Several <Overlay>s in one Canvas share one clock, which must advance only once a frame. Returns the undo. */
function shareDriver(get: () => RootState, clock: GameClock): () => void {
  const driver = drivers.get(clock) ?? { users: 0, stop: driveClock(get, clock) }
  drivers.set(clock, driver)
  driver.users++
  return () => {
    driver.users--
    if (driver.users > 0) return
    drivers.delete(clock)
    driver.stop()
  }
}

export const Overlay = /* @__PURE__ */ forwardRef<Hud, AttachOptions>(function Overlay(props, ref) {
  const get = useThree((state) => state.get)
  const [hud] = useState(() => attach(get().gl, props))
  useEffect(() => shareDriver(get, hud.clock), [get, hud])
  useImperativeHandle(ref, () => hud, [hud])
  return null
})

export function usePanel(): void {}

export function useVerb(): void {}

/** Stands in for a renderer, so that all hooks declare their variables on one hud. */
const PAGE = {}

export function useVariable(definition: VariableDefinition): [unknown, (value: unknown) => void] {
  const latest = useRef(definition)
  useLayoutEffect(() => {
    latest.current = definition
  })
  const declared = useRef<Variable<unknown> | null>(null)
  const [value, setValue] = useState(() => new DeclaredVariable(definition, { changed() {}, problem() {} }).value)

  // It is declared again when the definition differs in anything but its functions.
  const key = JSON.stringify(definition)
  useLayoutEffect(() => {
    const onChange = (next: unknown): void => {
      setValue(next)
      latest.current.onChange?.(next as never)
    }
    declared.current = attach(PAGE).variable({ ...latest.current, onChange })
    setValue(declared.current.value)
  }, [key])

  const set = useCallback((next: unknown) => {
    if (declared.current) declared.current.value = next
    else setValue(next)
  }, [])
  return [value, set]
}
