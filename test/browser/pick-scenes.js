// Seeded scenes in which each object, and each instance, has a colour of its own. So a pixel says what a pick must give.
import { Line2 } from 'three/addons/lines/Line2.js'
import { LineGeometry } from 'three/addons/lines/LineGeometry.js'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { RenderPixelatedPass } from 'three/addons/postprocessing/RenderPixelatedPass.js'

/** Returns a function that draws the game through a target of an eighth of the canvas's size. */
export function pixelate({ three, renderer, scene, camera }) {
  if (three.TSL) {
    const pass = three.TSL.pass(scene, camera)
    const post = new (three.RenderPipeline ?? three.PostProcessing)(renderer)
    post.outputNode = pass.setResolutionScale?.(1 / 8) ?? pass.setResolution(1 / 8)
    return () => post.render()
  }
  const composer = new EffectComposer(renderer)
  composer.addPass(new RenderPixelatedPass(8, scene, camera))
  return () => composer.render()
}

const FLAT = 'uniform vec3 color; void main() { gl_FragColor = vec4(color, 1.); }'
const projected = (position) => `gl_Position = projectionMatrix * modelViewMatrix * vec4(${position}, 1.);`

/** Each kind makes one object, from the tools of `fillScene`. `paint(instance)` gives a new colour. */
const KINDS = {
  plain: ({ plane }) => plane(),
  'invisible material': ({ plane }) => plane({ visible: false }),
  'depth only': ({ plane }) => Object.assign(plane({ colorWrite: false }), { renderOrder: -1 }),
  'no opacity': ({ plane }) => plane({ transparent: true, opacity: 0, depthWrite: false }),
  'alpha test': ({ plane, holes }) => plane({ map: holes, alphaTest: 0.5 }),
  'blended holes': ({ plane, holes }) => plane({ map: holes, transparent: true, depthWrite: false }),
  'back face': ({ plane, three }) => plane({ side: three.BackSide }),
  'on top': ({ plane }) => Object.assign(plane({ depthTest: false }, 0.8), { renderOrder: 5 }),
  'another layer'({ plane }) {
    const mesh = plane()
    mesh.layers.set(3)
    return mesh
  },
  'hidden parent': ({ plane, three }) => Object.assign(new three.Group().add(plane()), { visible: false }),
  clipped: ({ plane, three }) => plane({ clippingPlanes: [new three.Plane(new three.Vector3(1, 0.3, 0), 0.5)] }, 3),
  'cut by the near plane'({ plane, three }) {
    const mesh = plane({ side: three.DoubleSide }, 0.1)
    mesh.position.set(0.03, 0.03, 5.9)
    mesh.rotation.y = 1
    return Object.assign(mesh, { placed: true })
  },
  'beyond the far plane': ({ plane }) => Object.assign(plane({}, 500).translateZ(-120), { placed: true }),
  'no raycast': ({ plane }) => Object.assign(plane(), { raycast: null }),
  'empty raycast': ({ plane }) => Object.assign(plane(), { raycast: () => null }),
  'draw range'({ plane }) {
    const mesh = plane()
    mesh.geometry.setDrawRange(3, 3)
    return mesh
  },
  groups({ three, basic }) {
    const sides = [basic(), basic({ visible: false }), basic(), undefined, basic({ visible: false }), basic()]
    for (const side of sides) if (side) side.side = three.DoubleSide
    return new three.Mesh(new three.BoxGeometry(1.2, 1.2, 1.2), sides)
  },
  'own vertex shader': ({ three, shader }) =>
    new three.Mesh(
      new three.PlaneGeometry(),
      shader(`void main() { ${projected('position * 1.3 + vec3(2, -1, 0)')} }`),
    ),
  'patched shader'({ plane }) {
    const mesh = plane()
    mesh.material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace('<begin_vertex>', '<begin_vertex>\ntransformed.y += 1.6;')
      shader.fragmentShader = shader.fragmentShader.replace(
        'void main() {',
        'void main() { if (mod(gl_FragCoord.x, 14.) < 5.) discard;',
      )
    }
    return mesh
  },
  instanced({ three, paint, place }) {
    const mesh = new three.InstancedMesh(new three.PlaneGeometry(0.8, 0.8), new three.MeshBasicMaterial(), 9)
    // Its bounds are worked out while all of it is at the origin, and three does not notice that it has moved.
    mesh.computeBoundingSphere()
    for (let i = 0; i < mesh.count; i++) {
      mesh.setMatrixAt(i, place(new three.Object3D()).matrix)
      mesh.setColorAt(i, paint(i))
    }
    return Object.assign(mesh, { placed: true })
  },
  'instanced geometry'({ three, paint }) {
    const geometry = new three.InstancedBufferGeometry().copy(new three.PlaneGeometry(0.7, 0.7))
    const colors = [0, 1, 2, 3].flatMap((i) => paint(i).convertLinearToSRGB().toArray())
    geometry.setAttribute('own', new three.InstancedBufferAttribute(new Float32Array(colors), 3))
    geometry.instanceCount = Infinity
    const vertexShader = `attribute vec3 own; varying vec3 color;
      void main() { color = own; ${projected('position + float(gl_InstanceID) * vec3(.5, .2, 0)')} }`
    const fragmentShader = FLAT.replace('uniform', 'varying')
    return new three.Mesh(geometry, new three.ShaderMaterial({ vertexShader, fragmentShader, depthWrite: false }))
  },
  batched({ three, paint, place }) {
    const mesh = new three.BatchedMesh(6, 24, 36, new three.MeshBasicMaterial({ vertexColors: true }))
    for (let i = 0; i < 6; i++) {
      const geometry = new three.PlaneGeometry(0.9, 0.9)
      const color = paint(i).toArray()
      geometry.setAttribute('color', new three.Float32BufferAttribute([color, color, color, color].flat(), 3))
      const id = mesh.addGeometry(geometry)
      mesh.setMatrixAt(mesh.addInstance?.(id) ?? id, place(new three.Object3D()).matrix)
    }
    mesh.setVisibleAt(1, false)
    return Object.assign(mesh, { placed: true })
  },
  skinned({ three, basic }) {
    const geometry = new three.PlaneGeometry()
    const perVertex = (values) => values.flatMap((value) => [value, 0, 0, 0])
    geometry.setAttribute('skinIndex', new three.Uint16BufferAttribute(perVertex([0, 1, 0, 1]), 4))
    geometry.setAttribute('skinWeight', new three.Float32BufferAttribute(perVertex([1, 1, 1, 1]), 4))
    const bones = [new three.Bone(), new three.Bone()]
    const mesh = new three.SkinnedMesh(geometry, basic()).add(...bones)
    mesh.bind(new three.Skeleton(bones))
    bones[1].position.set(1.5, 0.7, 0)
    return mesh
  },
  morphed({ three, basic }) {
    const geometry = new three.PlaneGeometry()
    geometry.morphAttributes.position = [geometry.clone().translate(-2, 0, 0).attributes.position]
    return Object.assign(new three.Mesh(geometry, basic()), { morphTargetInfluences: [0.8] })
  },
  sprite: ({ three, paint, holes }) =>
    new three.Sprite(new three.SpriteMaterial({ color: paint(), map: holes, rotation: 0.4, alphaTest: 0.5 })),
  points({ three, paint }) {
    const geometry = new three.BufferGeometry().setFromPoints([new three.Vector3(), new three.Vector3(1, 0, 0)])
    return new three.Points(geometry, new three.PointsMaterial({ color: paint(), size: 24, sizeAttenuation: false }))
  },
  'wide line'({ three, paint }) {
    if (three.REVISION === '160') return new three.Group()
    const geometry = new LineGeometry().setPositions([-1, 0, 0, 1, 0.5, 0])
    return new Line2(geometry, new LineMaterial({ color: paint(0), linewidth: 14 }))
  },
  stencilled({ three, plane }) {
    const stencil = { stencilWrite: true, stencilRef: 7 }
    const mask = plane({ ...stencil, stencilZPass: three.ReplaceStencilOp, colorWrite: false, depthWrite: false }, 1)
    return Object.assign(plane({ ...stencil, stencilFunc: three.EqualStencilFunc }, 2), { renderOrder: 2 }).add(mask)
  },
}

