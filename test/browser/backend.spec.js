// What every RendererBackend must do, checked against pixels and counted calls.
import { expect, test } from './fixture.js'

test.beforeEach(({ run }) =>
  run(async () => {
    const { WebGLBackend } = await import('/overlay-gl/backends/webgl/webgl-backend.ts')
    window.createObserved = async (options) => {
      const game = await createGame(options)
      const backend = new WebGLBackend(game.renderer)
      const heard = []
      const listener = (name) => () => {
        if (name === 'wantsRender') return true
        if (name !== 'stalled') heard.push(name)
      }
      const observer = backend.observe(new Proxy({}, { get: (_, name) => listener(name) }))
      return { game, backend, observer, heard }
    }
  }),
)

test('render calls are reported in pairs, also when the game throws, and the counts are the draw calls made', async ({
  run,
}) => {
  const result = await run(async () => {
    const { game, observer, heard } = await createObserved()
    const calls = countCalls(game.gl, /^draw(Arrays|Elements)/)
    await game.ticks(2)
    const counts = [observer.counts.calls, calls.total]
    heard.length = 0
    game.box.onBeforeRender = () => {
      throw new Error('planted')
    }
    const thrown = await game.tick().catch(({ message }) => message)
    return { counts, heard, thrown }
  })
  expect(result).toEqual({
    counts: [6, 6],
    heard: ['renderStarted', 'shadowsStarted', 'shadowsEnded', 'renderEnded'],
    thrown: 'planted',
  })
})

test('draw hooks replace a material or skip a draw, each until its own undo', async ({ run }) => {
  const result = await run(async () => {
    const { game, backend } = await createObserved()
    const { renderer, box, camera } = game
    const [bare, bareMethod] = [await game.frame(), renderer.renderBufferDirect]
    const green = new THREE.MeshBasicMaterial({ color: 0x00ff00 })
    const isBox = (call) => call.object === box && call.camera === camera
    const seen = new Set()
    const undoGreen = backend.onDraw((call) => (isBox(call) ? green : undefined))
    const undoSeen = backend.onDraw((call) => {
      if (isBox(call)) seen.add(call.material)
    })
    const greenPixels = (await game.frame()).find(0x00ff00).count
    undoGreen()
    const withListener = (await game.frame()).diff(bare).count
    const undoSkip = backend.onDraw((call) => (isBox(call) ? 'skip' : undefined))
    const middle = (await game.frame()).at(160, 120)
    undoSkip()
    undoSeen()
    return {
      green: greenPixels > 1000,
      seen: [...seen].map((material) => material.type),
      withListener,
      middle,
      unwrapped: renderer.renderBufferDirect === bareMethod,
    }
  })
  expect(result).toEqual({
    green: true,
    seen: ['MeshBasicMaterial', 'MeshLambertMaterial'],
    withListener: 0,
    middle: 0x203040,
    unwrapped: true,
  })
})

test('reports and subscriptions go on after a lost context, and dispose ends them', async ({ run }) => {
  const result = await run(async () => {
    const { game, backend, observer, heard } = await createObserved()
    const sampled = new Set()
    backend.onSample((texture) => sampled.add(texture))
    const after = async (method, type) => {
      const happened = new Promise((resolve) => backend.canvas.addEventListener(type, resolve))
      game.renderer[method]()
      await happened
      await nextFrame()
      return backend.status
    }
    const statuses = [
      await after('forceContextLoss', 'webglcontextlost'),
      await after('forceContextRestore', 'webglcontextrestored'),
    ]
    await game.tick()
    const calls = observer.counts.calls
    observer.dispose()
    await game.tick()
    return { statuses, heard, calls, map: sampled.has(game.box.material.map) }
  })
  expect(result).toEqual({
    statuses: ['lost', 'ready'],
    heard: ['contextLost', 'contextRestored', 'renderStarted', 'shadowsStarted', 'shadowsEnded', 'renderEnded'],
    calls: 3,
    map: true,
  })
})
