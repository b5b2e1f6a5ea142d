import { AdditiveBlending, type Material, NoBlending, NormalBlending } from 'three'
import type { Holder } from '../scene-values.ts'
import type { Shade, Visibility } from '../visibility.ts'
import { ALONE, findObstacle } from './obstacle.ts'
import { isMark, type Replay } from './sheets.ts'
import { sameColor, Trials } from './trials.ts'

const BLACK = [0, 0, 0, 0]

const encoded = (linear: number): number => Math.round(255 * Math.max(1.055 * (linear / 255) ** (1 / 2.4) - 0.055, 0))

/** A material that multiplies or subtracts would leave black as it is. */
function overBlack(material: Material): Holder {
  const adds = material.blending === NormalBlending || material.blending === AdditiveBlending
  return { ...ALONE.values!(material), ...(!adds && { blending: NoBlending }) }
}

/** Drawn over the mark, the objects show which pixels are theirs. Drawn over black, they show their own colour. */
function shadeOf(trials: Trials): Shade | null {
  const [outline] = trials.draw(ALONE)
  const [picture] = trials.draw({ ...ALONE, backdrop: BLACK, values: overBlack })
  if (!outline || !picture) return null
  const { bytes } = picture
  const counts = new Uint32Array(256)
  let total = 0
  let first = -1
  let flat = true
  for (let i = 0; i < bytes.length / 4; i++) {
    if (isMark(outline.bytes, i)) continue
    if (first < 0) first = i
    flat &&= sameColor(bytes, i, bytes, first)
    counts[Math.max(bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2])]++
    total++
  }
  if (total === 0) return null
  let median = 0
  for (let below = counts[0]; below < total / 2; below += counts[median]) median++
  const brightest = counts.findLastIndex((count) => count > 0)
  if (picture.place.linear) return { median: encoded(median), brightest: encoded(brightest), flat }
  return { median, brightest, flat }
}

/** It keeps nothing on the GPU between calls. */
export function sheetVisibility(newReplay: () => Replay): Pick<Visibility, 'showing' | 'shade' | 'obstacle'> {
  return {
    showing: (views, objects) => new Trials(newReplay, views, objects).showing({}).count,
    shade: (views, objects) => shadeOf(new Trials(newReplay, views, objects)),
    obstacle: (views, objects) => findObstacle(new Trials(newReplay, views, objects)),
  }
}
