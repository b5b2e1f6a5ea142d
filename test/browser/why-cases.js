// Objects for `why`. Each case changes a healthy, lit, orange box named "it", and lists the codes that it must get.
const LINK_VERTEX = 'varying vec2 a; void main() { a = uv; gl_Position = vec4(position, 1.); }'
const moved = (by) => `void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + ${by}, 1.); }`

/** Empties a game's scene, and gives the case its parts. */
export function setUp({ three: T, scene, camera, renderer }) {
  const mesh = (name, geometry, material, z = 0) => {
    const made = new T.Mesh(geometry, material)
    made.name = name
    scene.add(made.translateZ(z))
    return made
  }
  const basic = (values) => new T.MeshBasicMaterial({ color: 0x44aa66, ...values })
  const texture = (...bytes) => Object.assign(new T.DataTexture(new Uint8Array(bytes), 1, 1), { needsUpdate: true })
  const sun = new T.DirectionalLight(0xffffff, 3)
  sun.name = 'sun'
  sun.position.set(1, 2, 3)
  scene.clear().add(sun)
  Object.assign(scene, { fog: null, environment: null, background: new T.Color(0x203040) })
  Object.assign(renderer, { toneMappingExposure: 1 }, !T.TSL && { localClippingEnabled: true })
  camera.near = 0.1
  camera.updateProjectionMatrix()
  const paint = new T.MeshStandardMaterial({ color: 0xff9933 })
  const it = mesh('it', new T.BoxGeometry(), paint)
  const become = (object) => {
    it.name = ''
    it.removeFromParent()
    scene.add(Object.assign(object, { name: 'it' }))
    return object
  }
  const wall = (name, values, z = 2) => mesh(name, new T.PlaneGeometry(3, 3), basic(values), z)
  const lamp = (light, z) => {
    sun.removeFromParent()
    scene.add(light.translateZ(z))
    return light
  }
  const shader = (values) => (it.material = new T.ShaderMaterial(values))
  /** An unlit material with the nodes that `nodesOf` makes from TSL. */
  const nodes = (nodesOf) => (it.material = new T.MeshBasicNodeMaterial({ color: 0xff0000, ...nodesOf(T.TSL) }))
  const clip = (values) => {
    if (T.TSL) scene.add(Object.assign(new T.ClippingGroup().add(it), values))
    else paint.setValues(values)
  }
  return { nodes, clip, T, scene, camera, renderer, it, paint, sun, mesh, basic, texture, become, wall, lamp, shader }
}

function move(c, x) {
  if (c.T.TSL) c.nodes(({ positionLocal, vec3 }) => ({ positionNode: positionLocal.add(vec3(x, 0, 0)) }))
  else c.shader({ vertexShader: moved(`vec3(${x}, 0., 0.)`) })
}

function skinned({ T, paint, become }, weight) {
  const geometry = new T.BoxGeometry()
  const each = (values) => Array.from({ length: 24 }, () => values).flat()
  geometry.setAttribute('skinIndex', new T.Uint16BufferAttribute(each([0, 0, 0, 0]), 4))
  geometry.setAttribute('skinWeight', new T.Float32BufferAttribute(each([weight, 0, 0, 0]), 4))
  const bone = new T.Bone()
  become(new T.SkinnedMesh(geometry, paint))
    .add(bone)
    .bind(new T.Skeleton([bone]))
  return bone
}

function instanced({ T, it, paint, become }) {
  const many = become(new T.InstancedMesh(it.geometry, paint, 2))
  for (const i of [0, 1]) many.setMatrixAt(i, new T.Matrix4().setPosition(i - 0.5, 0, 0))
  return many
}

function sky({ T }) {
  const map = new T.DataTexture(new Uint8Array(4 * 64 * 32).fill(255), 64, 32)
  return Object.assign(map, { mapping: T.EquirectangularReflectionMapping, needsUpdate: true })
}

const group = ({ T, it, become }, ...more) => become(new T.Group()).add(it, ...more)

