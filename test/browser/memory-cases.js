// Ways in which a game comes to hold GPU memory, each under the name that `memory` must list it by.
// Each adds to a game, and may return work for the frame after.

const named = (name, object) => Object.assign(object, { name })
const fresh = (name, texture, settings) => Object.assign(texture, { name, needsUpdate: true }, settings)
const canvasOf = (width, height) => {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  canvas.getContext('2d').fillRect(0, 0, width, height)
  return canvas
}

function show({ three, scene, box }, map) {
  scene.add(new three.Mesh(box.geometry, new three.MeshBasicMaterial({ map })))
}

function sample({ three, scene, box }, sampler, texture) {
  if (three.TSL) {
    const { cubeTexture, texture3D, texture: texture2D, vec3, vec4 } = three.TSL
    const nodes = {
      sampler3D: () => texture3D(texture, vec3(0.5)),
      sampler2DArray: () => texture2D(texture).depth(0),
      samplerCube: () => cubeTexture(texture),
    }
    const colorNode = three.TSL.Fn(() => vec4(nodes[sampler]()))()
    return void scene.add(new three.Mesh(box.geometry, new three.MeshBasicNodeMaterial({ colorNode })))
  }
  const fragmentShader = `uniform highp ${sampler} map; void main() { gl_FragColor = texture(map, vec3(0.5)); }`
  const material = new three.ShaderMaterial({ uniforms: { map: { value: texture } }, fragmentShader })
  scene.add(new three.Mesh(box.geometry, material))
}

function drawTo({ three, renderer, camera }, name, target) {
  for (const texture of target.textures ?? [target.texture].flat()) texture.name = name
  renderer.setRenderTarget(target)
  renderer.render(new three.Scene(), camera)
  renderer.setRenderTarget(null)
  return target
}

