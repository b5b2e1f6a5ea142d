import type { InstancedMesh, Object3D } from 'three'
import { givenName, oneLine } from '../base/text.ts'
import type { NonFinite } from '../devtools/capabilities.ts'

const MATRIX_SIZE = 16

function firstBad(values: ArrayLike<number>, count: number): number {
  for (let i = 0; i < count; i++) if (!Number.isFinite(values[i])) return i
  return -1
}

function badFields(name: string, value: object, keys: string): string[] {
  const parts = value as Readonly<Record<string, number>>
  return keys
    .split('')
    .filter((key) => !Number.isFinite(parts[key]))
    .map((key) => `${name}.${key} = ${parts[key]}`)
}

/** The field and its value, or ''. */
function badTransform(object: Object3D): string {
  const { position: p, quaternion: q, scale: s, matrix } = object
  if (!object.matrixAutoUpdate) {
    const i = firstBad(matrix.elements, MATRIX_SIZE)
    if (i >= 0) return `matrix.elements[${i}] = ${matrix.elements[i]}`
  }
  if (Number.isFinite(p.x + p.y + p.z + q.x + q.y + q.z + q.w + s.x + s.y + s.z)) return ''
  // One bad angle spoils the whole quaternion, and a bad quaternion spoils more than one angle.
  const angles = badFields('rotation', object.rotation, 'xyz')
  const turn = angles.length === 1 ? angles : badFields('quaternion', q, 'xyzw')
  return [...badFields('position', p, 'xyz'), ...turn, ...badFields('scale', s, 'xyz')][0] ?? ''
}

/** Finds the objects whose transform, or that of an instance, is no longer finite. */
export class NonFiniteObjects {
  #known = new Set<Object3D>()
  /** Instances are read again only after the game has marked them for upload. */
  readonly #instances = new WeakMap<object, { version: number; count: number; problem: string }>()

  /** The first that was finite at the last call, or was not there. */
  findNew(objects: Iterable<Object3D>): NonFinite | null {
    const known = this.#known
    this.#known = new Set()
    let first: NonFinite | null = null
    for (const object of objects) {
      const problem = this.#problemOf(object)
      if (!problem) continue
      this.#known.add(object)
      if (first || known.has(object)) continue
      const row = `o${object.id}`
      first = { row, text: `${oneLine(givenName(object) || object.type)} (${row}) has ${problem}` }
    }
    return first
  }

  /** Notes those that are finite again. */
  release(): void {
    for (const object of this.#known) if (!this.#problemOf(object)) this.#known.delete(object)
  }

  #problemOf(object: Object3D): string {
    return badTransform(object) || this.#badInstance(object as InstancedMesh)
  }

  #badInstance(mesh: InstancedMesh): string {
    if (!mesh.isInstancedMesh) return ''
    const { instanceMatrix, count } = mesh
    const { version, array } = instanceMatrix
    const last = this.#instances.get(instanceMatrix)
    if (last?.version === version && last.count === count) return last.problem
    const i = firstBad(array, Math.min(count * MATRIX_SIZE, array.length))
    const problem = i < 0 ? '' : `${array[i]} in the matrix of instance ${Math.floor(i / MATRIX_SIZE)}`
    this.#instances.set(instanceMatrix, { version, count, problem })
    return problem
  }
}
