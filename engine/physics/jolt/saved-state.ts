// A system has no getter for its constraints or its contacts, and its one contact listener is the game's. But it tells
// both to `SaveState`, which changes nothing.
import type Jolt from 'jolt-physics'
import { Vector3 } from 'three'
import type { JoltHeap } from './jolt-heap.ts'

/** The fields of the saved contacts that matter, by their size in bytes. The others differ between versions. */
const Field = { manifoldKey: 16, pointCount: 2, vector: 12, float: 4 } as const

/** Where two bodies met in the last step. Each vector is relative to its body's centre of mass and rotation. */
export interface Manifold {
  readonly firstId: number
  readonly secondId: number
  /** The normal on the second body. Then for each point its place on the first body, and on the second. */
  readonly vectors: Vector3[]
  /** For each point, how hard the solver pushed the bodies apart. */
  readonly impulses: number[]
}

function save(
  heap: JoltHeap,
  system: Jolt.PhysicsSystem,
  part: Jolt.EStateRecorderState,
  choose: Partial<Jolt.StateRecorderFilterJS>,
  write: (address: number, bytes: number) => void,
): void {
  const { jolt } = heap
  heap.borrow((own) => {
    const recorder = own(new jolt.StateRecorderJS())
    recorder.WriteBytes = write
    recorder.IsFailed = () => false
    system.SaveState(recorder, part, Object.assign(own(new jolt.StateRecorderFilterJS()), choose))
  })
}

export function listConstraints(heap: JoltHeap, system: Jolt.PhysicsSystem): Jolt.Constraint[] {
  const { jolt } = heap
  const constraints: Jolt.Constraint[] = []
  const ShouldSaveConstraint = (address: number): boolean => {
    constraints.push(jolt.wrapPointer(address, jolt.Constraint))
    return false
  }
  save(heap, system, jolt.EStateRecorderState_Constraints, { ShouldSaveConstraint }, () => {})
  return constraints
}

/** The manifolds of the bodies with these ids. */
export function listManifolds(heap: JoltHeap, system: Jolt.PhysicsSystem, ids: ReadonlySet<number>): Manifold[] {
  const { jolt } = heap
  const word = (address: number): number => jolt.HEAPU32[address >>> 2]
  const ShouldSaveContact = (first: number, second: number): boolean => ids.has(word(first)) || ids.has(word(second))
  const manifolds: Manifold[] = []
  let pointsLeft = 0
  save(heap, system, jolt.EStateRecorderState_Contacts, { ShouldSaveContact }, (address, bytes) => {
    if (bytes === Field.manifoldKey) {
      // A key is a body and a sub-shape, twice.
      manifolds.push({ firstId: word(address), secondId: word(address + 8), vectors: [], impulses: [] })
    } else if (bytes === Field.pointCount) {
      pointsLeft = jolt.HEAPU16[address >>> 1]
    } else if (pointsLeft > 0) {
      const { vectors, impulses } = manifolds.at(-1)!
      const pointIsPlaced = vectors.length === 2 * impulses.length + 3
      if (bytes === Field.vector) vectors.push(new Vector3().fromArray(jolt.HEAPF32, address >>> 2))
      if (bytes === Field.float && pointIsPlaced) {
        impulses.push(jolt.HEAPF32[address >>> 2])
        pointsLeft--
      }
    }
  })
  return manifolds
}
