import * as THREE from 'three'
import { expect, test } from 'vitest'
import { treeBounds } from '../../../engine/bounds/object-bounds.ts'

const { Box3, BoxGeometry, Matrix4, Vector3 } = THREE
const boundsOf = (object) => treeBounds(object, new Box3())
const moved = (x, y, z) => new Matrix4().makeTranslation(x, y, z)
const corners = (box) => [...box.min.toArray(), ...box.max.toArray()]

/** three's own answer, vertex by vertex. */
function expectToEnclose(object) {
  const ours = boundsOf(object)
  object.updateMatrixWorld()
  const exact = new Box3().setFromObject(object, true)
  expect(ours.clone().expandByScalar(1e-5).containsBox(exact)).toBe(true)
  expect(ours.getSize(new Vector3()).length()).toBeLessThan(exact.getSize(new Vector3()).length() * 2)
}

test('it follows a move at once, skips what is hidden, and writes nothing on the objects', () => {
  const mesh = new THREE.Mesh(new BoxGeometry())
  const hidden = Object.assign(new THREE.Mesh(new BoxGeometry(9, 9, 9)), { visible: false })
  const group = new THREE.Group().add(mesh, hidden)
  group.position.x = 10
  mesh.scale.setScalar(2)
  expect(corners(boundsOf(group))).toEqual([9, -1, -1, 11, 1, 1])
  expect([mesh.matrixWorld.equals(new Matrix4()), mesh.geometry.boundingBox]).toEqual([true, null])
})

test('it follows vertices that were edited', () => {
  const mesh = new THREE.Mesh(new BoxGeometry())
  boundsOf(mesh)
  mesh.geometry.attributes.position.setY(0, 7).needsUpdate = true
  expect(boundsOf(mesh).max.y).toBe(7)
})

test("instances count as they stand now, where three's cached box is stale", () => {
  const mesh = new THREE.InstancedMesh(new BoxGeometry(), undefined, 3)
  mesh.computeBoundingBox()
  mesh.setMatrixAt(1, moved(5, 0, 0))
  mesh.setMatrixAt(2, moved(0, 50, 0))
  mesh.count = 2
  expect(corners(boundsOf(mesh))).toEqual([-0.5, -0.5, -0.5, 5.5, 0.5, 0.5])
})

test('a batch is enclosed, and keeps its own box', () => {
  const mesh = new THREE.BatchedMesh(2, 100, 100)
  const geometry = mesh.addGeometry(new BoxGeometry())
  for (const x of [-3, 4]) mesh.setMatrixAt(mesh.addInstance(geometry), moved(x, 0, 0))
  mesh.position.y = 1
  expect(corners(boundsOf(mesh))).toEqual([-3.5, 0.5, -0.5, 4.5, 1.5, 0.5])
  expect(mesh.boundingBox).toBe(null)
})

test('a skinned mesh is enclosed in its pose', () => {
  const geometry = new BoxGeometry(1, 4, 1, 1, 8, 1)
  const { position } = geometry.attributes
  const each = (make) =>
    Array.from({ length: position.count }, (_, i) => make(Math.min(1, Math.max(0, position.getY(i) + 0.5)))).flat()
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      each(() => [0, 1, 0, 0]),
      4,
    ),
  )
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      each((upper) => [1 - upper, upper, 0, 0]),
      4,
    ),
  )
  const [root, arm] = [new THREE.Bone(), new THREE.Bone()]
  const mesh = new THREE.SkinnedMesh(geometry).add(root.add(arm))
  mesh.bind(new THREE.Skeleton([root, arm]))
  arm.rotation.z = 1.4
  arm.position.x = -3
  mesh.position.z = 5
  expectToEnclose(mesh)
})

test('a morph is enclosed', () => {
  const geometry = new BoxGeometry()
  geometry.morphAttributes.position = [new BoxGeometry(1, 3, 1).attributes.position]
  const mesh = new THREE.Mesh(geometry)
  mesh.morphTargetInfluences[0] = 0.8
  expectToEnclose(mesh)
})
