import type { Object3D } from 'three'

/** The private fields are written, since setting a public one of `quaternion` would rewrite `rotation`, and the other way round. */
interface Turn {
  _x: number
  _y: number
  _z: number
  _w: number
}

const POSITION = 0
const SCALE = 3
const QUATERNION = 6
const ROTATION = 10
const LAYERS = 13
const MATRIX = 14
const MATRIX_WORLD = 30
const SIZE = 46

/** Notes where objects are, in the world and in the tree. Returns a function that puts it all back, bit for bit. */
export function keepPlaces(objects: readonly Object3D[]): () => void {
  const numbers = new Float64Array(objects.length * SIZE)
  const rest = objects.map((object, i) => {
    const at = i * SIZE
    const { parent, children, visible, matrixAutoUpdate, matrixWorldNeedsUpdate, rotation } = object
    object.position.toArray(numbers, at + POSITION)
    object.scale.toArray(numbers, at + SCALE)
    object.quaternion.toArray(numbers, at + QUATERNION)
    numbers[at + ROTATION] = rotation.x
    numbers[at + ROTATION + 1] = rotation.y
    numbers[at + ROTATION + 2] = rotation.z
    numbers[at + LAYERS] = object.layers.mask
    object.matrix.toArray(numbers, at + MATRIX)
    object.matrixWorld.toArray(numbers, at + MATRIX_WORLD)
    return { parent, children, visible, matrixAutoUpdate, matrixWorldNeedsUpdate }
  })

  return () => {
    for (let i = 0; i < objects.length; i++) {
      const object = objects[i]
      const at = i * SIZE
      const quaternion = object.quaternion as unknown as Turn
      object.position.fromArray(numbers, at + POSITION)
      object.scale.fromArray(numbers, at + SCALE)
      writeTurn(quaternion, numbers, at + QUATERNION)
      quaternion._w = numbers[at + QUATERNION + 3]
      writeTurn(object.rotation as unknown as Turn, numbers, at + ROTATION)
      object.layers.mask = numbers[at + LAYERS]
      object.matrix.fromArray(numbers, at + MATRIX)
      object.matrixWorld.fromArray(numbers, at + MATRIX_WORLD)
      Object.assign(object, rest[i])
    }
  }
}

function writeTurn(turn: Turn, numbers: Float64Array, at: number): void {
  turn._x = numbers[at]
  turn._y = numbers[at + 1]
  turn._z = numbers[at + 2]
}
