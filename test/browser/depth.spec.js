import { BACKENDS, longOnNodes, NEWEST_BACKENDS, onEach, pipelinesOf } from './backends.js'
import { expect, test } from './fixture.js'

const WEBGL_CASES = [
  { pipeline: 'plain', orthographic: true, pixelRatio: 2, tag: '' },
  { pipeline: 'reversed depth', orthographic: true },
  { pipeline: 'half-float output', renderer: { antialias: true, stencil: true } },
]
const NODE_CASES = [
  { pipeline: 'log depth', orthographic: true, pixelRatio: 2 },
  { pipeline: 'straight to the canvas', renderer: { antialias: true, stencil: true } },
]
const casesOf = (setUp) => [
  ...pipelinesOf(setUp, 'addons composer')
    .filter(([pipeline]) => !/^(half-float|opaque|see-through) canvas$/.test(pipeline))
    .map(([pipeline, tag]) => ({ pipeline, tag })),
  ...(setUp.backend === 'webgl' ? WEBGL_CASES : NODE_CASES).filter(() => !setUp.release),
]

/** Firefox gives out the depth of a canvas only if that has a stencil too. */
const readable = (options, browserName) =>
  browserName === 'firefox' ? { ...options, renderer: { ...options.renderer, stencil: true } } : options

onEach(BACKENDS, (setUp) => {
  for (const { tag = ' @long', ...options } of casesOf(setUp)) {
    test(`the scene hides and dims a pen, and is not changed by it: ${JSON.stringify(options)}${tag}`, async ({
      run,
      browserName,
    }) => {
      const result = await run(
        async (given) => {
          const game = await createGame(given)
          game.box.rotation.set(0, 0, 0)
          await game.frame()
          const drawCalls = ({ render } = game.renderer.info) => render.drawCalls ?? render.calls
          const [before, counters] = [await game.frame(), drawCalls()]
          await attachTo(game, { overlays: '-stats' })
          const pen = (depth) => draw.pen({ depth, width: 3 })
          const lines = () => {
            // The box's front is at z = 0.5.
            pen('top').line(v(-2, 0.3, -1), v(2, 0.3, -1), 0xff0000)
            pen('hide').line(v(-2, 0.1, -1), v(2, 0.1, -1), 0x00ff00)
            pen('dim').line(v(-2, -0.1, -1), v(2, -0.1, -1), 0x0000ff)
            pen('hide').line(v(-0.4, -0.3, 0.5), v(0.4, -0.3, 0.5), 0xff00ff)
            pen('hide').line(v(0, 0.43, 0.45), v(0.1, 0.43, 0.45), 0xffff00)
          }
          const first = await game.frame(lines)
          const picture = await game.frame(lines)
          const middle = picture.width / 2
          const atBox = (rgb) => {
            const { top, bottom } = picture.find(rgb)
            const y = (top + bottom) >> 1
            return picture.at(middle, y) === rgb
              ? 'shown'
              : picture.at(middle, y) === before.at(middle, y)
                ? 'hidden'
                : 'dim'
          }
          const [{ top }, { bottom }] = [picture.find(0xff0000), picture.find(0xff00ff)]
          return {
            lines: [0xff0000, 0x00ff00, 0x0000ff, 0xff00ff].map(atBox),
            stray: picture.diff(before, (_, y) => y >= top - 2 && y <= bottom + 2).count,
            firstFrame: first.diff(picture).count,
            calls: drawCalls() - counters,
            error: game.gl?.getError() ?? 0,
          }
        },
        readable(options, browserName),
      )
      expect(result).toEqual({
        lines: ['shown', 'hidden', 'dim', 'shown'],
        stray: 0,
        firstFrame: 0,
        calls: 0,
        error: 0,
      })
    })
  }
})