export const CASES = {
  'crowd (instances)'({ three, scene }) {
    const crowd = new three.InstancedMesh(new three.PlaneGeometry(), new three.MeshBasicMaterial(), 20_000)
    crowd.setColorAt(0, new three.Color())
    crowd.count = 1
    scene.add(named('crowd', crowd))
  },
  'terrain (geometry)'({ three, scene, unlit }) {
    const position = new three.BufferAttribute(new Float32Array(80_000), 4)
    for (let i = 0; i < 8; i++) {
      const geometry = new three.BufferGeometry().setAttribute('position', position).setIndex([i, i + 1, i + 2])
      scene.add(named('terrain', new three.Mesh(geometry, unlit)))
    }
  },
  'dropped arrays (geometry)'({ three, scene, unlit }) {
    const geometry = new three.SphereGeometry(0.1)
    geometry.computeBoundingSphere()
    for (const attribute of Object.values(geometry.attributes)) attribute.onUpload(() => (attribute.array = null))
    scene.add(named('dropped arrays', new three.Mesh(geometry, unlit)))
  },
  'interleaved (geometry)'({ three, scene, unlit }) {
    const data = new three.InterleavedBuffer(new Float32Array(6000), 6)
    const geometry = named('interleaved', new three.BufferGeometry())
    geometry.setAttribute('position', new three.InterleavedBufferAttribute(data, 3, 0))
    geometry.setAttribute('normal', new three.InterleavedBufferAttribute(data, 3, 3))
    scene.add(new three.Mesh(geometry, unlit))
  },
  'collider (geometry)'({ three, scene }) {
    const material = new three.MeshBasicMaterial({ visible: false })
    scene.add(named('collider', new three.Mesh(new three.SphereGeometry().toNonIndexed(), material)))
  },
  'cage (geometry)'({ three, scene }) {
    const material = new three.MeshBasicMaterial({ wireframe: true })
    scene.add(named('cage', new three.Mesh(new three.SphereGeometry(0.1, 8, 8), material)))
  },
  'in no scene (geometry)'({ three, renderer, camera, unlit }) {
    renderer.render(named('in no scene', new three.Mesh(new three.ConeGeometry(), unlit)), camera)
  },
  'linear (texture)'(game) {
    show(game, fresh('linear', new game.three.Texture(canvasOf(300, 200)), { minFilter: game.three.LinearFilter }))
  },
  'wrapped (texture)'(game) {
    const map = fresh('plain', new game.three.Texture(canvasOf(128, 128)))
    show(game, map)
    show(game, map.clone())
    show(game, fresh('wrapped', map.clone(), { wrapS: game.three.RepeatWrapping }))
  },
  async 'bitmap (texture)'(game) {
    const bitmap = await createImageBitmap(canvasOf(256, 64))
    show(game, fresh('bitmap', new game.three.Texture(bitmap), { onUpdate: () => bitmap.close() }))
  },
  'preloaded (texture)'({ three, renderer }) {
    renderer.initTexture(fresh('preloaded', new three.Texture(canvasOf(90, 90))))
  },
  'compressed (texture)'(game) {
    const mipmaps = [64, 32, 16, 8, 4, 2, 1].map((size) => ({
      width: size,
      height: size,
      data: new Uint8Array(Math.ceil(size / 4) ** 2 * 8),
    }))
    show(game, fresh('compressed', new game.three.CompressedTexture(mipmaps, 64, 64, game.three.RGB_S3TC_DXT1_Format)))
  },
  'volume (texture)'(game) {
    const volume = new game.three.Data3DTexture(new Uint8Array(32 ** 3), 32, 32, 32)
    const settings = { format: game.three.RedFormat, generateMipmaps: !game.device }
    sample(game, 'sampler3D', fresh('volume', volume, { ...settings, minFilter: game.three.LinearMipmapLinearFilter }))
  },
  'layers (texture)'(game) {
    const layers = new game.three.DataArrayTexture(new Float32Array(16 * 16 * 5 * 4), 16, 16, 5)
    sample(game, 'sampler2DArray', fresh('layers', layers, { type: game.three.FloatType }))
  },
  'sky (texture)'(game) {
    sample(game, 'samplerCube', fresh('sky', new game.three.CubeTexture(Array(6).fill(canvasOf(32, 32)))))
  },
  async 'film (texture)'(game) {
    const canvas = canvasOf(160, 90)
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() })
    const painting = setInterval(() => canvas.getContext('2d').fillRect(0, 0, 1, 1), 10)
    await video.play()
    clearInterval(painting)
    show(game, fresh('film', new game.three.VideoTexture(video)))
  },
  'face 25×1×2 (texture)'({ three, scene, unlit }) {
    const geometry = new three.PlaneGeometry(1, 1, 4, 4)
    geometry.morphAttributes.position = [geometry.attributes.position, geometry.attributes.position]
    scene.add(named('face', new three.Mesh(geometry, unlit)))
  },
  'hero 4×4 (texture)'({ three, scene, unlit }) {
    const geometry = new three.PlaneGeometry()
    for (const name of ['skinIndex', 'skinWeight'])
      geometry.setAttribute(
        name,
        new three.BufferAttribute(new Float32Array(16).fill(name === 'skinWeight' && 0.25), 4),
      )
    const hero = named('hero', new three.SkinnedMesh(geometry, unlit))
    hero.bind(new three.Skeleton([new three.Bone()]))
    scene.add(hero)
  },
  'batch (geometry)'({ three, scene, unlit }) {
    const batch = named('batch', new three.BatchedMesh(100, 3000, 6000, unlit))
    const id = batch.addGeometry(new three.BoxGeometry())
    batch.addInstance?.(id)
    scene.add(batch)
  },
  'tinted 16 B (uniform buffer)'({ three, scene, box }) {
    const fragmentShader = 'uniform Tint { vec4 tint; }; void main() { gl_FragColor = tint; }'
    const material = new three.ShaderMaterial({ fragmentShader })
    material.uniformsGroups = [new three.UniformsGroup().setName('Tint').add(new three.Uniform(new three.Vector4()))]
    const geometry = box.geometry.clone()
    scene.add(named('tinted', new three.Mesh(geometry, material)))
  },
  'msaa (target)'(game) {
    const { WebGLRenderTarget, DepthTexture, HalfFloatType } = game.three
    const options = { samples: 64, type: HalfFloatType, depthTexture: new DepthTexture(100, 50) }
    const target = drawTo(game, 'msaa', new WebGLRenderTarget(100, 50, options))
    return () => {
      target.setSize(120, 60)
      drawTo(game, 'msaa', target)
    }
  },
  'mipped (target)'(game) {
    const options = { generateMipmaps: true, minFilter: game.three.LinearMipmapLinearFilter, stencilBuffer: true }
    drawTo(game, 'mipped', new game.three.WebGLCubeRenderTarget(32, options))
  },
  'g-buffer (target)'(game) {
    const { WebGLMultipleRenderTargets: Old, WebGLRenderTarget } = game.three
    drawTo(game, 'g-buffer', Old ? new Old(64, 64, 3) : new WebGLRenderTarget(64, 64, { count: 3 }))
  },
  'lamp.shadow (target)'({ three, scene }) {
    const lamp = Object.assign(named('lamp', new three.PointLight()), { castShadow: true })
    lamp.shadow.mapSize.setScalar(32)
    scene.add(lamp)
  },
  'transmission (target)'({ three, scene, box }) {
    scene.add(new three.Mesh(box.geometry, new three.MeshPhysicalMaterial({ transmission: 1 })))
  },
  pmrem({ three, scene, box }) {
    scene.add(new three.Mesh(box.geometry, new three.MeshStandardMaterial()))
    scene.environment = fresh('', new three.Texture(canvasOf(64, 32)), {
      mapping: three.EquirectangularReflectionMapping,
    })
  },
  '3.0 kB (buffer)'({ gl }) {
    const [buffer, dropped] = [gl.createBuffer(), gl.createBuffer()]
    gl.bindBuffer(gl.ARRAY_BUFFER, dropped)
    gl.bufferData(gl.ARRAY_BUFFER, 999, gl.STATIC_DRAW)
    gl.deleteBuffer(dropped)
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer)
    gl.bufferData(gl.ARRAY_BUFFER, 50_000, gl.STATIC_DRAW)
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(1000), gl.STATIC_DRAW, 250)
  },
  '40×30 (texture)'({ gl, renderer }) {
    renderer.state.bindTexture(gl.TEXTURE_2D, gl.createTexture())
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 500, 500, 0, gl.RGBA, gl.UNSIGNED_BYTE, null)
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 40, 30, 0, gl.RGBA, gl.UNSIGNED_BYTE, null)
    gl.generateMipmap(gl.TEXTURE_2D)
  },
}

