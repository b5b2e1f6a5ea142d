import { registerMap } from 'wirehud/engine'

const STONE = 0x9aa1ab
const BARK = 0x7a5238

export const TREES = [
  [-14, -13],
  [-6, 13],
  [15, -5],
  [13, 14],
  [-16, 4],
  [3, -16],
] as const
export const COINS = [
  [0, -4],
  [4, -7],
  [10, -11],
  [16, -15],
  [16, 1],
  [10, 8],
  [4, 15],
  [-3, 8],
  [-11, 10],
  [-16, -2],
  [-10, -8],
  [-4, -15],
] as const
export const CLOCK_SPOTS = [
  [0, 4],
  [7, 0],
  [-7, -2],
  [-13, 15],
  [17, 8],
] as const

registerMap('meadow', {
  size: 40,
  color: 0x5fa04e,
  hills: [
    { at: [10, -11], radius: 9, height: 2.6 },
    { at: [-11, 10], radius: 8, height: 2 },
    { at: [-10, -8], radius: 6, height: -1 },
  ],
  obstacles: [
    { at: [-5, -5], size: [1, 1.6, 7], color: STONE },
    { at: [6, 4], size: [7, 1.6, 1], color: STONE },
    { at: [0, -11], size: [3, 2.2, 2.4], color: STONE },
    { at: [-9, 2], size: [2.6, 2, 2.6], shape: 'cylinder', color: STONE },
    ...TREES.map((at) => ({ at, size: [0.8, 2, 0.8] as const, shape: 'cylinder' as const, color: BARK })),
  ],
  views: { gate: { eye: [0, 5, 19], target: [0, 0, 0] } },
  regions: { hilltop: { at: [10, -11], radius: 4 }, hollow: { at: [-10, -8], radius: 4 } },
  paths: { round: COINS },
})
