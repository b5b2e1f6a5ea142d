// TSL's time and compute passes follow pause, step and speed. The judges are pixels, and what a shader's node is told.
import { NODE_BACKENDS, onEach } from './backends.js'
import { expect, test } from './fixture.js'

const TICK = expect.closeTo(1 / 60, 9)

test.beforeEach(({ run }) =>
  run(() => {
    /** The box changes colour with the time. `game.seen` has the time and the delta of each frame. */
    window.createTimedGame = async (options) => {
      const game = await createGame({ width: 64, height: 48, ...options })
      const { time, uniform, vec3 } = game.three.TSL
      const one = uniform(1).onRenderUpdate((frame) => void game.seen.push([frame.time, frame.deltaTime]))
      game.seen = []
      game.box.material = new game.three.MeshBasicNodeMaterial({ colorNode: vec3(time.mul(3).fract(), 0, one) })
      game.box.castShadow = false
      game.renderer.shadowMap.enabled = false
      return game
    }
    window.boxColor = async (hud) => pictureOf(await createImageBitmap(await hud.capture({ only: 'game' }))).at(32, 24)
  }),
)

onEach(NODE_BACKENDS, () => {
  test('on the clock, shader time holds, steps and scales, and a pause names a compute pass that goes on', async ({
    run,
  }) => {
    const result = await run(async () => {
      const game = await createTimedGame()
      const { deltaTime, Fn, instancedArray, instanceIndex } = game.three.TSL
      const adding = (amount) => {
        const sums = instancedArray(4, 'float')
        return [Fn(() => void sums.element(instanceIndex).addAssign(amount))().compute(4), sums]
      }
      // On r180's fallback, equal shaders would share their buffers.
      const [[byDelta], [inTicks, sums], [fixed]] = [deltaTime.mul(2), deltaTime, 1].map(adding)
      const sum = async () => new Float32Array(await game.renderer.getArrayBufferAsync(sums.value))[0]
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      const passes = [byDelta]
      hud.clock.onTick(() => hud.clock.paused && game.renderer.compute(inTicks))
      game.loop(() => {
        hud.clock.advance(1 / 60)
        for (const pass of passes) game.renderer.compute(pass)
      })
      const passing = async (line = 'wait 3') => {
        await hud.run('wait 2')
        const [[time], startMs] = [game.seen.at(-1), performance.now()]
        await hud.run(line)
        return { seconds: game.seen.at(-1)[0] - time, real: (performance.now() - startMs) / 1000 }
      }
      await hud.run('wait 2')
      hud.clock.pause()
      const ownPause = (await passing()).seconds > 0
      const calm = (await hud.run('resume; pause')).text
      const color = await boxColor(hud)
      const held = [(await passing()).seconds, (await boxColor(hud)) === color]
      game.seen.length = 0
      const stepped = (await passing('step 6; wait 2')).seconds
      const deltas = game.seen.map(([, delta]) => delta).filter(Boolean)
      const [changed, summed] = [(await boxColor(hud)) !== color, await sum()]
      await hud.run('speed 0.01; resume')
      const slow = await passing()
      passes.push(fixed.setName('drift'))
      const moving = (await hud.run('speed 1; pause')).text
      return { ownPause, calm, held, stepped, deltas, changed, summed, slow: slow.seconds / slow.real, moving }
    })
    expect(result).toEqual({
      ownPause: true,
      calm: expect.stringMatching(/paused at tick \d+$/),
      held: [0, true],
      stepped: expect.closeTo(0.1, 9),
      deltas: [TICK],
      changed: true,
      summed: expect.closeTo(0.1, 4),
      slow: expect.closeTo(0.01, 1),
      moving: expect.stringMatching(/this still moves: compute pass drift\. Move that into hud\.clock\.onTick\.$/),
    })
    expect(result.slow).toBeGreaterThan(0)
  })
})

onEach([NODE_BACKENDS[0], NODE_BACKENDS[3]], () => {
  test("under the page's time each step is one tick, and a scrubbed frame has its own time @long", async ({ run }) => {
    const result = await run(async () => {
      const game = await createTimedGame({ pipeline: 'plain' })
      const { Fn, instancedArray, instanceIndex } = game.three.TSL
      const sums = instancedArray(4, 'float')
      const count = Fn(() => void sums.element(instanceIndex).addAssign(1))().compute(4)
      const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
      const deltas = []
      game.renderer.setAnimationLoop(() => {
        game.renderer.compute(count)
        game.render()
        deltas.push(game.seen.at(-1)[1])
      })
      await hud.run('wait 2; pause; edit')
      deltas.length = 0
      const colors = []
      for (let i = 0; i < 3; i++) colors.push(await hud.run('step').then(() => boxColor(hud)))
      const notices = () => hud.notices.map(({ text }) => text).filter((text) => /compute|frame/.test(text))
      await hud.run('seek 1')
      const past = [await boxColor(hud), notices()]
      await hud.run('seek')
      return { deltas, colors, past, present: [await boxColor(hud), notices()] }
    })
    const { colors } = result
    expect(new Set(colors).size).toBe(3)
    expect(result).toEqual({
      deltas: [TICK, TICK, TICK],
      colors,
      past: [colors[0], [expect.stringContaining('compute passes write is not recorded')]],
      present: [colors[2], []],
    })
  })

  test('a game that has stopped drawing keeps its shader time and its random numbers through an edit @long', async ({
    run,
  }) => {
    const results = await run(async () => {
      const results = []
      // One frame is recorded, and the last of a steady loop is not.
      for (const frames of [1, 10]) {
        const game = await createTimedGame()
        const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
        await game.ticks(frames - 1)
        const own = await game.frame()
        for (let i = 0; i < 6; i++) await nextFrame()
        const numbers = []
        let taken = 0
        Math.random = () => ++taken / 1e6
        game.box.onBeforeRender = () => numbers.push(Math.random())
        game.scene.background.set(0xffffff)
        await hud.run('echo')
        const shown = await captured(hud)
        results.push([shown.at(32, 24) === own.at(32, 24), shown.at(63, 0), numbers.length > 0, taken])
        hud.dispose()
      }
      return results
    })
    expect(results).toEqual(Array(2).fill([true, 0xffffff, true, 0]))
  })
})