/** Title, codes, the change, and what the first reason must say. */
export const SEEN = [
  ['a box', [], () => {}],
  ['half covered', [], (c) => c.wall('wall').translateX(1.5)],
  ['behind a pane', [], (c) => c.wall('pane', { transparent: true, opacity: 0.5 })],
  ['on top by its depthTest', [], (c) => [c.wall('wall'), (c.paint.depthTest = false), (c.it.renderOrder = 1)]],
  [
    'moved into view by its shader',
    [],
    (c) => {
      move(c, -50)
      c.it.translateX(50).frustumCulled = false
    },
  ],
  ['dark blue', [], (c) => c.paint.color.set(0x101838)],
  ['glowing with no light', [], (c) => [c.sun.removeFromParent(), c.paint.emissive.set(0x802000)]],
  ['light-mapped', [], (c) => [c.sun.removeFromParent(), (c.paint.lightMap = c.texture(255, 255, 255, 255))]],
  ['flat-shaded with no normals', [], (c) => [c.it.geometry.deleteAttribute('normal'), (c.paint.flatShading = true)]],
  ['a rough metal in the sun', [], (c) => (c.paint.metalness = 1)],
  ['an unused empty uniform', [], (c) => c.shader({ uniforms: { spare: { value: new c.T.Texture() } } })],
  ['a group with a black part', [], (c) => group(c, c.mesh('tyre', c.it.geometry, c.basic({ color: 0 }), -2))],
  [
    'a multiplying tint',
    [],
    (c) => (c.it.material = c.basic({ transparent: true, premultipliedAlpha: true, blending: c.T.MultiplyBlending })),
  ],
  ['instances', [], instanced],
  ['a skinned mesh', [], (c) => skinned(c, 1)],
  ['a line', [], (c) => c.become(new c.T.Line(c.it.geometry))],
  ['points', [], (c) => c.become(new c.T.Points(c.it.geometry))],
  ['a sprite', [], (c) => c.become(new c.T.Sprite())],

  ['all but clear', ['opacity'], (c) => c.paint.setValues({ transparent: true, opacity: 0.02 }), 'too low'],
  ['no light', ['unlit'], (c) => c.sun.removeFromParent(), 'has no light'],
  ['a light on another layer', ['unlit'], (c) => c.sun.layers.set(3), '"sun" (it is on a layer'],
  ['a light at 0', ['unlit'], (c) => (c.sun.intensity = 0), 'intensity is 0'],
  ['a short light', ['unlit'], (c) => c.lamp(new c.T.PointLight(0xffffff, 50, 2), 5), 'range'],
  ['a weak light', ['unlit'], (c) => c.lamp(new c.T.PointLight(), 40), 'too weak'],
  [
    'a spot light aimed away',
    ['unlit'],
    (c) => c.scene.add(c.lamp(new c.T.SpotLight(0xffffff, 50, 0, 0.2), 5).target.translateX(20)),
    'cone',
  ],
  ['a light behind it', ['unlit'], (c) => c.sun.position.set(0, 0, -3), 'behind it'],
  ['a polished metal', ['metal'], (c) => c.paint.setValues({ metalness: 1, roughness: 0.1 })],
  ['zero normals', ['no-normals'], (c) => c.it.geometry.attributes.normal.array.fill(0)],
  [
    'no normals for a normal map',
    ['no-normals'],
    (c) => [c.it.geometry.deleteAttribute('normal'), (c.paint.normalMap = c.texture(128, 128, 255, 255))],
  ],
  ['vertexColors alone', ['vertex-colors'], (c) => (c.paint.vertexColors = true)],
  ['black on black', ['black-color'], (c) => [c.scene.background.set(0), (c.it.material = c.basic({ color: 0 }))]],
  ['a black group', ['black-color'], (c) => [group(c), c.paint.color.set(0)], 'in a Mesh'],
  ['a black texture', ['black'], (c) => (c.it.material = c.basic({ map: c.texture(0, 0, 0, 255) }))],
  ['no uv', ['no-uv'], (c) => [c.it.geometry.deleteAttribute('uv'), (c.paint.map = c.texture(200, 200, 200, 255))]],
  ['an empty map', ['texture'], (c) => (c.paint.map = new c.T.Texture()), 'its map has no image'],
  ['a map not sent', ['texture'], (c) => (c.paint.map = new c.T.DataTexture(new Uint8Array(4), 1, 1)), 'needsUpdate'],
  [
    'an empty uniform',
    ['texture'],
    (c) =>
      c.shader({
        uniforms: { art: { value: new c.T.Texture() } },
        fragmentShader: 'uniform sampler2D art; void main() { gl_FragColor = vec4(texture2D(art, vec2(0)).rgb, 1.); }',
      }),
    'uniform art',
  ],
  [
    'a group with a broken part',
    ['vertex-colors'],
    (c) => group(c, c.mesh('lid', c.it.geometry, c.basic({ vertexColors: true })).translateX(2)),
    'its part "lid"',
  ],
]

