// What older versions of React and R3F lack. Imported by name, it would fail to link before they could be checked.
import * as fiber from '@react-three/fiber'
import * as React from 'react'
import { checkVersion, tooOld } from '../base/peers.ts'

export const use = React.use
export const flushSync = fiber.flushSync

/** R3F does not tell its version. Its `flushSync` is missing up to 9.1, and throws in 9.2. */
function tryFlush(): boolean {
  try {
    return flushSync(() => true)
  } catch {
    return false
  }
}

// At import, since it must not be called while a component renders.
const canFlush = /* @__PURE__ */ tryFlush()

export function checkPeers(): void {
  checkVersion('wirehud/game', 'react', React.version)
  if (!canFlush) throw tooOld('wirehud/game', '@react-three/fiber')
}
