import type { Camera } from 'three'
import type { FramePlayer, Recording } from '../backends/backend.ts'
import type { FrameTracker } from './frame-tracker.ts'

/**
 * The recording of the game's latest frame. If there is none, but the frame was a single render call, one is made of the
 * main view's scene and `camera`. Otherwise null.
 */
export function latestRecording(
  { held, views, lastFrameWasOneCall }: Pick<FrameTracker, 'held' | 'views' | 'lastFrameWasOneCall'>,
  player: FramePlayer,
  camera: Camera | undefined,
): Recording | null {
  if (held.recording) return held.recording
  return lastFrameWasOneCall && views.main && camera ? player.recordingOf(views.main.scene, camera) : null
}