/** On `WebGPURenderer`, these replace the kinds that are made of GLSL, and add its own. */
const NODE_KINDS = {
  clipped({ plane, three }) {
    const clippingPlanes = [new three.Plane(new three.Vector3(1, 0.3, 0), 0.5)]
    return Object.assign(new three.ClippingGroup().add(Object.assign(plane({}, 3), { name: 'clipped' })), {
      clippingPlanes,
    })
  },
  'own vertex shader': ({ three: { TSL }, noded }) =>
    noded({ positionNode: TSL.positionLocal.mul(1.3).add(TSL.vec3(2, -1, 0)) }),
  'patched shader': ({ three: { TSL }, noded }) => noded({ maskNode: TSL.screenCoordinate.x.mod(14).greaterThan(5) }),
  discarding({ three: { TSL }, noded }) {
    const opacityNode = TSL.Fn(() => {
      TSL.Discard(TSL.uv().sub(0.5).length().lessThan(0.3))
      return TSL.float(1)
    })()
    return noded({ opacityNode })
  },
  'instanced geometry'({ three, paint }) {
    const { attribute, float, instanceIndex, positionLocal, vec3 } = three.TSL
    const geometry = new three.InstancedBufferGeometry().copy(new three.PlaneGeometry(0.7, 0.7))
    const colors = [0, 1, 2, 3].flatMap((i) => paint(i).toArray())
    geometry.setAttribute('own', new three.InstancedBufferAttribute(new Float32Array(colors), 3))
    geometry.instanceCount = 4
    const positionNode = positionLocal.add(vec3(0.5, 0.2, 0).mul(float(instanceIndex)))
    const values = { positionNode, colorNode: attribute('own'), depthWrite: false }
    return new three.Mesh(geometry, new three.MeshBasicNodeMaterial(values))
  },
  'batch of one geometry'({ three, paint, place }) {
    const mesh = new three.BatchedMesh(4, 4, 6, new three.MeshBasicMaterial())
    const geometry = mesh.addGeometry(new three.PlaneGeometry(0.9, 0.9))
    for (let i = 0; i < 4; i++) {
      mesh.setMatrixAt(mesh.addInstance(geometry), place(new three.Object3D()).matrix)
      mesh.setColorAt(i, paint(i))
    }
    return Object.assign(mesh, { placed: true })
  },
  'compute particles'({ three, paint, renderer }) {
    const { Fn, float, instancedArray, instancedBufferAttribute, instanceIndex, vec3 } = three.TSL
    const places = instancedArray(5, 'vec3')
    const spread = Fn(() => void places.element(instanceIndex).assign(vec3(0.4, -0.2, 0.1).mul(float(instanceIndex))))
    renderer.compute(spread().compute(5))
    const colors = new Float32Array([0, 1, 2, 3, 4].flatMap((i) => paint(i).toArray()))
    const material = new three.SpriteNodeMaterial({
      positionNode: places.toAttribute(),
      colorNode: instancedBufferAttribute(new three.InstancedBufferAttribute(colors, 3)),
      scaleNode: float(0.6),
    })
    return Object.assign(new three.Sprite(material), { count: 5, frustumCulled: false })
  },
  bundled: ({ three, plane }) => new three.BundleGroup().add(Object.assign(plane(), { name: 'bundled' })),
  'wide line'({ three, paint }) {
    const geometry = new LineGeometry().setPositions([-1, 0, 0, 1, 0.5, 0])
    return new three.Mesh(
      geometry,
      new three.Line2NodeMaterial({ color: paint(0), linewidth: 14, alphaToCoverage: false }),
    )
  },
}

