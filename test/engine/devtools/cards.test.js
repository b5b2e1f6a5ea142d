import { createWorld, trait } from 'koota'
import * as THREE from 'three'
import * as OLD from 'three-r160'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { expect, onTestFinished, test } from 'vitest'
import { isThrees } from '../../../engine/scene-subject/cards/uniforms.ts'
import { addSceneWorld } from '../../../engine/scene-subject/default-store.ts'
import { store } from '../games.js'
import { mesh, openScene } from './workbench.js'

const { Color, Matrix3, Matrix4, Vector2, Vector3, Vector4 } = THREE

const propsOf = (id, key) =>
  store()
    .describe(id, { screenshot: false })
    .behaviours.find((card) => card.id.endsWith(`/${key}`))?.props

test('set writes uniforms of each type in place, and props gives them as JSX', async () => {
  const values = {
    speed: 1,
    lit: false,
    tint: new Color(),
    flow: new Vector2(),
    sun: new Vector3(),
    plane: new Vector4(),
    turn: new Matrix3(),
    steps: new Float32Array(2),
    lamps: [{ at: new Vector3(), power: 1 }],
    noise: new THREE.DataTexture(new Uint8Array(32), 4, 2),
    empty: null,
  }
  const uniforms = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]))
  const { say } = openScene(mesh('sea', new THREE.ShaderMaterial({ uniforms })))
  const lines =
    'speed 2.5;lit on;tint red;flow 1 2;sun 1 2 3;plane 1,2,3,4;turn 1 2 3 4 5 6 7 8 9;steps [3, 4];lamps.0.at 7 8 9'
  for (const line of lines.split(';')) await say(`set sea uniforms.${line}`)
  expect([uniforms.speed.value, uniforms.lit.value]).toEqual([2.5, true])
  const { tint, flow, sun, plane, turn, steps, lamps } = values
  expect([tint, flow, sun, plane, turn.elements, steps, lamps[0].at].map((each) => [...each].join(''))).toEqual(
    '100 12 123 1234 123456789 34 789'.split(' '),
  )
  expect(await say('props sea')).toMatch(
    /^uniforms-speed-value=\{2.5\} .*flow-value=\{\[1, 2\]\} .*lamps-value-0-at=\{\[7, 8, 9\]\}$/,
  )
  expect(propsOf('sea', 'uniforms.noise')).toMatchObject({ size: '4×2', format: 'rgba8', magFilter: 'NearestFilter' })
  await expect(say('set sea uniforms.flow 1 2 3')).rejects.toThrow('flow takes 2 numbers')
  await expect(say('set sea uniforms.steps 1')).rejects.toThrow('steps takes 2 finite numbers')
  await expect(say('set sea uniforms.sped 1')).rejects.toThrow('Did you mean "uniforms.speed"?')
  await expect(say('set sea uniforms.empty 1')).rejects.toThrow('empty cannot be set')
})

test('a property that stands for a uniform is one value on both cards', async () => {
  const material = new LineMaterial()
  const { say } = openScene(mesh('rope', material))
  await say('set rope opacity 0.5; set rope uniforms.opacity 0.2; revert rope')
  expect(material.opacity).toBe(1)
})

test.each([
  ['the newest', THREE],
  ['r160', OLD],
])("none of the uniforms of %s three's own materials is taken for a game's", (_, three) => {
  const kinds =
    'basic:MeshBasic lambert:MeshLambert phong:MeshPhong physical:MeshPhysical toon:MeshToon matcap:MeshMatcap normal:MeshNormal points:Points dashed:LineDashed sprite:Sprite shadow:Shadow depth:MeshDepth'
  for (const [shader, kind] of kinds.split(' ').map((pair) => pair.split(':'))) {
    const material = new three[`${kind}Material`]()
    expect(Object.keys(three.ShaderLib[shader].uniforms).filter((name) => !isThrees(material, name))).toEqual([])
  }
  const added = ['time', 'color', 'scale', 'noiseMap']
  expect(added.filter((name) => isThrees(new three.MeshStandardMaterial(), name))).toEqual([])
})

