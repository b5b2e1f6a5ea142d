// What the tests of view modes and solo share.
export { Text } from 'troika-three-text'
export { default as fontUrl } from '@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf?url'

export const MODES = ['wireframe', 'unlit', 'normals', 'uv', 'overdraw', 'draws']
export const BACKGROUND = 0x16191f

/** Attaches to a game, and starts its loop. `shot(line)` runs a line, and gives the picture with no overlay. */
export async function start(game, options) {
  const hud = await attachLoaded(game.renderer, { overlays: '-stats', ...options })
  game.loop()
  await hud.ready
  const shot = async (line = 'wait 1') => {
    const { ok, text } = await hud.run(line)
    if (!ok) throw new Error(`${line}: ${text}`)
    return pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))
  }
  const end = () => {
    game.renderer.setAnimationLoop(null)
    hud.dispose()
    game.renderer.dispose()
    game.renderer.forceContextLoss()
    game.renderer.domElement.remove()
  }
  return { hud, shot, end }
}

/** The colour that the panel's legend gives for a number of surfaces. */
export function legendOf(hud) {
  const steps = hud.read('viewmode').flatMap((row) => {
    const [, from, hex] = /^(\d+)\+? #(\w{6})$/.exec(row) ?? []
    return from ? [[Number(from), parseInt(hex, 16)]] : []
  })
  return (count) => steps.findLast(([from]) => from <= count)[1]
}

export function addPlane({ three, scene }, material, x = 0, y = 0, z = 0, size = 1) {
  const made = material.isMaterial ? material : new three.MeshBasicMaterial(material)
  const mesh = new three.Mesh(new three.PlaneGeometry(size, size), made)
  mesh.position.set(x, y, z)
  scene.add(mesh)
  return mesh
}

/** The colour of a picture at a point of the world. */
export function colorAt(picture, { camera, three }, x, y, z = 0) {
  const at = new three.Vector3(x, y, z).project(camera)
  return picture.at(Math.floor(((at.x + 1) / 2) * picture.width), Math.floor(((1 - at.y) / 2) * picture.height))
}

export const channels = (rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]
export const near = (a, b, slack = 1) => channels(a).every((value, i) => Math.abs(value - channels(b)[i]) <= slack)

/** Counts the context's objects that are alive, from now on. */
export function countLive(gl) {
  const live = new Set()
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray']) {
    const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)]
    gl[`create${kind}`] = () => {
      const made = create()
      live.add(made)
      return made
    }
    gl[`delete${kind}`] = (made) => {
      live.delete(made)
      remove(made)
    }
  }
  return live
}

/** Fills a WebGPURenderer's scene with a grid of objects that move or cut themselves. The nth is 0x4080c0 + n * 0x080000. */
export function addNodeKinds({ three, scene, renderer }) {
  const { Discard, Fn, instancedArray, instanceIndex, uv, vec2, vec3, vec4, materialColor, positionLocal } = three.TSL
  const holes = new three.DataTexture(new Uint8Array([255, 0, 0, 255].flatMap((alpha) => [255, 255, 255, alpha])), 2, 2)
  holes.needsUpdate = true
  const square = () => new three.PlaneGeometry()
  const plane = (color, options) => new three.Mesh(square(), new three.MeshBasicNodeMaterial({ color, ...options }))
  const shifted = new three.Matrix4().makeTranslation(0.4, 0.3, 0)
  const makers = {
    'alpha test': (color) => plane(color, { map: holes, alphaTest: 0.5 }),
    'blended holes': (color) =>
      plane(color, { map: holes, transparent: true, depthWrite: false, side: three.DoubleSide }),
    mask: (color) => plane(color, { maskNode: uv().x.greaterThan(uv().y) }),
    'own fragment shader': (color) =>
      plane(color, {
        fragmentNode: Fn(() => {
          Discard(uv().distance(vec2(0.5)).greaterThan(0.45))
          return vec4(materialColor.rgb, 1)
        })(),
      }),
    'position node': (color) => plane(color, { positionNode: positionLocal.mul(vec3(1.4, 0.5, 1)) }),
    particles(color) {
      const places = instancedArray(4, 'vec4')
      renderer.compute(
        Fn(() => void places.element(instanceIndex).assign(vec4(instanceIndex.toFloat().mul(0.25).sub(0.4))))().compute(
          4,
        ),
      )
      const material = new three.SpriteNodeMaterial({
        color,
        positionNode: places.toAttribute().xyz,
        scaleNode: vec2(0.3),
      })
      return Object.assign(new three.Sprite(material), { count: 4 })
    },
    instanced(color) {
      const mesh = new three.InstancedMesh(square(), new three.MeshBasicMaterial({ color }), 2)
      mesh.setMatrixAt(1, shifted)
      return mesh
    },
    batched(color) {
      const mesh = new three.BatchedMesh(2, 9, 9, new three.MeshBasicMaterial({ color }))
      mesh.setMatrixAt(mesh.addInstance(mesh.addGeometry(square())), shifted)
      return mesh
    },
    skinned(color) {
      const geometry = square()
      const perVertex = (values) => values.flatMap((value) => [value, 0, 0, 0])
      geometry.setAttribute('skinIndex', new three.Uint16BufferAttribute(perVertex([0, 1, 0, 1]), 4))
      geometry.setAttribute('skinWeight', new three.Float32BufferAttribute(perVertex([1, 1, 1, 1]), 4))
      const bones = [new three.Bone(), new three.Bone()]
      const mesh = new three.SkinnedMesh(geometry, new three.MeshBasicMaterial({ color })).add(...bones)
      mesh.bind(new three.Skeleton(bones))
      bones[1].position.set(0.3, 0.4, 0)
      return mesh
    },
    morphed(color) {
      const mesh = plane(color)
      mesh.geometry.morphAttributes.position = [square().translate(-0.5, 0, 0).attributes.position]
      return Object.assign(mesh, { morphTargetInfluences: [0.8] })
    },
    bundle: (color) => new three.BundleGroup().add(plane(color)),
    stencilled(color) {
      const stencil = { stencilWrite: true, stencilRef: 7 }
      const mask = plane(0, { ...stencil, stencilZPass: three.ReplaceStencilOp, colorWrite: false, depthWrite: false })
      return Object.assign(plane(color, { ...stencil, stencilFunc: three.EqualStencilFunc }), { renderOrder: 2 }).add(
        mask.translateX(0.4),
      )
    },
  }
  scene.clear().background = new three.Color(0)
  const kinds = Object.entries(makers).map(([name, make], i) => {
    const object = make(0x4080c0 + i * 0x080000)
    object.position.set((i % 4) * 2 - 3.01, Math.floor(i / 4) * 2 - 2.01, 0)
    scene.add(object)
    return [name, object]
  })
  return Object.fromEntries(kinds)
}