test('depth is copied only while a pen needs it, outlives a HUD pass, and its absence is told', async ({
  run,
  browserName,
}) => {
  const result = await run(
    async ([given, without]) => {
      const game = await createGame(given)
      const { renderer, render } = game
      const flat = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(0.01, 0.01)))
      game.render = () => {
        renderer.autoClear = true
        render()
        renderer.autoClear = false
        renderer.clearDepth()
        renderer.render(flat, new THREE.OrthographicCamera())
      }
      const hud = attach(renderer, { overlays: '-stats' })
      const calls = countCalls(game.gl, /^(blitFramebuffer|getError|getFramebufferAttachmentParameter)$/)
      await game.ticks(2, () => draw.box(v(), 0.2))
      const unused = calls.total
      const inside = () => draw.pen({ depth: 'hide' }).box(v(), 0.2, 0x00ff00)
      const undo = hud.panel('p', inside, { on: true })
      await game.ticks(3)
      const warm = calls.total
      const hidden = (await game.frame()).find(0x00ff00).count
      const perFrame = calls.total - warm
      undo()
      hud.dispose()

      const bare = await createGame({ renderer: without })
      const bareHud = attach(bare.renderer, { overlays: '-stats' })
      await bare.ticks(3, inside)
      const picture = await bare.frame(inside)
      return {
        unused,
        hidden,
        perFrame,
        onTop: picture.find(0x00ff00).count > 0,
        told: picture.find(0xffc24d).count > 1000 && bareHud.notices[0].text,
      }
    },
    [readable({}, browserName), browserName === 'firefox' ? { stencil: false } : { depth: false }],
  )
  expect(result).toEqual({
    unused: 0,
    hidden: 0,
    perFrame: 1,
    onTop: true,
    told: expect.stringMatching(/a depth buffer.*stencil: true/),
  })
})

onEach(NEWEST_BACKENDS, ({ backend }) => {
  for (const orthographic of [false, true]) {
    test(`dashes have their length, and a fill is translucent and cut at the near plane (orthographic: ${orthographic})${longOnNodes(backend)}`, async ({
      run,
    }) => {
      const result = await run(async (ortho) => {
        const game = await createGame({ orthographic: ortho })
        game.scene.clear()
        game.scene.background.set(0)
        await attachTo(game, { overlays: '-stats' })
        const picture = await game.frame(() => {
          draw.pen({ dash: 10 }).line(v(-2, 1), v(2, 1), 0x00ff00)
          draw.filledTriangle(v(-1, -1, 0), v(1, -1, 0), v(0, -2, 12), 0xff0000)
        })
        const { top } = picture.find(0x00ff00)
        const row = Array.from({ length: 320 }, (_, x) => Number(picture.at(x, top) > 0x008000)).join('')
        const red = picture.where((x, y) => picture.at(x, y) >> 16 > 0)
        return {
          runs: [
            ...new Set(
              row
                .match(/1+|0+/g)
                .slice(2, -2)
                .map(({ length }) => length),
            ),
          ],
          color: picture.at(160, red.top + 5),
          red,
        }
      }, orthographic)
      expect(result).toMatchObject({
        runs: [10],
        color: 77 << 16,
        red: orthographic ? { top: 160, bottom: 179 } : { top: 163, bottom: 239 },
      })
    })
  }
})

test("the scene's overlays count what is there, and bvh leaves the geometry as it was", async ({ run }) => {
  const result = await run(async () => {
    const { MeshBVH } = await loadBvh()
    const game = await createGame({ width: 640, height: 480 })
    const knot = new THREE.Mesh(new THREE.TorusKnotGeometry())
    const map = Object.assign(new THREE.OrthographicCamera(), { name: 'map' })
    game.box.geometry.boundsTree = new MeshBVH(game.box.geometry)
    game.scene.add(knot, new THREE.RectAreaLight(), new THREE.Bone().add(new THREE.Bone().translateY(1)))
    const target = new THREE.WebGLRenderTarget(8, 8)
    const minimap = () => {
      game.renderer.setRenderTarget(target)
      game.renderer.render(game.scene, map)
      game.renderer.setRenderTarget(null)
    }
    const geometry = () =>
      JSON.stringify([knot.geometry.index.array, knot.geometry.boundingBox, 'boundsTree' in knot.geometry])
    const before = geometry()
    const hud = attach(game.renderer, { flags: '?golden&overlays=none,lights,cameras,skeletons,bvh' })
    game.loop(minimap)
    await hud.ready
    await hud.click('level', 0)
    return [
      geometry() === before,
      ...['lights', 'cameras', 'skeletons', 'bvh'].map((name) => hud.read(name).join(' | ')),
    ]
  })
  expect(result).toEqual([
    true,
    'lights 3 | directional, shadows 2 | ambient 0.50 | rectarea 1',
    'cameras 2 | main (this view) 50°, 0.10 to 100 | map ortho, 0.10 to 2,000',
    'skeletons | skeletons 1 | bones 2 | names off',
    "bvh | level 0 | meshes with the game's tree 1 | with one built here 2 | boxes 8",
  ])
})