/** Returns a Map from each colour, as 0xRRGGBB, to the `{ kind, instance }` that has it. */
export function fillScene({ three, scene, renderer }, seed) {
  let state = seed
  const random = (from, to) => from + ((to - from) * (state = (state * 48_271) % 0x7fff_ffff)) / 0x7fff_ffff
  const owners = new Map()
  const holes = new three.DataTexture(new Uint8Array([255, 0, 0, 255].flatMap((alpha) => [255, 255, 255, alpha])), 2, 2)
  holes.needsUpdate = true
  const place = (object) => {
    object.position.set(random(-3, 3), random(-2.2, 2.2), random(-2, 1))
    object.rotation.set(random(-0.5, 0.5), random(-0.5, 0.5), random(0, 6))
    object.updateMatrix()
    return object
  }
  scene.clear()
  scene.background = new three.Color(0)
  if (!three.TSL) renderer.localClippingEnabled = true
  for (const [kind, make] of Object.entries({ ...KINDS, ...(three.TSL && NODE_KINDS) })) {
    const paint = (instance) => {
      const n = owners.size + 1
      const hex =
        ((60 + 40 * (n % 5)) << 16) | ((60 + 40 * (Math.floor(n / 5) % 5)) << 8) | (60 + 40 * Math.floor(n / 25))
      owners.set(hex, { kind, instance })
      return new three.Color(hex)
    }
    const basic = (options) => new three.MeshBasicMaterial({ color: paint(), ...options })
    const plane = (options, size = 1.5) => new three.Mesh(new three.PlaneGeometry(size, size), basic(options))
    const shader = (vertexShader) => {
      const uniforms = { color: { value: paint().convertLinearToSRGB() } }
      return new three.ShaderMaterial({ vertexShader, fragmentShader: FLAT, uniforms })
    }
    const noded = (nodes) =>
      new three.Mesh(new three.PlaneGeometry(1.5, 1.5), new three.MeshBasicNodeMaterial({ color: paint(), ...nodes }))
    const object = make({ three, renderer, holes, paint, place, basic, plane, shader, noded })
    object.name = kind
    scene.add(object.placed ? object : place(object))
  }
  return owners
}

/**
 * Some pixels of each colour in a picture, and of the background, with what a pick there must say. With `inside`, none
 * is on an edge, where a pixel with several samples shows more than one object.
 */
export function samplesOf(picture, owners, each, inside = false) {
  const colorAt = (i) => picture.at(i % picture.width, Math.floor(i / picture.width))
  const isInside = (i) =>
    [-1, 0, 1].every((down) => [-1, 0, 1].every((right) => colorAt(i + down * picture.width + right) === colorAt(i)))
  const pixels = Map.groupBy(
    [...Array(picture.width * picture.height).keys()].filter((i) => !inside || isInside(i)),
    colorAt,
  )
  return [...pixels].flatMap(([hex, all]) => {
    const owner = owners.get(hex)
    if (hex !== 0 && !owner) throw new Error(`no object has the colour ${hex.toString(16)}`)
    const count = owner ? each : 12 * each
    return Array.from({ length: count }, (_, n) => {
      const i = all[Math.floor(((n + 0.5) / count) * all.length)]
      const [x, y] = [(i % picture.width) + 0.5, Math.floor(i / picture.width) + 0.5]
      return { x: (2 * x) / picture.width - 1, y: 1 - (2 * y) / picture.height, ...owner }
    })
  })
}
