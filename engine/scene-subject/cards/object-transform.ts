import { Euler, Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import type { Vec3 } from '../../draw/placement.ts'
import { type Binding, type Cell, cellOf } from './edit-ledger.ts'

export type TransformPart = 'position' | 'rotation' | 'scale'
type Pose = Pick<Object3D, TransformPart>

const composed = /* @__PURE__ */ new Matrix4()

/** Whether the game writes the matrix itself, so that `position`, `rotation` and `scale` do not say where it is. */
function hasOwnMatrix({ matrixAutoUpdate, matrix, position, quaternion, scale }: Object3D): boolean {
  return !matrixAutoUpdate && !composed.compose(position, quaternion, scale).equals(matrix)
}

/** The transform that an object is drawn with. */
export function poseOf(object: Object3D): Pose {
  if (!hasOwnMatrix(object)) return object
  const pose = { position: new Vector3(), rotation: new Euler(), scale: new Vector3() }
  const turn = new Quaternion()
  object.matrix.decompose(pose.position, turn, pose.scale)
  pose.rotation.setFromQuaternion(turn, object.rotation.order)
  return pose
}

function writeOwnMatrix(object: Object3D, part: TransformPart, { x, y, z }: Vec3): void {
  const pose = poseOf(object)
  pose[part].set(x, y, z)
  // Composing would drop a shear, which a move can keep.
  if (part === 'position') object.matrix.setPosition(x, y, z)
  else object.matrix.compose(pose.position, new Quaternion().setFromEuler(pose.rotation), pose.scale)
  object.matrixWorldNeedsUpdate = true
}

const cellsOf = (holder: object, keys: readonly string[]): Cell[] => keys.map((key) => cellOf(holder, key))

/** The setters of a rotation and of its quaternion each round the other, so both are saved beneath their setters. */
function partCells(object: Object3D, part: TransformPart): Cell[] {
  if (part !== 'rotation') return cellsOf(object[part], ['x', 'y', 'z'])
  return [
    ...cellsOf(object.rotation, ['_x', '_y', '_z', '_order']),
    ...cellsOf(object.quaternion, ['_x', '_y', '_z', '_w']),
  ]
}

export function bindTransform(object: Object3D, part: TransformPart): Binding {
  const { matrixAutoUpdate: wasAutomatic, matrix } = object
  return {
    holder: object[part],
    key: '',
    cells: () => [
      ...partCells(object, part),
      ...(wasAutomatic ? [] : cellsOf(matrix.elements, Object.keys(matrix.elements))),
    ],
    write(value: Vec3) {
      if (hasOwnMatrix(object)) return writeOwnMatrix(object, part, value)
      object[part].set(value.x, value.y, value.z)
      if (!wasAutomatic) object.updateMatrix()
    },
    reverting() {
      // The game has frozen the matrix since the edit, with the edit in it.
      const frozen = wasAutomatic && !object.matrixAutoUpdate && !hasOwnMatrix(object)
      return () => {
        if (frozen) object.updateMatrix()
        object.matrixWorldNeedsUpdate = true
      }
    },
  }
}
