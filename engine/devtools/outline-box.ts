// The box of an outline is needed in every frame. Measuring a group of 50,000 objects would add half to the frame, so
// while frames follow each other, each one measures an eighth of such a group. Verbs do not use this.
import { Box3, Matrix4, type Object3D } from 'three'
import { isDrawable, type Survey } from '../bounds/drawn-parts.ts'
import { addBounds, treeBounds } from '../bounds/object-bounds.ts'
import { eachPlaced } from '../bounds/world-matrix.ts'
import { realNow } from '../time/real-time.ts'

const LARGE_FROM_OBJECTS = 10_000
const SHARES = 8
/** After a longer gap, this frame may be the only one, so it measures everything. */
const MAX_GAP_MS = 250

interface Shares {
  readonly boxes: Box3[]
  readonly matrixWorld: Matrix4
  turn: number
  /** How many shares have never been measured. */
  missing: number
  ms: number
}

const groups = new WeakMap<Object3D, Shares>()

function isLarge(root: Object3D): boolean {
  let count = 0
  eachPlaced(root, true, () => ++count >= LARGE_FROM_OBJECTS)
  return count >= LARGE_FROM_OBJECTS
}

function sharesOf(root: Object3D): Shares {
  let shares = groups.get(root)
  if (!shares) {
    shares = {
      boxes: Array.from({ length: SHARES }, () => new Box3()),
      matrixWorld: new Matrix4(),
      turn: 0,
      missing: SHARES,
      ms: -Infinity,
    }
    groups.set(root, shares)
  }
  return shares
}

/**
 * As `treeBounds`. Unless `exact`, an object that moves within a large group shows up to seven frames late, and the first
 * seven calls for such a group give null.
 */
export function outlineBox(root: Object3D, survey: Survey, exact: boolean): Box3 | null {
  const box = new Box3()
  if (exact || !survey.asRendered || !isLarge(root)) {
    groups.delete(root)
    return treeBounds(root, box, survey)
  }
  const shares = sharesOf(root)
  const moved = !shares.matrixWorld.equals(root.matrixWorld)
  const all = shares.ms > -Infinity && (moved || (shares.missing === 0 && realNow() - shares.ms > MAX_GAP_MS))
  shares.turn = (shares.turn + 1) % SHARES
  const { boxes, turn } = shares
  for (const due of all ? boxes : [boxes[turn]]) due.makeEmpty()
  let count = 0
  eachPlaced(root, true, (object, matrixWorld) => {
    const share = count++ % SHARES
    if ((all || share === turn) && isDrawable(object) && object.layers.mask & (survey.layers ?? -1)) {
      addBounds(object, matrixWorld, survey, boxes[share])
    }
  })
  shares.matrixWorld.copy(root.matrixWorld)
  shares.ms = realNow()
  shares.missing = all ? 0 : Math.max(shares.missing - 1, 0)
  if (shares.missing > 0) return null
  for (const each of boxes) box.union(each)
  return box.isEmpty() ? treeBounds(root, box, survey) : box
}
