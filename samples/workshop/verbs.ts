// A module that knows of no overlay. Its verb reaches the console all the same.
import { registerVerb } from 'wirehud'

export const pose = { waveSeconds: 0 }

registerVerb({
  name: 'arm wave',
  help: 'Shake the hand for a while',
  args: { seconds: { type: 'number', min: 0, max: 30, default: 2 } },
  run: ({ seconds }) => `waving for ${(pose.waveSeconds = seconds)} s`,
})
