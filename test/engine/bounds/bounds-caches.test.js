import * as THREE from 'three'
import { expect, test } from 'vitest'
import { outlineBox } from '../../../engine/devtools/outline-box.ts'
import { estimateOf } from '../../../engine/bounds/estimated-bounds.ts'
import { instanceBounds, treeBounds } from '../../../engine/bounds/object-bounds.ts'

const { Box3, BoxGeometry, Matrix4, Mesh, MeshBasicMaterial } = THREE
const across = ({ min, max }) => [min.x, max.x]
const spanOf = (object) => across(treeBounds(object, new Box3()))
const at = (x) => new Matrix4().makeTranslation(x, 0, 0)
const NOTHING = [Infinity, -Infinity]

test("a geometry's box follows its draw range, its index, its groups and its materials", () => {
  const points = Array.from({ length: 9 }, (_, x) => new THREE.Vector3(x, x % 2, 0))
  const geometry = new THREE.BufferGeometry().setFromPoints(points).setIndex([0, 1, 2, 3, 4, 5, 6, 7, 8])
  const mesh = new Mesh(geometry)
  const materials = [new MeshBasicMaterial(), new MeshBasicMaterial()]
  for (const [change, span] of [
    [() => geometry.setDrawRange(0, 3), [0, 2]],
    [() => geometry.setDrawRange(3, 3), [3, 5]],
    [() => (geometry.index.setX(3, 8).needsUpdate = true), [4, 8]],
    [() => geometry.setIndex([8, 8, 8, 1, 2, 3, 6, 7, 8]), [1, 3]],
    [() => geometry.setDrawRange(3, Infinity), [1, 8]],
    [() => (mesh.material = materials), NOTHING],
    [() => geometry.addGroup(0, 6, 0), [1, 3]],
    [() => geometry.addGroup(6, 3, 1), [1, 8]],
    [() => (materials[0].visible = false), [6, 8]],
    [() => geometry.translate(1, 0, 0), [7, 9]],
    [() => (geometry.attributes.position.array = null), [7, 9]],
  ]) {
    change()
    expect(spanOf(mesh), String(change)).toEqual(span)
  }
})

test('the kept box of many instances follows each kind of change, and is not measured again without one', () => {
  const mesh = new THREE.InstancedMesh(new BoxGeometry(2, 2, 2), new MeshBasicMaterial(), 1000)
  const place = (id, matrix) => {
    mesh.setMatrixAt(id, matrix)
    mesh.instanceMatrix.needsUpdate = true
  }
  for (const [change, span] of [
    [() => {}, [-1, 1]],
    [() => place(999, at(5)), [-1, 6]],
    [() => (mesh.count = 999), [-1, 1]],
    [() => (mesh.position.x = 3), [2, 4]],
    [() => mesh.geometry.scale(2, 2, 2), [1, 5]],
    [() => (mesh.geometry = new BoxGeometry(6, 6, 6)), [0, 6]],
    [() => place(0, at(50).scale(new THREE.Vector3())), [0, 6]],
  ]) {
    change()
    expect(spanOf(mesh), String(change)).toEqual(span)
  }
  mesh.getMatrixAt = () => expect.unreachable()
  expect(spanOf(mesh)).toEqual([0, 6])
})

test('the kept box of a large batch follows each kind of change', () => {
  const mesh = new THREE.BatchedMesh(1000, 100, 200, new MeshBasicMaterial())
  const [small, large] = [2, 6].map((size) => mesh.addGeometry(new BoxGeometry(size, size, size)))
  for (let i = 0; i < 1000; i++) mesh.addInstance(small)
  for (const [change, span] of [
    [() => mesh.setMatrixAt(7, at(5)), [-1, 6]],
    [() => mesh.setVisibleAt(7, false), [-1, 1]],
    [() => mesh.setVisibleAt(7, true).setVisibleAt(8, false), [-1, 6]],
    [() => mesh.setGeometryIdAt(7, large), [-1, 8]],
    [() => mesh.setGeometryAt(large, new BoxGeometry(8, 8, 8)), [-1, 9]],
    [() => mesh.deleteInstance(7), [-1, 1]],
    [() => mesh.dispose(), NOTHING],
  ]) {
    change()
    expect(spanOf(mesh), String(change)).toEqual(span)
  }
})

test('one instance has its own box, and one that is not drawn has none', () => {
  const instanced = new THREE.InstancedMesh(new BoxGeometry(2, 2, 2), new MeshBasicMaterial(), 3)
  const batch = new THREE.BatchedMesh(3, 100, 100, new MeshBasicMaterial())
  const cube = batch.addGeometry(instanced.geometry)
  for (let i = 0; i < 3; i++) batch.addInstance(cube)
  instanced.count = 2
  batch.deleteInstance(2)
  for (const mesh of [instanced, batch]) {
    mesh.setMatrixAt(1, at(5))
    mesh.position.x = 10
    const spans = [1, 2, 3, -1, 0.5].map((id) => across(instanceBounds(mesh, id, new Box3())))
    expect(spans).toEqual([[14, 16], NOTHING, NOTHING, NOTHING, NOTHING])
  }
  expect(instanceBounds(new Mesh(instanced.geometry), 0, new Box3()).isEmpty()).toBe(true)
})