/** A camera that sees the origin from the side. */
function sideCamera({ camera }) {
  const side = camera.clone()
  side.position.set(3, 1, 5)
  side.lookAt(0, 0, 0)
  side.updateMatrixWorld()
  return side
}

/** Ways in which a game on WebGPURenderer places its views on a canvas of 80 by 60. */
export const NODE_VIEWS = {
  'a split screen with an inset'(game) {
    const { renderer, scene, camera } = game
    const side = sideCamera(game)
    const views = [
      [camera, 0, 0, 40, 60],
      [side, 40, 0, 40, 60],
      [side, 10, 5, 24, 20],
    ]
    renderer.setScissorTest(true)
    game.render = () => {
      for (const [through, ...box] of views) {
        renderer.setViewport(...box)
        renderer.setScissor(...box)
        renderer.render(scene, through)
      }
    }
  },
  'an ArrayCamera'(game) {
    const { three, renderer, scene, camera } = game
    const cameras = [camera, sideCamera(game)]
    cameras.forEach((each, i) => (each.viewport = new three.Vector4(i * 40, i * 20, 40, 40)))
    camera.updateMatrixWorld()
    const both = new three.ArrayCamera(cameras)
    game.render = () => renderer.render(scene, both)
  },
  'a minimap on a quad'(game) {
    const { three, renderer, scene, camera } = game
    const side = sideCamera(game)
    const target = new three.RenderTarget(48, 40, { minFilter: three.NearestFilter, magFilter: three.NearestFilter })
    const colorNode = three.TSL.texture(target.texture)
    const quad = new three.Mesh(
      new three.PlaneGeometry(24, 20),
      new three.MeshBasicNodeMaterial({ colorNode, depthTest: false }),
    )
    // This renderer counts a target's rows from the top.
    quad.geometry.attributes.uv.set([0, 0, 1, 0, 0, 1, 1, 1])
    const flat = new three.Scene().add(quad.translateX(64).translateY(45))
    const flatCamera = new three.OrthographicCamera(0, 80, 60, 0, -1, 1)
    game.render = () => {
      renderer.setRenderTarget(target)
      renderer.render(scene, side)
      renderer.setRenderTarget(null)
      renderer.render(scene, camera)
      renderer.autoClear = false
      renderer.render(flat, flatCamera)
      renderer.autoClear = true
    }
  },
  'a mirror'({ three, scene }) {
    const reflection = three.TSL.reflector()
    const glass = new three.Mesh(
      new three.PlaneGeometry(9, 6),
      new three.MeshBasicNodeMaterial({ colorNode: reflection.mul(0.5) }),
    )
    scene.add(glass.translateZ(-2).add(reflection.target))
  },
}