/** Apart, since an environment takes seconds to prepare in software. */
export const REFLECTING = [
  ['lit by an environment', [], (c) => [c.sun.removeFromParent(), (c.scene.environment = sky(c))]],
  ['a metal with an environment', [], (c) => c.paint.setValues({ metalness: 1, roughness: 0.1, envMap: sky(c) })],
]

export const UNSEEN = [
  ['hidden', ['hidden'], (c) => (c.it.visible = false)],
  [
    'under a hidden group',
    ['hidden'],
    (c) => c.scene.add(Object.assign(new c.T.Group().add(c.it), { visible: false })),
  ],
  ['a group of hidden parts', ['hidden'], (c) => [group(c), (c.it.visible = false)], 'all that is in it'],
  ['an empty group', ['empty'], (c) => c.become(new c.T.Group())],
  ['another layer', ['layers'], (c) => c.it.layers.set(2)],
  [
    'three faults',
    ['hidden', 'layers', 'out-of-view'],
    (c) => [(c.it.visible = false), c.it.layers.set(2), c.it.translateX(50)],
  ],
  ['behind the camera', ['out-of-view'], (c) => c.it.translateZ(20), 'behind'],
  ['too far', ['out-of-view'], (c) => c.it.translateZ(-200), 'far plane'],
  ['a sprite aside', ['out-of-view'], (c) => c.become(new c.T.Sprite()).translateX(50)],
  ['a bone aside', ['out-of-view'], (c) => skinned(c, 1).translateX(50)],
  ['stale bounds', ['stale-bounds'], (c) => (c.it.geometry.boundingSphere = new c.T.Sphere(new c.T.Vector3(50), 1))],
  ['NaN', ['not-finite'], (c) => (c.it.position.y = NaN)],
  ['no scale', ['zero-scale'], (c) => c.it.scale.setScalar(0)],
  ['flattened', ['zero-scale'], (c) => (c.it.scale.x = 0)],
  ['tiny', ['too-small'], (c) => c.it.scale.setScalar(1e-4)],
  [
    'grazing the edge',
    ['out-of-view'],
    (c) => {
      const edge = 6 * Math.tan((25 * Math.PI) / 180) * c.camera.aspect
      c.it.geometry = new c.T.PlaneGeometry().translate(edge + 0.499, 0, 0)
    },
    'a sliver',
  ],
  ['no range', ['draw-range'], (c) => c.it.geometry.setDrawRange(0, 0)],
  ['no instances', ['no-instances'], (c) => (instanced(c).count = 0)],
  ['from behind', ['back-face'], (c) => (c.it.geometry = new c.T.PlaneGeometry().rotateY(Math.PI))],
  ['from inside', ['back-face'], (c) => c.it.scale.setScalar(30)],
  ['opacity 0', ['opacity'], (c) => c.paint.setValues({ transparent: true, opacity: 0 }), 'opacity is 0'],
  ['below alphaTest', ['opacity'], (c) => c.paint.setValues({ opacity: 0.2, alphaTest: 0.5 }), 'below its alphaTest'],
  ['a clear map', ['opacity'], (c) => c.paint.setValues({ transparent: true, map: c.texture(255, 0, 0, 0) })],
  ['a map cut out', ['opacity'], (c) => c.paint.setValues({ alphaTest: 0.5, map: c.texture(255, 0, 0, 9) })],
  ['no colorWrite', ['color-write'], (c) => (c.paint.colorWrite = false)],
  ['clipped', ['clipped'], (c) => c.clip({ clippingPlanes: [new c.T.Plane(new c.T.Vector3(1), -5)] })],
  [
    'clipped where planes meet',
    ['clipped'],
    (c) => c.clip({ clipIntersection: true, clippingPlanes: [new c.T.Plane(new c.T.Vector3(1), -5)] }),
  ],
  ['covered', ['covered'], (c) => [c.wall('far wall', {}, -3), c.wall('wall')], 'by "wall"'],
  [
    'covered, behind a pane',
    ['covered'],
    (c) => [c.wall('pane', { transparent: true, opacity: 0.5 }, 3), c.wall('wall')],
    'by "wall"',
  ],
  [
    'covered by two',
    ['covered'],
    (c) => [c.wall('door').translateX(1.5), c.wall('door').translateX(-1.5)],
    ') and "door"',
  ],
  ['covered by a mask', ['covered'], (c) => (c.wall('mask', { colorWrite: false }).renderOrder = -1), 'by "mask"'],
  ['painted over', ['covered'], (c) => (c.wall('sky', { depthTest: false }, -1).renderOrder = 1), 'depthTest off'],
  ['covered instances', ['covered'], (c) => [instanced(c), c.wall('wall')], 'by "wall"'],
  ['a depthFunc', ['depth-test'], (c) => (c.paint.depthFunc = c.T.NeverDepth)],
  ['in fog', ['fog'], (c) => [(c.scene.fog = new c.T.Fog(0xffffff, 1, 2)), c.wall('bank', {}, -1)]],
  ['green on green', ['same-color'], (c) => [(c.it.material = c.basic()), c.wall('wall', {}, -1)]],
  [
    'discarded',
    ['unexplained'],
    (c) => c.shader({ fragmentShader: 'void main() { if (gl_FragCoord.x > 0.) discard; gl_FragColor = vec4(1.); }' }),
  ],
  ['moved away by its shader', ['unexplained'], (c) => move(c, 50)],
]

