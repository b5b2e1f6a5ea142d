import { realDelay } from '../../../engine/time/real-time.ts'

/** Resolves when the GPU has done what it has been given so far, or the context is lost. */
export async function glWorkDone(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
  if (!fence) return
  gl.flush()
  // A hidden tab's timers fire once a second, and it shows no picture that could freeze.
  while (!document.hidden && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await realDelay(1)
  gl.deleteSync(fence)
}
