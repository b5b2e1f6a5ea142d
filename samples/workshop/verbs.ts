// This module has no reference to the overlay. `registerVerb` still adds its verb to the console.
import { registerVerb } from 'wirehud'

export const pose = { waveSeconds: 0 }

registerVerb({
  name: 'arm wave',
  help: 'Shake the hand for a while',
  args: { seconds: { type: 'number', min: 0, max: 30, default: 2 } },
  run: ({ seconds }) => {
    pose.waveSeconds = seconds
    return `waving for ${seconds} s`
  },
})