/** Cases that need GLSL, or that `WebGPURenderer` draws differently. It has those of `ON_NODES` in their place. */
const ONLY_WEBGL = [
  'no normals for a normal map',
  'an unused empty uniform',
  'an empty uniform',
  'discarded',
  'vertexColors alone',
  'a group with a broken part',
]

/** r180 discards clear pixels in its own shader, which `why` cannot tell from a game's. Its fallback may lose a clipping plane. */
const NOT_ON_R180 = ['a clear map', 'clipped']

function particles(c, x) {
  const { Fn, instancedArray, instanceIndex, vec3 } = c.T.TSL
  const places = instancedArray(2, 'vec3')
  c.renderer.compute(Fn(() => void places.element(instanceIndex).assign(vec3(x, 0, 0)))().compute(2))
  const sprite = c.become(new c.T.Sprite(new c.T.SpriteNodeMaterial({ positionNode: places.toAttribute() })))
  return Object.assign(sprite, { count: 2, frustumCulled: false })
}

const lit = (c, values) => (c.it.material = new c.T.MeshStandardNodeMaterial({ color: 0xff9933, ...values }))

const ON_NODES = {
  SEEN: [
    ['particles that a compute shader brings into view', [], (c) => particles(c, -50).translateX(50)],
    ['vertexColors alone', [], (c) => (c.paint.vertexColors = true)],
    ['vertexColors alone, with no light', ['unlit'], (c) => [(c.paint.vertexColors = true), c.sun.removeFromParent()]],
    [
      'an opacityNode over an opacity of 0',
      [],
      (c) => c.nodes(({ float }) => ({ transparent: true, opacity: 0, opacityNode: float(1) })),
    ],
    [
      'an emissiveNode with no light',
      [],
      (c) => [lit(c, { emissiveNode: c.T.TSL.vec3(0.01) }), c.sun.removeFromParent()],
    ],
    [
      'a black colorNode over a black color',
      ['black'],
      (c) => c.nodes(({ vec3 }) => ({ color: 0, colorNode: vec3(0) })),
    ],
    [
      'a black basic node material with no light',
      ['black-color'],
      (c) => [c.nodes(() => ({ color: 0 })), c.sun.removeFromParent()],
    ],
    ['a node material with no light', ['unlit'], (c) => [lit(c), c.sun.removeFromParent()], 'has no light'],
    ['a node material with a light behind it', ['unlit'], (c) => [lit(c), c.sun.position.set(0, 0, -3)], 'behind it'],
    [
      'an empty texture node',
      ['texture'],
      (c) => c.nodes(({ Fn, texture }) => ({ colorNode: Fn(() => texture(new c.T.Texture()).rgb)() })),
      'in its nodes',
    ],
  ],
  UNSEEN: [
    ['masked', ['unexplained'], (c) => c.nodes(({ uv }) => ({ maskNode: uv().x.lessThan(-1) }))],
    ['particles that a compute shader takes away', ['unexplained'], (c) => particles(c, 50)],
    [
      'covered where its nodes put it',
      ['covered'],
      (c) => [move(c, -50), (c.it.translateX(50).frustumCulled = false), c.wall('wall')],
      'by "wall"',
    ],
    [
      'a node material below its alphaTest',
      ['opacity'],
      (c) => lit(c, { opacity: 0.2, alphaTest: 0.5 }),
      'below its alphaTest',
    ],
  ],
  BROKEN: [
    ['fragment', 'colorNode'],
    ['vertex', 'positionNode'],
  ].map(([stage, slot]) => [
    `a ${stage} node`,
    (c) => c.nodes(({ expression }) => ({ [slot]: expression('oops', 'vec3') })),
    new RegExp(`${stage} shader did not compile: .*oops.*at line \\d+ as compiled: \`.*oops.*\``),
  ]),
}

