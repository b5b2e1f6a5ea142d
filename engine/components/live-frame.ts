import { type RenderCallback, useFrame } from '@react-three/fiber'
import { RUNS_IN_PAUSE } from '../time/runs-in-pause.ts'

/** `useFrame` for work that shows the game and does not advance it, so that it also runs in a pause. */
export function useLiveFrame(callback: RenderCallback, priority?: number): void {
  useFrame(Object.assign(callback, { [RUNS_IN_PAUSE]: true }), priority)
}
