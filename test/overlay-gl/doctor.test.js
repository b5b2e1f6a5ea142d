import fc from 'fast-check'
import { BoxGeometry, MeshPhysicalMaterial, ShaderMaterial, Texture, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { costOf } from '../../engine/profiling/findings.ts'
import { digestOf } from '../../overlay-gl/backends/digest.ts'
import { nameList } from '../../overlay-gl/features/doctor/checks/problem.ts'
import { checkRepeatedWork } from '../../overlay-gl/features/doctor/checks/trends.ts'
import { FrameWork } from '../../overlay-gl/features/doctor/evidence/frame-work.ts'
import { Likeness } from '../../overlay-gl/features/doctor/evidence/likeness.ts'

const likeness = () => new Likeness((texture) => texture.source)

test("materials are alike exactly when three's own JSON of them is", () => {
  const few = fc.constantFrom(0, 0.5, 1)
  const settings = fc.record(
    {
      color: fc.constantFrom(0xffffff, 0xff0000),
      emissive: fc.constantFrom(0, 0xff0000),
      opacity: few,
      alphaTest: few,
      clearcoat: few,
      side: fc.constantFrom(0, 2),
      wireframe: fc.boolean(),
      name: fc.string(),
    },
    { requiredKeys: [] },
  )
  const jsonOf = (material) => JSON.stringify({ ...material.toJSON(), uuid: 0, name: 0 })
  fc.assert(
    fc.property(settings, settings, fc.boolean(), (first, changes, changed) => {
      const a = new MeshPhysicalMaterial(first)
      const b = new MeshPhysicalMaterial({ ...first, ...(changed ? changes : { name: 'other' }) })
      const like = likeness()
      expect(like.material(a).exact === like.material(b).exact).toBe(jsonOf(a) === jsonOf(b))
    }),
  )
})

test('uniforms, shader hooks and the placing of a texture tell materials apart', () => {
  const like = likeness()
  const same = (a, b) => like.material(a).exact === like.material(b).exact
  const lights = (x) => new ShaderMaterial({ uniforms: { lights: { value: [{ at: new Vector3(x) }] } } })
  expect([same(lights(1), lights(1)), same(lights(1), lights(2))]).toEqual([true, false])
  const hooked = () => Object.assign(new MeshPhysicalMaterial(), { onBeforeCompile() {} })
  expect(same(hooked(), hooked())).toBe(false)
  const map = new Texture()
  const [a, b, c] = [map, map.clone(), map.clone()].map((one) => new MeshPhysicalMaterial({ map: one }))
  c.map.offset.x = 0.5
  expect([same(a, b), same(a, c)]).toEqual([true, false])
})

test('a change to any one number tells geometries apart', () => {
  fc.assert(
    fc.property(fc.constantFrom('position', 'normal', 'uv'), fc.nat(47), (name, at) => {
      const [a, b, c] = [new BoxGeometry(), new BoxGeometry(), new BoxGeometry()]
      c.attributes[name].array[at] += 1
      const like = likeness()
      expect([b, c].map((other) => like.geometry(other) === like.geometry(a))).toEqual([true, false])
    }),
  )
})

test('a digest covers only its own part of a buffer, at any alignment', () => {
  const bytes = new Uint8Array([9, 1, 2, 3, 1, 2, 3, 4])
  expect(digestOf(bytes.subarray(1, 4))).toBe(digestOf(bytes.subarray(4, 7)))
  expect(digestOf(bytes.subarray(0, 4))).not.toBe(digestOf(bytes.subarray(4)))
})

test('work is a finding when half of the frames have it, and one burst is none', () => {
  const frames = (bytesOf) =>
    Array.from({ length: 12 }, (_, i) => {
      const work = new FrameWork()
      work.textureUploaded(bytesOf(i))
      return work
    })
  const savings = (bytesOf) => checkRepeatedWork(frames(bytesOf), () => '').map(({ saves }) => saves)
  expect(savings((i) => (i === 3 ? 1e9 : 0))).toEqual([])
  expect(savings((i) => (i % 2) * 4e6)).toEqual([{ uploadedBytes: 2e6 }])
  expect(savings((i) => (i === 3 ? 1e9 : 4e6))).toEqual([{ uploadedBytes: 4e6 }])
})

test('names that differ in their numbers are listed once', () => {
  expect(nameList(['rock 1', 'rock 2', 'rock 3'])).toBe('rock #')
  expect(nameList(['7', '8', '9'])).toBe('7, …')
  expect(nameList(['tree 1', 'a\nb', 'c'])).toBe('tree 1, a\\nb, …')
})

test('savings of different kinds compare as the manual says', () => {
  const equals = [{ materialSwitches: 2000 }, { bytes: 500e6 }, { uploadedBytes: 20e6 }, { compiles: 1 }]
  for (const saves of equals) expect(costOf(saves)).toBeCloseTo(costOf({ calls: 1000 }))
})