test('constants are set by name, layers by number, and a bare name still means the main card', async () => {
  const crate = mesh('crate')
  crate.userData = { color: 'oak', position: 4 }
  const { say } = openScene(crate)
  expect(await say('set crate side double; set crate blending AdditiveBlending; set crate layers 2 0')).toBe(
    'material.side = DoubleSide\nmaterial.blending = AdditiveBlending\nrendering.layers = 0,2',
  )
  const { material, layers } = crate
  expect([material.side, material.blending, layers.mask]).toEqual([THREE.DoubleSide, THREE.AdditiveBlending, 5])
  expect(await say('props crate')).toBe('side={THREE.DoubleSide} blending={THREE.AdditiveBlending}\nlayers-mask={5}')
  expect(await say('set crate color red; set crate position 1 1 1; set crate visible off')).toMatch(
    /^material.color .*\ntransform.position .*\ntransform.visible/,
  )
  await expect(say('set crate side DoubleSied')).rejects.toThrow('Did you mean "DoubleSide"?')
  await expect(say('set crate layers 32')).rejects.toThrow('layers from 0 to 31')
  await expect(say('set crate vertices 3')).rejects.toThrow('vertices cannot be set')
  expect(propsOf('crate', 'geometry')).toMatchObject({ vertices: 24, triangles: 12, 'attributes.uv': '24 × 2 float32' })
})

test('a texture that only the GPU holds is never uploaded again', async () => {
  const { texture } = new THREE.WebGLRenderTarget(8, 8)
  const { say } = openScene(mesh('screen', new THREE.MeshBasicMaterial({ map: texture })))
  await expect(say('set screen map.wrapS repeat')).rejects.toThrow('another upload would wipe it')
  await say('set screen map.repeat 2 3; select screen; preset save tiled')
  expect([texture.version, texture.repeat.y]).toEqual([0, 3])
})

test("a camera outside the scene is on the scene's row, and a revert after a resize keeps the new aspect", async () => {
  const { say, stage } = openScene()
  await say('set Scene camera.fov 20')
  expect(stage.camera.projectionMatrix).toEqual(new THREE.PerspectiveCamera(20).projectionMatrix)
  stage.camera.aspect = 2
  stage.camera.updateProjectionMatrix()
  await say('revert Scene')
  expect(stage.camera.projectionMatrix).toEqual(new THREE.PerspectiveCamera(50, 2).projectionMatrix)
})

test.each(['InstancedMesh', 'BatchedMesh'])(
  'any instance of a %s is set by its number, and stays in its bounds',
  async (kind) => {
    const box = new THREE.BoxGeometry()
    const material = new THREE.MeshBasicMaterial()
    const herd =
      kind === 'BatchedMesh' ? new THREE.BatchedMesh(5, 24, 36, material) : new THREE.InstancedMesh(box, material, 5)
    const geometryId = herd.addGeometry?.(box)
    for (let i = 0; i < 5; i++) herd.setColorAt(herd.addInstance?.(geometryId) ?? i, new Color('white'))
    herd.computeBoundingSphere()
    const { say } = openScene(Object.assign(herd, { name: 'herd' }))
    await say('set herd instance3.position 40 0 0; set herd instance3.color red')
    const [matrix, color] = [new Matrix4(), new Color()]
    herd.getMatrixAt(3, matrix)
    herd.getColorAt(3, color)
    expect([matrix, color.getHex()]).toEqual([new Matrix4().setPosition(40, 0, 0), 0xff0000])
    expect(herd.boundingSphere.containsPoint(new Vector3(40, 0, 0))).toBe(true)
    expect(propsOf('herd', 'instances')).toEqual({ count: 5, capacity: 5 })
    await expect(say('set herd instance5.position 0 0 0')).rejects.toThrow('has no prop')
  },
)

function walker(three) {
  const model = Object.assign(new three.Group(), { name: 'model' })
  const clip = new three.AnimationClip('Walk', 2, [new three.NumberKeyframeTrack('.position[x]', [0, 2], [0, 8])])
  model.animations = [clip]
  const mixer = new three.AnimationMixer(model)
  return { model, mixer, action: mixer.clipAction(clip).play() }
}