test('a hierarchy 20,000 deep is measured', () => {
  let top = new Mesh(new BoxGeometry(2, 2, 2))
  for (let i = 0; i < 20_000; i++) top = new THREE.Group().add(top.translateX(1))
  expect(spanOf(top)).toEqual([19_999, 20_001])
})

test('without its budget, the box of a turned, morphed mesh still holds every vertex', () => {
  const geometry = new THREE.SphereGeometry()
  geometry.morphAttributes.position = [geometry.clone().scale(3, 1, 1).translate(0, 2, 0).attributes.position]
  const mesh = new Mesh(geometry).rotateZ(0.4)
  for (const influence of [-0.7, 0.5]) {
    mesh.morphTargetInfluences[0] = influence
    const exact = new Box3().setFromObject(mesh, true)
    expect(treeBounds(mesh, new Box3(), { budget: 0 }).containsBox(exact)).toBe(true)
  }
})

const shader = (main) => new THREE.ShaderMaterial({ vertexShader: `void main() {\n${main}\n}` })
const patched = (onBeforeCompile) => Object.assign(new MeshBasicMaterial(), { onBeforeCompile })
const CHUNKS = (between) => `#include <begin_vertex>\n${between}\n#include <project_vertex>`
const STANDARD = 'gl_Position = projectionMatrix * modelViewMatrix * vec4( position, 1.0 );'
const bend = () => {}

test.each([
  [false, new THREE.ShaderMaterial()],
  [false, shader(`// gl_Position = 0\nvUv = uv;\n${STANDARD}`)],
  [false, shader(CHUNKS('vPlace = transformed;'))],
  [false, patched((s) => (s.fragmentShader += '\n'))],
  [false, patched((s) => Object.assign(s.uniforms, {}))],
  [true, shader(`${STANDARD}\ngl_Position.z = gl_Position.w;`)],
  [true, shader(`vec3 position = position * 2.0;\n${STANDARD}`)],
  [true, shader('gl_Position = vec4(position, 1.0);')],
  [true, shader(CHUNKS('transformed.y += 1.0;'))],
  [true, shader(CHUNKS('bend(transformed);'))],
  [true, patched((s) => (s.vertexShader += '\n'))],
  [true, patched((s) => bend(s))],
  [true, patched(bend.bind(null))],
])('moved by its shader: %s, case %#', (moved, material) => {
  expect(estimateOf(new Mesh(new BoxGeometry(), material))).toBe(moved ? 'moved by its shader' : null)
})

test("a large group's outline follows the group at once, and one of its objects within eight frames", () => {
  const geometry = new BoxGeometry(2, 2, 2)
  const material = new MeshBasicMaterial()
  const group = new THREE.Group()
  for (let i = 0; i < 10_000; i++) group.add(new Mesh(geometry, material))
  const afterFrames = (count) => {
    group.updateMatrixWorld()
    const box = Array.from({ length: count }, () => outlineBox(group, { asRendered: true, budget: 0 }, false)).at(-1)
    return box && across(box)
  }
  expect(afterFrames(7)).toBeNull()
  expect(afterFrames(1)).toEqual([-1, 1])
  group.position.x = 10
  expect(afterFrames(1)).toEqual([9, 11])
  group.children[5].position.x = 5
  expect(afterFrames(8)).toEqual([9, 16])
  group.children[5].removeFromParent()
  expect(afterFrames(8)).toEqual([9, 11])
})

test("the box of very many instances is three's own, less those with no size or no place", () => {
  const mesh = new THREE.InstancedMesh(new BoxGeometry(1, 2, 3).translate(1, 0, 0), new MeshBasicMaterial(), 10_003)
  const matrix = new THREE.Matrix4()
  for (let i = 0; i <= 10_000; i++) {
    matrix.makeRotationFromEuler(new THREE.Euler(i, 2 * i, 0)).setPosition(i % 100, Math.sin(i), -i / 50)
    mesh.setMatrixAt(i, matrix)
  }
  mesh.count = 10_001
  mesh.computeBoundingBox()
  mesh.count = 10_003
  mesh.setMatrixAt(10_001, matrix.makeScale(0, 0, 0).setPosition(1e4, 0, 0))
  mesh.setMatrixAt(10_002, matrix.makeTranslation(-1e4, NaN, 0))
  const { min, max } = outlineBox(mesh, { budget: 0 }, true)
  expect(min.distanceTo(mesh.boundingBox.min) + max.distanceTo(mesh.boundingBox.max)).toBeLessThan(1e-6)
})
