import { expect, test } from './fixture.js'

test.use({ viewport: { width: 480, height: 320 } })

/** A box whose place follows `model.x` in each frame. The game knows nothing of the overlay's clock. */
async function startBox(run, { withRerun = false } = {}) {
  await run(async (reruns) => {
    const { attachWithRerun, tools } = await loadLookBackGame()
    const game = await createGame({ width: 128, height: 96 })
    const calls = []
    const rerun = {
      frame: 5000,
      backTo: async (frame) => void calls.push(frame),
      disturbed: (text) => calls.push(text),
    }
    const options = { overlays: '-stats', pageTime: true }
    const hud = await (reruns ? attachWithRerun(rerun, game.renderer, options) : attachLoaded(game.renderer, options))
    const model = { x: 0 }
    const place = () => void (game.box.position.x = Math.sin(model.x / 4))
    game.box.name = 'crate'
    game.loop(() => {
      model.x++
      place()
    })
    Object.assign(window, { game, hud, model, place, rerun, calls, ...tools(hud) })
  }, withRerun)
}

test('back moves a running game, shows that frame, and play goes on from there @long', async ({ run }) => {
  await startBox(run)
  const found = await run(async () => {
    hud.snapshots({ save: () => model.x, restore: (x) => ((model.x = x), place()) })
    const live = await record(6)
    const x = model.x
    await must('resume; wait 3')
    const reply = await hud.run('rewind 2')
    const [wrong, back] = [(await picture()).diff(live[2]).count, x - model.x]
    await must('step')
    return { reply, wrong, back, next: (await picture()).diff(live[3]).count, far: (await hud.run('back 4')).text }
  })
  expect(found).toMatchObject({ reply: { ok: true, data: { differs: [] } }, wrong: 0, back: 4, next: 0 })
  expect(found.far).toBe('back: the recording goes back 3 frames')
})

test('a restore that leaves the scene behind is named, and the canvas shows the recorded frame @long', async ({
  run,
}) => {
  await startBox(run)
  const found = await run(async () => {
    hud.snapshots({ save: () => model.x, restore: (x) => (model.x = x) })
    const live = await record(4)
    const { text } = await must('back 3')
    const wrong = [(await picture()).diff(live[1]).count]
    await must('seek')
    wrong.push((await picture()).diff(live[4]).count)
    await must('step')
    return { text, wrong: [...wrong, (await picture()).diff(live[2]).count] }
  })
  expect(found.text).toMatch(
    /\nthe game now differs from the recorded frame: crate position\.x \S+ > \S+\n.*only when it runs/,
  )
  expect(found.wrong).toEqual([0, 0, 0])
})

test('a save or a restore that throws gets a message, and the game goes on @long', async ({ run }) => {
  await startBox(run)
  const found = await run(async () => {
    const fails = { save: false, restore: -1 }
    await record(1)
    hud.snapshots({
      save() {
        if (fails.save) throw new Error('no room')
        return model.x
      },
      restore(x) {
        model.x = x
        if (x === fails.restore) throw new Error('bad state')
      },
    })
    await must('step')
    fails.restore = model.x
    fails.save = true
    await must('step')
    const notices = hud.notices.map(({ text }) => text)
    fails.save = false
    await must('step')
    const x = model.x
    const texts = []
    for (const frame of [1, 2, 3]) texts.push((await hud.run(`rewind ${frame}`)).text)
    return { notices, texts, moved: model.x - x, status: hud.read('timeline')[0] }
  })
  expect(found.notices).toContain('the save function of hud.snapshots threw: no room')
  expect(found).toMatchObject({ moved: 0, status: 'timeline frame 4, now' })
  expect(found.texts).toEqual([
    'rewind: that frame has no snapshot, since it is from before the call of hud.snapshots',
    'rewind: the restore function of hud.snapshots threw: bad state. The present was restored in its place',
    'rewind: that frame has no snapshot, since the save function of hud.snapshots threw: no room',
  ])
})

test("with the page's recording, frames are kept outside edit mode, and back runs the page again @long", async ({
  run,
}) => {
  await startBox(run, { withRerun: true })
  const found = await run(async () => {
    await must('wait 3; edit; edit off; pause; step 6')
    const now = rerun.frame
    const replies = [await hud.run('back 4'), await hud.run('back 2000'), await hud.run('back 9000')]
    hud.snapshots({ save: () => model.x, restore: (x) => ((model.x = x), place()) })
    await must('step 3; back 2')
    return { now, replies, calls }
  })
  const { now } = found
  expect(found.calls).toEqual([now - 4, now - 2000, 'a snapshot was restored'])
  expect(found.replies).toMatchObject([
    { ok: true, text: expect.stringContaining('the page reloads'), data: { reloads: true, frame: now - 4 } },
    { ok: true, data: { reloads: true, frame: now - 2000 } },
    { ok: false, text: `back: the recording goes back ${(now - 1).toLocaleString('en')} frames` },
  ])
})

test('under ?record the first-person sample is kept with no edit mode, and back reaches the same scene @long', async ({
  page,
}) => {
  const run = (line) => page.evaluate((text) => wirehud.run(text), line)
  const ready = () => page.evaluate(() => window.wirehud?.ready.then(() => true)).catch(() => false)
  await page.goto('/samples/arena/?record=3')
  await expect.poll(ready).toBe(true)
  await run('pause; keys w; step 12; keys')
  const [, newest] = /0 to (\d+)/.exec((await run('seek')).text)
  const then = (await run(`seek ${newest - 5}`)).data
  expect(then.hash).not.toBe((await run('dump')).data.hash)
  const reloaded = page.waitForEvent('load')
  expect(await run('back 5')).toMatchObject({ ok: true, data: { reloads: true } })
  await reloaded
  await expect.poll(ready).toBe(true)
  expect((await run('dump')).data.hash).toBe(then.hash)
})