test('a mixer is found when it updates, an edit poses the model at once, and the wrapper ends with the overlay', async () => {
  const update = Reflect.get(THREE.AnimationMixer.prototype, 'update')
  const { model, mixer, action } = walker(THREE)
  const { say, read, withdraw } = openScene(model)
  await say('select model')
  expect(read('inspector').join(' ')).toContain('No playing AnimationMixer was found')
  mixer.update(0.5)
  await say('set model Walk.time 1.5; set model animation.Walk.weight 0.5; set model Walk.speed 3')
  expect([model.position.x, action.timeScale, mixer.time]).toEqual([3, 3, 0.5])
  await say('revert')
  expect(model.position.x).toBe(2)
  withdraw()
  expect(Reflect.get(THREE.AnimationMixer.prototype, 'update')).toBe(update)
})

test('a mixer of another copy of three is found in userData', () => {
  const { model, mixer } = walker(OLD)
  openScene(model)
  mixer.update(0.5)
  expect(propsOf('model', 'animation')).toEqual({})
  model.userData.mixer = mixer
  expect(propsOf('model', 'animation')).toEqual({
    'Walk.playing': true,
    'Walk.speed': 1,
    'Walk.time': 0.5,
    'Walk.weight': 1,
  })
})

test('userData is nested and bounded, and none of its getters runs', async () => {
  const crate = mesh('crate')
  let reads = 0
  const spy = () => Object.defineProperty({}, 'secret', { enumerable: true, get: () => reads++ })
  const { proxy, revoke } = Proxy.revocable({}, {})
  revoke()
  const loot = {
    coins: 3,
    owner: crate,
    spy: spy(),
    deep: { a: { b: { c: spy() } } },
    rules: Object.freeze({ max: 1 }),
  }
  loot.self = loot
  crate.userData = Object.assign(spy(), {
    loot,
    proxy,
    tags: new Set(['a']),
    many: Array.from({ length: 1e5 }, () => ({ n: 1 })),
  })
  const { say, read } = openScene(crate)
  await say('select crate; set crate userData.loot.coins 9')
  read('inspector')
  const props = propsOf('crate', 'userData')
  expect(props).toMatchObject({
    secret: '(getter)',
    'loot.coins': 9,
    'loot.owner': 'Mesh crate',
    'loot.self': '[circular]',
    'loot.spy.secret': '(getter)',
    proxy: '[unreadable]',
    tags: 'Set {"a"}',
  })
  expect([reads, loot.coins, Object.keys(props).length <= 200]).toEqual([0, 9, true])
  await expect(say('set crate loot.rules.max 2')).rejects.toThrow('it is frozen')
})

test("a koota world's own traits are on its row", async () => {
  const { say } = openScene()
  const Weather = trait({ wind: 1 })
  const world = createWorld(Weather)
  onTestFinished(() => world.destroy())
  onTestFinished(addSceneWorld(world, { Weather }))
  await say('set k0 Weather.wind 6')
  expect([world.get(Weather), store().describe('k0').traits]).toEqual([{ wind: 6 }, { Weather: { wind: 6 } }])
})

test('an unnamed row has a label, which follows an edit, and keeps its type as its name', async () => {
  const box = mesh('', new THREE.MeshBasicMaterial({ color: 'red' }))
  const cloud = new THREE.Points(
    new THREE.BufferGeometry().setFromPoints([new Vector3(), new Vector3()]),
    new THREE.ShaderMaterial(),
  )
  const { say, run, read } = openScene(box, cloud, new THREE.PointLight('orange'), mesh('named'))
  const { text, data } = await run('tree')
  expect(text.split('\n').map((line) => line.replace(/ +o\d+ *$/, '').trim())).toEqual([
    'Scene',
    'Mesh (Box, red)',
    'Points (2 vertices, shader)',
    'PointLight (orange)',
    'named',
  ])
  expect(data[0].children[0]).toEqual({ id: `o${box.id}`, name: 'Mesh', kind: 'object', children: [] })
  expect(await say('select Mesh; set Mesh color #2255ee; select "mesh (box, blue)"')).toMatch(
    /^Mesh \(Box, red\)\n.*\nMesh \(Box, blue\)$/,
  )
  expect(await say('search box, blue')).toContain('found 1 row')
  expect(read('tree').join()).toContain('Mesh (Box, blue)')
})
