import type { RootState } from '@react-three/fiber'
import { version } from 'react'
import { checkVersion, tooOld } from '../../engine/base/peers.ts'

/** R3F does not tell its version, so the state of a Canvas is searched for what came with 8. */
export function checkPeers(state?: Partial<RootState>): void {
  checkVersion('wirehud/react', 'react', version)
  if (state && !state.setEvents) throw tooOld('wirehud/react', '@react-three/fiber')
}
