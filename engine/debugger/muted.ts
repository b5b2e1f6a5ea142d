import { pluginLink } from './plugin-link.ts'

/** Runs game code that wirehud itself calls. It hits no breakpoint, and is in no recording. */
export function muted<T>(work: () => T): T {
  const unmute = pluginLink()?.debugger?.mute()
  try {
    return work()
  } finally {
    unmute?.()
  }
}
