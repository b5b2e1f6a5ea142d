import * as THREE from 'three'
import { beforeAll, expect, test } from 'vitest'
import { pick, pickTrees } from '../../../engine/devtools/pick.ts'

const ray = (x = 0.1) => new THREE.Raycaster(new THREE.Vector3(x, 0.13, 10), new THREE.Vector3(0, 0, -1))

function plane(name, z, options, segments = 1) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(1, 1, segments, segments), new THREE.MeshBasicMaterial(options))
  return Object.assign(mesh.translateZ(z), { name })
}

function picked(front, x) {
  const scene = new THREE.Scene().add(front, plane('chest', -5).translateX(x ?? 0))
  scene.updateMatrixWorld()
  return pick([scene], ray(x), ({ name }) => name || undefined)
}

beforeAll(() => pickTrees.load())

test.each([1, 16])('a ray passes through what is not drawn, with %i segments a side', (segments) => {
  for (const options of [{ visible: false }, { colorWrite: false }, { transparent: true, opacity: 0 }])
    expect(picked(plane('pane', 0, options, segments)).owner).toBe('chest')
  const grouped = plane('pane', 0, {}, segments)
  grouped.geometry.addGroup(0, Infinity, 2)
  grouped.material = [grouped.material]
  expect(picked(grouped).owner).toBe('chest')
  expect(grouped.material).toHaveLength(1)
})

test.each([1, 16])("a ray meets a mesh whatever the game's raycast does, with %i segments a side", (segments) => {
  for (const raycast of [null, () => null])
    expect(picked(Object.assign(plane('pane', 0, {}, segments), { raycast })).owner).toBe('pane')
})

test("a ray meets vertices and instances that have left three's cached bounds, and leaves those as they were", () => {
  const moved = plane('pane', 0)
  moved.geometry.computeBoundingSphere()
  const { position } = moved.geometry.attributes
  for (let i = 0; i < position.count; i++) position.setX(i, position.getX(i) + 7)
  position.needsUpdate = true
  expect(picked(moved, 7).owner).toBe('pane')
  expect([moved.geometry.boundingSphere.center.x, moved.geometry.boundingBox]).toEqual([0, null])

  const crates = new THREE.InstancedMesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(), 3)
  crates.name = 'crates'
  crates.computeBoundingSphere()
  crates.setMatrixAt(2, new THREE.Matrix4().makeTranslation(7, 0, 0))
  crates.instanceMatrix.needsUpdate = true
  expect(picked(crates, 7)).toMatchObject({ owner: 'crates', hit: { instanceId: 2 } })
  expect(crates.boundingSphere.radius).toBeLessThan(1)
})

test('a ray reaches the end of a hierarchy that is 3,000 deep', () => {
  let top = plane('leaf', 0)
  for (let i = 0; i < 3000; i++) top = new THREE.Group().add(top)
  expect(picked(top).owner).toBe('leaf')
})
