// The module that instrumented code imports. It runs in pages, workers and Node.
import type { Recorder } from '../recording.ts'

export const recorder: Recorder = {
  scripts: new Map(),
  events: null,
  arm() {},
  mute: () => () => {},
  finish: () => null,
  thrown: () => null,
}
