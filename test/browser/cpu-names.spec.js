import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

const countsOf = (page) => page.evaluate(() => [state.frames, state.steps])

for (const [way, query] of [
  ['injected', '?busy'],
  ['with <Overlay>', '?busy&overlay'],
]) {
  test(`each useFrame shows by its component, live and in a step: ${way} @timed${longUnless(way, 'injected')}`, async ({
    hud,
    page,
    problems,
  }) => {
    await hud.open(`/test/games/${query}`, { golden: false, hold: false })
    await hud.run('resume; overlay split; wait 20')
    const check = async () => {
      const { data, text } = await hud.run('frame')
      const part = (name) => data.split.find((each) => each.name === name)
      expect(data.split.map(({ name, within }) => `${within} ${name}`)).toEqual(
        expect.arrayContaining([
          'null useFrame',
          'useFrame Radar',
          'useFrame Drone',
          'useFrame unnamed in Drone',
          'null steering',
        ]),
      )
      expect(part('Radar').meanMs).toBeGreaterThanOrEqual(6)
      for (const name of ['Drone', 'steering']) expect(part(name).meanMs).toBeGreaterThanOrEqual(3)
      expect(part('Drone').meanMs).toBeLessThan(part('Radar').meanMs)
      const parts = ['Radar', 'Drone', 'unnamed in Drone'].map((name) => part(name).meanMs)
      expect(part('useFrame').meanMs).toBeCloseTo(parts[0] + parts[1] + parts[2], 5)
      expect(text).toMatch(/slowest useFrame.*\nRadar /)
    }
    await check()
    expect((await hud.read('split')).join('\n')).toMatch(/Radar \d/)

    // A callback that throws leaves every other as it was, also at another speed.
    await hud.run('speed 0.5')
    await page.evaluate(() => (state.throws = true))
    await expect.poll(() => problems.length).toBeGreaterThan(0)
    await page.evaluate(() => (state.throws = false))
    await hud.run('speed 1; wait 2; pause')
    expect(new Set(problems.splice(0))).toEqual(new Set(['the radar broke']))
    hud.takeErrors()
    const [frames, steps] = await countsOf(page)
    await hud.run('overlay split off; step 3; wait 2')
    expect(await countsOf(page)).toEqual([frames + 3, steps + 9])
  })
}

for (const way of ['injected', 'attached']) {
  test(`a hitch names the function and the file of a frame, a timer and a click: ${way} @timed${longUnless(way, 'attached')}`, async ({
    hud,
    page,
    browserName,
  }) => {
    test.skip(browserName !== 'chromium', 'only Chromium reports the scripts of a long frame')
    if (way === 'injected') await hud.open('/test/games/slow/', { golden: false, hold: false })
    else {
      await page.goto('/test/games/slow/')
      await page.evaluate(async () => {
        await import('/test/browser/page.js')
        await attach(renderer).ready
      })
    }
    const frames = () =>
      page.evaluate(async () => {
        for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame)
      })
    await frames()
    for (const cause of [
      () => page.evaluate(() => (stallMs = 300)),
      () => page.evaluate(() => spawnLater()),
      () => page.click('#save'),
    ]) {
      await cause()
      await frames()
    }
    // The code that reads them has not loaded until now.
    const { data, text } = await page.evaluate(() => wirehud.run('hitches'))
    const named = data
      .map(({ scripts: [script] }) => script)
      .filter((script) => script?.ms >= 299 && script.file === 'main.js')
    expect(named.map((script) => `${script.function}, ${script.invoker}`)).toEqual([
      'gameLoop, animation frame',
      'spawnWave, timer',
      'saveGame, BUTTON#save.onclick',
    ])
    expect(text).toMatch(/ms in spawnWave \(main\.js, timer\)/)
  })
}
