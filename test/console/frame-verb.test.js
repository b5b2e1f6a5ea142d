import { expect, test } from 'vitest'
import { addFrameVerbs } from '../../console/verbs/frame.ts'
import { Budgets } from '../../engine/profiling/budgets.ts'
import { GpuTiming, Pass, Slot } from '../../engine/profiling/frame-data.ts'
import { FrameHistory } from '../../engine/profiling/frame-history.ts'
import { testPrompt } from './prompt.js'

/** Nine frames of 1 ms, and then one of 11 ms of which the scene took 10. */
async function frameReply(timing) {
  const history = new FrameHistory()
  history.passes = [Object.assign(new Pass(Slot.firstPass), { name: 'scene', cpuMs: 10 })]
  for (let i = 0; i < 10; i++) history.addFrame(i * 20, i * 20 + (i < 9 ? 1 : 11), false)
  history.addGpu(Object.assign(new GpuTiming(), { frame: 8, totalMs: 4 }, timing), 0)
  const prompt = testPrompt()
  addFrameVerbs(prompt.verbs, { history, budgets: new Budgets(history), wantTimer() {}, painted: async () => {} })
  const { text, data } = await prompt.run('frame')
  return { lines: text.split('\n').map((line) => line.replace(/ +/g, ' ')), data }
}

test("frame keeps the last frame's times apart from the means, and labels both", async () => {
  const { lines, data } = await frameReply({ detailed: true, names: ['scene'], slots: [3], slotMs: [1, 0, 0, 3] })
  expect(lines).toEqual([
    'last frame calls triangles cpu ms gpu ms (smoothed)',
    'scene 0 0 10.00 3.00',
    'whole frame 0 0 11.00 4.00',
    'recent frames mean worst frames',
    'frame ms 20.00 20.00 9',
    'cpu ms 2.00 11.00 10',
    'gpu ms 4.00 4.00 1',
  ])
  expect(data).toMatchObject({ cpuMs: { mean: 2, worst: 11 }, gpuMs: { mean: 4, worst: 4 }, gpuProblem: null })
})

test('with only whole frames timed, frame does not say that there is no GPU time', async () => {
  const { lines } = await frameReply({ detailed: false })
  expect([lines[2], ...lines.slice(-2)]).toEqual([
    'whole frame 0 0 11.00 -',
    'gpu ms 4.00 4.00 1',
    'No GPU time by pass: the timer has not answered for single passes yet',
  ])
})
