// Which object each body of @react-three/rapier moves, from the maps in its context.
import type { InstancedMesh, Matrix4 } from 'three'
import type { BodyLink } from '../../engine/physics/world-body.ts'
import type { BodyState, PhysicsContext } from './fiber-tree.ts'

/**
 * A body of `<InstancedRigidBodies>` has an empty object beside the mesh. Only its `getMatrix` knows its number, which
 * shows in the offset that three reads the matrix from.
 */
function instanceLink({ object, getMatrix }: BodyState): BodyLink | undefined {
  const mesh = object.parent?.children[0].children[0] as InstancedMesh | undefined
  let link: BodyLink | undefined
  const probe = {
    fromArray(array: unknown, offset: number) {
      if (mesh && mesh.instanceMatrix?.array === array) link = { object: mesh, instance: offset / 16 }
    },
  }
  getMatrix?.(probe as unknown as Matrix4)
  return link
}

/** `source` is a rigid body, or a collider that has none. Their handles are numbered apart. */
export function linkIn({ rigidBodyStates, colliderStates }: PhysicsContext, source: object): BodyLink | undefined {
  const states = 'numColliders' in source ? rigidBodyStates : colliderStates
  const state = states?.get((source as { handle: number }).handle)
  if (!state || (state.rigidBody ?? state.collider) !== source) return undefined
  return state.meshType === 'instancedMesh' ? instanceLink(state) : { object: state.object }
}
