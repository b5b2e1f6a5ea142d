// `wirehud/react` under the export condition `wirehud-off`.
import { type RootState, useThree } from '@react-three/fiber'
import { forwardRef, useCallback, useEffect, useImperativeHandle, useLayoutEffect, useRef, useState } from 'react'
import { DeclaredVariable, type Variable, type VariableDefinition } from '../../console/variable.ts'
import type { GameClock } from '../../engine/time/game-clock.ts'
import type { AttachOptions, Hud } from '../hud.ts'
import { FrameBinding } from '../react/frame-binding.ts'
import { hasFrameLoop } from '../react/frame-callbacks.ts'
import { attach } from './index.ts'

const drivers = new WeakMap<GameClock, { users: number; binding: FrameBinding | null }>()

/** Several <Overlay>s in one Canvas share one clock, which must advance only once a frame. Returns the undo. */
function shareDriver(get: () => RootState, clock: GameClock): () => void {
  const driver = drivers.get(clock) ?? { users: 0, binding: hasFrameLoop(get()) ? new FrameBinding(get, clock) : null }
  drivers.set(clock, driver)
  driver.users++
  return () => {
    driver.users--
    if (driver.users > 0) return
    drivers.delete(clock)
    driver.binding?.dispose()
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
