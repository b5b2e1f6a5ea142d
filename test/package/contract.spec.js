// What a game's logic depends on, and so must not change when it ships with wirehud off. Each test runs on both builds.
import { expect, test } from '../browser/fixture.js'

for (const build of ['full', 'off']) {
  test.describe(`the ${build} build`, () => {
    test.beforeEach(async ({ page }) => {
      await page.goto(`/test/package/contract.html?${build}`)
      await page.waitForFunction(() => window.attach)
    })

    test('a renderer has one hud until that is disposed of', async ({ page }) => {
      const result = await page.evaluate(() => {
        const renderer = newRenderer()
        const first = attach(renderer)
        let ticks = 0
        first.clock.onTick(() => ticks++)
        attach(renderer, { tickRate: 10 }).clock.advance(0.1)
        const same = attach(renderer) === first
        const shared = attach(newRenderer()) === first
        first.dispose()
        const second = attach(renderer)
        first.dispose()
        return {
          ticks,
          same,
          shared,
          fresh: second !== first,
          count: second.clock.tickCount,
          kept: attach(renderer) === second,
        }
      })
      expect(result).toEqual({ ticks: 6, same: true, shared: false, fresh: true, count: 0, kept: true })
    })

    test('timers keep their rate and their order, and end with their owner', async ({ page }) => {
      const result = await page.evaluate(() => {
        const { clock } = attach(newRenderer())
        const { scheduler } = clock
        let fast = 0
        const order = []
        scheduler.scheduleEvery(0.005, () => fast++)
        scheduler.schedule(0.012, () => order.push('second'))
        const once = scheduler.schedule(0.011, () => order.push('first'))
        scheduler.schedule(0.1, () => order.push('cancelled')).cancel()
        scheduler.schedule(0.001, () => order.push('moved')).reschedule(0.5)
        const owner = { generation: 0, disposed: false }
        const owned = scheduler.scheduleEvery(0.1, () => order.push('owned'), owner)
        owner.disposed = true
        for (let i = 0; i < 60; i++) clock.advance(1 / 60)
        return { fast, order, active: [once.active, owned.active, scheduler.activeCount] }
      })
      expect(result).toEqual({ fast: 200, order: ['first', 'second', 'moved'], active: [false, false, 1] })
    })

    test('the clock caps a long gap, ignores a bad one, and obeys speed, pause and step', async ({ page }) => {
      const result = await page.evaluate(() => {
        const { clock } = attach(newRenderer(), { tickRate: 20 })
        const numbers = []
        const stopListening = clock.onTick((dt, tick) => numbers.push(tick))
        const ran = [10, NaN, Infinity, -1].map((seconds) => clock.advance(seconds))
        clock.setTimeScale(0.5)
        ran.push(clock.advance(0.25))
        clock.pause()
        ran.push(clock.advance(0.25))
        clock.step()
        stopListening()
        clock.step()
        return { ran, numbers, count: clock.tickCount, time: clock.time, interpolation: clock.interpolation }
      })
      expect(result).toEqual({
        ran: [5, 0, 0, 0, 2, 0],
        numbers: [0, 1, 2, 3, 4, 5, 6, 7],
        count: 9,
        time: expect.closeTo(0.45, 9),
        interpolation: expect.closeTo(0.5, 9),
      })
    })

    test('a variable is clamped, rounded and converted, and keeps its value when given a bad one', async ({ page }) => {
      const result = await page.evaluate(() => {
        const hud = attach(newRenderer())
        const valuesOf = (definition, inputs) => {
          const variable = hud.variable({ name: definition.type, ...definition })
          const values = [variable.value]
          for (const input of inputs) {
            variable.value = input
            values.push(variable.value)
          }
          return values
        }
        return [
          valuesOf({ type: 'number', default: 1, min: 0, max: 9 }, [99, -1, 2.5, NaN, 'many']),
          valuesOf({ type: 'integer', default: 1 }, [2.6]),
          valuesOf({ type: 'enum', default: 'low', values: ['low', 'high'] }, ['HIGH', 'ultra']),
          valuesOf({ type: 'color', default: 'red' }, ['#00f', 'reddish']),
          valuesOf({ type: 'boolean', default: false }, ['on']),
        ]
      })
      expect(result).toEqual([
        [1, 9, 0, 2.5, 2.5, 2.5],
        [1, 3],
        ['low', 'high', 'high'],
        [0xff0000, 0x0000ff, 0x0000ff],
        [false, true],
      ])
    })

    test('onChange hears only changes and cannot throw at the game, and a value outlasts its declaration', async ({
      page,
    }) => {
      const result = await page.evaluate(() => {
        const hud = attach(newRenderer())
        const heard = []
        const onChange = (value) => {
          heard.push(value)
          throw new Error('a bug in onChange')
        }
        const definition = { name: 'gravity', type: 'number', default: 9 }
        const gravity = hud.variable({ ...definition, onChange })
        for (const value of [9, 3, 3]) gravity.value = value
        const { reset } = gravity
        reset()
        gravity.value = 20
        gravity.dispose()
        return {
          heard,
          again: hud.variable(definition).value,
          narrower: hud.variable({ ...definition, max: 10 }).value,
        }
      })
      expect(result).toEqual({ heard: [3, 9, 20], again: 20, narrower: 9 })
    })

    test('mistakes with the clock and with variables are refused', async ({ page }) => {
      const messages = await page.evaluate(() => {
        const hud = attach(newRenderer())
        hud.clock.onTick(() => hud.clock.step())
        return [
          () => attach(newRenderer(), { tickRate: 0 }),
          () => hud.clock.onTick(),
          () => hud.clock.setTimeScale(-1),
          () => hud.clock.scheduler.scheduleEvery(0, () => {}),
          () => hud.clock.step(),
          () => hud.variable({ name: 'two words', type: 'number', default: 0 }),
          () => hud.variable({ name: 'size', type: 'number', default: 10, max: 9 }),
        ].map(refusal)
      })
      expect(messages).toEqual([
        'tickRate takes ticks a second, up to 1000, got 0',
        expect.stringContaining('clock.onTick takes a function'),
        expect.stringContaining('scale must be a finite number from 0 up'),
        expect.stringContaining('period must be a finite number above 0'),
        expect.stringContaining('from inside one of its own ticks'),
        expect.stringContaining('cannot name a variable'),
        expect.stringContaining('the default of size takes a number up to 9'),
      ])
    })

    test('useVariable clamps, converts and calls onChange', async ({ page }) => {
      await page.evaluate(async () => {
        showGame()
        await until(() => seen.hud && seen.frames > 2)
        await seen.hud.ready
        seen.setSize(99)
      })
      const state = () => page.evaluate(() => [seen.size, seen.tint, seen.changes])
      await expect.poll(state).toEqual([9, 0xff0000, [9]])
    })

    test("<Overlay> gives its renderer's hud, whose clock runs on R3F's frames and can pause them", async ({
      page,
    }) => {
      const result = await page.evaluate(async () => {
        showGame()
        await until(() => seen.hud && seen.frames > 2)
        await seen.hud.ready
        const { clock } = seen.hud
        let advances = 0
        const advance = clock.advance.bind(clock)
        clock.advance = (seconds) => {
          advances++
          return advance(seconds)
        }
        const start = { ...seen }
        await until(() => seen.seconds > start.seconds + 0.2)
        const advancesPerFrame = advances / (seen.frames - start.frames)
        clock.pause()
        const paused = { ...seen }
        for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame)
        return {
          same: attach(seen.renderer) === seen.hud,
          tickDuration: clock.tickDuration,
          ticked: clock.tickCount > 0,
          advancesPerFrame,
          inPause: [seen.seconds - paused.seconds, seen.frames - paused.frames],
        }
      })
      expect(result).toEqual({ same: true, tickDuration: 0.05, ticked: true, advancesPerFrame: 1, inPause: [0, 0] })
    })
  })
}
