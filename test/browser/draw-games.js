// Scenes and judges for the tests of draws and pixel.

/** A bundle's calls count each time that it runs. An indirect call has no counts. */
function logWebGPUDraws({ device }, add) {
  const after = (owner, method, listener) => {
    const original = owner[method]
    owner[method] = function (...args) {
      const result = original.apply(this, args)
      listener(this, args, result)
      return result
    }
  }
  after(device, 'createRenderPipeline', (_, [{ primitive, label }], pipeline) => {
    pipeline.solid = (primitive?.topology ?? 'triangle-list') === 'triangle-list'
    pipeline.ofMaterial = label?.startsWith('renderPipeline')
  })
  for (const { prototype } of [GPURenderPassEncoder, GPURenderBundleEncoder]) {
    const note = (encoder, counts) => {
      if (encoder instanceof GPURenderBundleEncoder) encoder.calls = [...(encoder.calls ?? []), counts]
      else if (encoder.pipeline.ofMaterial) add(counts)
    }
    after(prototype, 'setPipeline', (encoder, [pipeline]) => (encoder.pipeline = pipeline))
    for (const method of ['draw', 'drawIndexed']) {
      after(prototype, method, (encoder, [count, n]) =>
        note(encoder, [encoder.pipeline.solid ? (count * n) / 3 : 0, n]),
      )
      after(prototype, `${method}Indirect`, (encoder) => note(encoder, [null, null]))
    }
  }
  after(GPURenderBundleEncoder.prototype, 'finish', (encoder, _, bundle) => (bundle.calls = encoder.calls ?? []))
  after(GPURenderPassEncoder.prototype, 'executeBundles', (_, [bundles]) =>
    bundles.flatMap(({ calls }) => calls).forEach(add),
  )
}

/** Notes the triangles and instances of each draw call that three makes. It must come before the overlay. */
export function logDraws(game) {
  const { gl, renderer } = game
  const log = []
  if (!gl) {
    logWebGPUDraws(game, (counts) => log.push(counts))
    return log
  }
  let inside = 0
  const [drawer, name] = renderer.backend ? [renderer.backend, 'draw'] : [renderer, 'renderBufferDirect']
  const draw = drawer[name]
  drawer[name] = (...args) => {
    inside++
    draw.apply(drawer, args)
    inside--
  }
  const note = (owner, method, read) => {
    const original = owner[method].bind(owner)
    owner[method] = (...args) => {
      const [vertices, instances] = read(...args)
      if (inside) log.push([args[0] === gl.TRIANGLES ? vertices / 3 : 0, instances])
      original(...args)
    }
  }
  const sum = (counts, n) => [counts.slice(0, n).reduce((a, b) => a + b, 0), n]
  note(gl, 'drawArrays', (_, first, count) => [count, 1])
  note(gl, 'drawElements', (_, count) => [count, 1])
  note(gl, 'drawArraysInstanced', (_, first, count, n) => [count * n, n])
  note(gl, 'drawElementsInstanced', (_, count, type, offset, n) => [count * n, n])
  const multiDraw = gl.getExtension('WEBGL_multi_draw')
  if (multiDraw) note(multiDraw, 'multiDrawElementsWEBGL', (_, counts, a, type, starts, b, n) => sum(counts, n))
  return log
}

/** One of each kind of draw call, and of each that three begins and drops. */
export function addEveryKind({ three, scene }) {
  const paint = (options) => new three.MeshBasicMaterial(options)
  const cube = () => new three.BoxGeometry(0.3, 0.3, 0.3)
  const ranged = (start, count) => Object.assign(cube(), { drawRange: { start, count } })
  const batch = new three.BatchedMesh(4, 500, 500, paint())
  for (let i = 0; i < 3; i++) {
    const id = batch.addGeometry(cube())
    batch.setMatrixAt(batch.addInstance?.(id) ?? id, new three.Matrix4().makeTranslation(0, i / 2, 0))
  }
  const copies = Object.assign(new three.InstancedBufferGeometry().copy(cube()), { instanceCount: 4 })
  const kinds = {
    range: new three.Mesh(ranged(6, 12), paint()),
    'range past the end': new three.Mesh(ranged(90, 12), paint()),
    groups: new three.Mesh(cube(), [paint(), paint({ visible: false }), paint()]),
    instanced: new three.InstancedMesh(cube(), paint(), 7),
    'no instances': Object.assign(new three.InstancedMesh(cube(), paint(), 7), { count: 0, frustumCulled: false }),
    copies: new three.Mesh(copies, paint()),
    batch,
    glass: new three.Mesh(cube(), paint({ transparent: true, opacity: 0.5, side: three.DoubleSide })),
    wire: new three.Mesh(cube(), paint({ wireframe: true })),
    line: new three.Line(cube(), new three.LineBasicMaterial()),
    points: new three.Points(cube(), new three.PointsMaterial({ size: 0.1 })),
    sprite: new three.Sprite(),
  }
  Object.entries(kinds).forEach(([name, object], i) => {
    object.position.set(i / 2 - 3, 1.5, 0)
    scene.add(Object.assign(object, { name, castShadow: name !== 'sprite' }))
  })
}

/** Three squares over the middle of the picture, drawn in this order: red, then half-clear blue, then a hidden green. */
export function addLayers({ three, scene, box }) {
  box.visible = false
  const layers = [
    ['red', 1, { color: 0xff0000 }],
    ['blue', 2, { color: 0x0000ff, transparent: true, opacity: 0.5 }],
    ['green', 0, { color: 0x00ff00, transparent: true }],
  ].map(([name, z, options], renderOrder) => {
    const square = new three.Mesh(new three.PlaneGeometry(1, 1), new three.MeshBasicMaterial(options))
    return Object.assign(square.translateZ(z), { name, renderOrder: renderOrder + 1 })
  })
  scene.add(...layers)
  return layers
}

/** For a WebGPURenderer: those squares in a render bundle, an indirect draw call, and a square with a slow shader. */
export function addBundleAndMist(game) {
  const { three, scene, backend } = game
  const { Fn, Loop, uv, vec4 } = three.TSL
  scene.add(new three.BundleGroup().add(...addLayers(game)))
  const colorNode = Fn(() => {
    const value = uv().x.toVar()
    Loop(1500, () => void value.assign(value.mul(3.1).sin().add(uv().y)))
    return vec4(value.fract())
  })()
  const mist = new three.Mesh(new three.PlaneGeometry(2, 2), new three.MeshBasicNodeMaterial({ colorNode }))
  const chosen = new three.Mesh(new three.PlaneGeometry(), new three.MeshBasicMaterial())
  if (backend === 'webgpu')
    chosen.geometry.setIndirect(new three.IndirectStorageBufferAttribute(new Uint32Array([3, 1, 0, 0, 0]), 5))
  scene.add(Object.assign(mist.translateX(-2.5), { name: 'mist' }), chosen.translateX(2.5))
}

export async function must(hud, line) {
  const reply = await hud.run(line)
  if (!reply.ok) throw new Error(`${line}: ${reply.text}`)
  return reply
}

export const gameOnly = async (hud) => pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))

export const hex = (rgb) => `#${rgb.toString(16).padStart(6, '0')}`

/** Attaches an overlay that can pause the page, and starts the game's loop. */
export async function start(game, work) {
  const hud = attach(game.renderer, { pageTime: true, overlays: '-stats' })
  if (game.composer) hud.composer(game.composer)
  game.loop(work)
  await hud.ready
  return hud
}
