// Finds what takes an object's pixels away, by drawing the frame without one suspect after another.
import { LessEqualDepth, type Material, NoBlending, NormalBlending, type Object3D } from 'three'
import type { Holder } from '../scene-values.ts'
import type { Obstacle } from '../visibility.ts'
import type { Point, Trial, Trials } from './trials.ts'

const MAX_COVERERS = 3

const none = (): boolean => false
const withoutStencil = (): Holder => ({ stencilWrite: false })
const plainTests = (): Holder => ({ stencilWrite: false, depthFunc: LessEqualDepth })

/** The objects by themselves, which then need no mask or depth from others. */
export const ALONE: Trial = { others: none, values: plainTests, skipsClears: true }

/** These values change no shader's key, so nothing is compiled. */
function solid({ transparent, blending, alphaTest }: Material): Holder {
  const values = plainTests()
  if (transparent || blending !== NormalBlending) values.blending = NoBlending
  if (alphaTest > 0) values.alphaTest = Number.MIN_VALUE
  return values
}

/** Halves the other draw calls until one is left that hides the pixel by itself. Null if only several do together. */
function covererAt(trials: Trials, at: Point): Object3D | null {
  const hides = (from: number, to: number): boolean =>
    trials.showing({ at, values: plainTests, others: (index) => index >= from && index < to }).count === 0
  // The calls are numbered anew at one pixel, since the views that do not hold it are left out.
  if (hides(0, 0)) return null
  let [from, to] = [0, trials.others.length]
  while (to - from > 1) {
    const middle = Math.floor((from + to) / 2)
    if (hides(from, middle)) to = middle
    else from = middle
  }
  return hides(from, to) ? trials.others[from] : null
}

function covering(trials: Trials): Obstacle {
  const by: Object3D[] = []
  for (;;) {
    const { sample } = trials.showing({ values: plainTests, others: (_, object) => by.includes(object) })
    if (!sample) return by.length > 0 ? { kind: 'covered', by, more: false } : { kind: 'cleared' }
    const coverer = by.length < MAX_COVERERS && covererAt(trials, sample)
    if (!coverer || by.includes(coverer)) return { kind: 'covered', by, more: true }
    by.push(coverer)
  }
}

export function findObstacle(trials: Trials): Obstacle | null {
  const leavesPixels = (trial: Trial): boolean => trials.touched(trials.draw(trial)).count > 0
  if (!leavesPixels(ALONE)) return leavesPixels({ ...ALONE, values: solid }) ? { kind: 'transparent' } : null
  if (trials.showing({ values: plainTests }).count === 0) return covering(trials)
  return { kind: trials.showing({ values: withoutStencil }).count > 0 ? 'stencil' : 'depth-test' }
}