const SHARED = `crowd terrain interleaved cage linear wrapped bitmap preloaded volume layers sky film batch lamp`

/** The same for `WebGPURenderer`. */
export const NODE_CASES = {
  ...Object.fromEntries(Object.entries(CASES).filter(([name]) => SHARED.split(' ').includes(/^\w+/.exec(name)[0]))),
  'herd (instances)'({ three, scene, box, unlit }) {
    scene.add(named('herd', new three.InstancedMesh(box.geometry, unlit, 500)))
  },
  'msaa (target)'(game) {
    const target = drawTo(game, 'msaa', new game.three.RenderTarget(100, 50, { samples: 4 }))
    return () => {
      target.setSize(120, 60)
      drawTo(game, 'msaa', target)
    }
  },
  'g-buffer (target)'(game) {
    drawTo(game, 'g-buffer', new game.three.RenderTarget(64, 64, { count: 3 }))
  },
  'speeds (storage buffer)'(game) {
    const { Fn, instancedArray, instanceIndex } = game.three.TSL
    const [places, speeds] = [instancedArray(4000, 'vec4'), instancedArray(4000, 'vec4').setName('speeds')]
    const move = Fn(() => {
      places.element(instanceIndex).addAssign(speeds.element(instanceIndex))
    })().compute(4000)
    game.renderer.compute(move.setName('move'))
    game.sparks = named('sparks', new game.three.Sprite(new game.three.SpriteNodeMaterial()))
    game.sparks.material.positionNode = places.toAttribute().xyz
    game.scene.add(game.sparks)
  },
  'sparks (storage buffer)'() {},
  'palette (uniform buffer)'({ three, scene, box }) {
    const colors = three.TSL.uniformArray(Array.from({ length: 500 }, () => new three.Color()))
    const material = new three.MeshBasicNodeMaterial({ colorNode: colors.element(7) })
    scene.add(named('palette', new three.Mesh(box.geometry, material)))
  },
}