/** The cases of a list for a game's renderer. */
export function casesFor({ three }, name) {
  const list = { SEEN, REFLECTING, UNSEEN, BROKEN }[name]
  if (!three.TSL) return list
  const leftOut = [...ONLY_WEBGL, ...(three.REVISION === '180' ? NOT_ON_R180 : [])]
  const shared = name === 'BROKEN' ? [] : list.filter(([title]) => !leftOut.includes(title))
  return [...shared, ...(ON_NODES[name] ?? [])]
}

export const BROKEN = [
  [
    'a fragment shader',
    (c) => c.shader({ fragmentShader: 'void main() {\n  float a = 1.;\n  gl_FragColor = vec4(b);\n}' }),
    /fragment shader did not compile: 'b'.*at line 3 \(\d+ as compiled\): `gl_FragColor = vec4\(b\);`/,
  ],
  ['a vertex shader', (c) => c.shader({ vertexShader: '\nvoid main() { oops }' }), /vertex shader.*line 2 .*oops/],
  [
    'a patched shader',
    (c) => {
      c.paint.onBeforeCompile = (shader) => {
        shader.fragmentShader = shader.fragmentShader.replace('#include <fog_fragment>', 'gl_FragColor *= glow;')
      }
    },
    /at line \d+ as compiled: `gl_FragColor \*= glow;`/,
  ],
  [
    'a link',
    (c) => c.shader({ vertexShader: LINK_VERTEX, fragmentShader: 'varying vec4 a; void main() { gl_FragColor = a; }' }),
    /did not link: .*\ba\b/,
  ],
]
