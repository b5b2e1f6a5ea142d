// Real input is recorded, and sent to a fresh page. The game's listeners must see the same both times.
import { expect, test } from '@playwright/test'
import { open, read, typesOf } from './page-input-helpers.js'

test.use({ viewport: { width: 640, height: 320 }, deviceScaleFactor: 2 })

/** Records `play` and sends the records to a fresh page. */
async function expectToRepeat(page, play, setUp) {
  await open(page, setUp)
  await page.evaluate(() => {
    window.watch()
    window.seen.length = 0
  })
  await play()
  const live = await read(page)
  await open(page, setUp)
  const problems = await page.evaluate(async (records) => {
    window.input.takeOverInput()
    window.watch()
    window.seen.length = 0
    const answers = []
    for (const record of records) answers.push(await Promise.resolve(window.input.sendInput(record)))
    return answers.filter(Boolean)
  }, live.records)
  expect(problems).toEqual([])
  expect(await read(page)).toEqual(live)
  return live
}

test('keys, the mouse and form controls repeat field for field @long', async ({ page }) => {
  const { mouse, keyboard } = page
  const { seen, records } = await expectToRepeat(page, async () => {
    await mouse.move(100.5, 150.5)
    await mouse.dblclick(120.5, 160)
    await mouse.down()
    await mouse.move(130, 170.5, { steps: 2 })
    await mouse.down({ button: 'right' })
    await mouse.up({ button: 'right' })
    await mouse.up()
    await mouse.click(130, 170, { button: 'middle' })
    await mouse.wheel(0, 120)
    await page.waitForFunction(() => window.seen.some(({ type }) => type === 'wheel'))
    for (const key of ['w', 'Shift+KeyA', 'Space', 'ArrowUp', 'Control+b', 'Numpad4', '?']) await keyboard.press(key)
    await page.click('button')
    await page.click('label span')
    await keyboard.press('Space')
    await keyboard.press('Tab')
    await keyboard.type('Al')
    await page.click('[name=volume]', { position: { x: 20, y: 5 } })
    await keyboard.press('Tab')
    await keyboard.press('ArrowDown')
  })
  expect(typesOf(seen)).toEqual(expect.arrayContaining(['dblclick', 'contextmenu', 'mousemove', 'change', 'focusin']))
  expect(typesOf(records)).not.toContain('mousemove')
  expect(records).toContainEqual({ type: 'keydown', target: '#stage/canvas', code: 'KeyW' })
})

test('a cancelled pointerdown and a captured pointer repeat @long', async ({ page }) => {
  const { mouse } = page
  const grab = () => {
    canvas.addEventListener('pointerdown', (event) => {
      event.preventDefault()
      canvas.setPointerCapture(event.pointerId)
      seen.push({ type: 'captured', has: canvas.hasPointerCapture(event.pointerId) })
    })
    canvas.addEventListener('pointerup', (event) => canvas.releasePointerCapture(event.pointerId))
  }
  const drag = async () => {
    await mouse.move(100, 150)
    await mouse.down()
    await mouse.move(500, 60, { steps: 3 })
    await mouse.up()
    await mouse.move(510, 60)
  }
  const { seen } = await expectToRepeat(page, drag, grab)
  expect(seen).toContainEqual({ type: 'captured', has: true })
  expect(typesOf(seen).filter((type) => type === 'mousemove')).toHaveLength(2)
})

test('Enter submits a form once, with or without a button @long', async ({ page }) => {
  const addForms = () => {
    document.body.insertAdjacentHTML('beforeend', '<form><input id="a"></form><form><input id="b"><button></form>')
    addEventListener('submit', (event) => event.preventDefault())
  }
  const submitBoth = async () => {
    for (const id of ['#a', '#b']) {
      await page.click(id)
      await page.keyboard.type('x\n')
    }
  }
  const { seen } = await expectToRepeat(page, submitBoth, addForms)
  expect(typesOf(seen).filter((type) => type === 'submit')).toHaveLength(2)
})

test.describe(() => {
  test.use({ hasTouch: true })

  test('a tap and a pinch repeat @long', async ({ page }) => {
    const session = await page.context().newCDPSession(page)
    const touch = (type, ...xs) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ id, x, y: 150 })) })
    const { seen } = await expectToRepeat(page, async () => {
      await page.tap('button')
      await touch('touchStart', 100)
      await touch('touchStart', 100, 200)
      await touch('touchMove', 60, 240)
      await touch('touchEnd')
      await page.waitForFunction(() => seen.at(-1).type === 'touchend' && seen.at(-1).touches[0].length === 0)
    })
    expect(typesOf(seen)).toEqual(expect.arrayContaining(['click', 'touchmove', 'gotpointercapture']))
  })
})

test('a real pointer lock repeats as a virtual one, and its promise settles with its record @long', async ({
  page,
}) => {
  const lockOnClick = () => {
    canvas.onclick = () => canvas.requestPointerLock().then(() => (window.lockedAfter = records.at(-1).type))
    addEventListener('keyup', () => document.exitPointerLock())
  }
  const { records } = await expectToRepeat(
    page,
    async () => {
      await page.mouse.click(100, 150)
      await expect.poll(() => page.evaluate(() => window.lockedAfter)).toBe('pointerlockchange')
      await page.mouse.move(130, 140)
      await page.keyboard.press('q')
      await expect.poll(() => page.evaluate(() => document.pointerLockElement)).toBeNull()
    },
    lockOnClick,
  )
  const changes = records.filter(({ type }) => type === 'pointerlockchange')
  expect(changes).toEqual([{ type: 'pointerlockchange', target: '#stage/canvas' }, { type: 'pointerlockchange' }])
  expect(await page.evaluate(() => window.lockedAfter)).toBe('pointerlockchange')
})

test('a refused lock rejects with the name that the browser gave, also in the replay @long', async ({ page }) => {
  const lockOnClick = () => {
    const refused = ({ name }) => (window.refusal = name)
    canvas.onclick = () => canvas.requestPointerLock({ unadjustedMovement: true }).catch(refused)
  }
  const refusal = () => page.evaluate(() => window.refusal)
  const click = async () => {
    await page.mouse.click(100, 150)
    await expect.poll(refusal).toBe('NotSupportedError')
  }
  // Chromium on Linux has no unadjusted movement.
  test.skip(process.platform !== 'linux')
  await expectToRepeat(page, click, lockOnClick)
  expect(await refusal()).toBe('NotSupportedError')
})

for (const order of ['before', 'after']) {
  test(`what the overlay keeps is not heard, when watching begins ${order} it is attached @long`, async ({ page }) => {
    const { keyboard, mouse } = page
    await open(page)
    await page.evaluate(async (order) => {
      if (order === 'before') watch()
      window.heardFirst = []
      const note = ({ type }) => heardFirst.push(records.at(-1)?.type === type)
      if (order === 'before') addEventListener('keydown', note, true)
      await addOverlay()
      if (order === 'after') watch()
      if (order === 'after') addEventListener('keydown', note, true)
      await hud.run('bind g help')
      canvas.focus()
    }, order)
    const run = (line) => page.evaluate((text) => hud.run(text), line)
    await keyboard.down('a')
    await keyboard.press('g')
    await keyboard.type('`help\n')
    await keyboard.up('a')
    await page.evaluate(() => hud.ready)
    await mouse.click(200, 280)
    await keyboard.press('`')
    await keyboard.down('b')
    await run('freecam on')
    await keyboard.press('w')
    await keyboard.up('b')
    await mouse.click(400, 280)
    await run('freecam off; edit')
    await keyboard.press('.')
    await keyboard.press('c')

    const { records, seen } = await read(page)
    const presses = (list) =>
      list
        .filter(({ type }) => /^(key(down|up)|pointerdown|click|input)$/.test(type))
        .map(({ type, code }) => `${type} ${code}`)
    // Edit mode keeps only the press of its key.
    const expected = [
      'keydown KeyA',
      'keyup KeyA',
      'keydown KeyB',
      'keyup KeyB',
      'keyup Period',
      'keydown KeyC',
      'keyup KeyC',
    ]
    expect(presses(records)).toEqual(expected)
    expect(presses(seen.filter(({ type }) => type !== 'input'))).toEqual(expected)
    expect(records.find(({ type }) => type === 'keyup').target).toBe('#stage/canvas')
    expect(await page.evaluate(() => heardFirst)).toEqual([true, true, true])
  })
}

test('in a replay real input reaches only the overlay, and sent input only the game @long', async ({ page }) => {
  const { keyboard, mouse } = page
  await open(page, async () => {
    window.giveBack = input.takeOverInput()
    addEventListener('keydown', () => seen.push({ type: 'early keydown' }), true)
    await addOverlay()
    await hud.run('edit; pause')
  })
  await page.click('[name=sound]')
  await mouse.click(400, 280)
  await keyboard.type('w`echo hi')
  expect((await read(page)).seen.filter(({ type }) => !/^(focus|input)/.test(type))).toEqual([])
  await expect(page.locator('[name=sound]')).not.toBeChecked()

  const after = await page.evaluate(async () => {
    const [target, tick] = ['#stage/canvas', hud.clock.tickCount]
    seen.length = 0
    for (const code of ['Backquote', 'Period', 'Escape']) input.sendInput({ type: 'keydown', code })
    for (const type of ['pointerdown', 'mousedown', 'click'])
      input.sendInput({ type, target, x: 50, y: 280, buttons: 1 })
    input.sendInput({ type: 'focusin', target })
    canvas.requestPointerLock()
    await Promise.resolve()
    const unasked = document.pointerLockElement
    input.sendInput({ type: 'pointerlockchange', target })
    document.exitPointerLock()
    await Promise.resolve()
    const locked = document.pointerLockElement === canvas
    input.sendInput({ type: 'gamepadconnected' })
    input.sendInput({ type: 'visibilitychange', hidden: true })
    return {
      unasked,
      locked,
      hidden: document.hidden,
      ticks: hud.clock.tickCount - tick,
      types: seen.splice(0).map(({ type }) => type),
    }
  })
  const keys = Array.from({ length: 3 }, () => ['early keydown', 'keydown']).flat()
  const types = [...keys, 'pointerdown', 'mousedown', 'click', 'pointerlockchange']
  expect(after).toEqual({ unasked: null, locked: true, hidden: true, ticks: 0, types })
  await expect(page.getByLabel('wirehud console')).toBeFocused()
  await expect(page.getByLabel('wirehud console')).toHaveValue('echo hi')

  const released = await page.evaluate(() => {
    giveBack()
    input.releaseInput()
    input.releaseInput()
    return [seen.splice(0).map(({ type }) => type), navigator.getGamepads().filter(Boolean), document.hidden]
  })
  expect(released).toEqual([['keyup', 'keyup', 'keyup', 'pointerup', 'mouseup', 'pointerlockchange'], [], false])
  await keyboard.type('`w')
  expect((await read(page)).seen).toContainEqual(expect.objectContaining({ code: 'KeyW', target: 'CANVAS' }))
})

test('nothing that is typed into a field for a secret is recorded @long', async ({ page }) => {
  const { keyboard } = page
  await open(page, () => {
    watch()
    const inShadow = (mode, html) => {
      const root = document.body.appendChild(document.createElement('div')).attachShadow({ mode })
      root.innerHTML = html
      return root.firstChild
    }
    const add = (html) => document.body.appendChild(new Range().createContextualFragment(html).firstChild)
    const shown = (field) => Object.assign(field, { type: 'text' })
    const declared = add('<div></div>')
    declared.setHTMLUnsafe('<span><template shadowrootmode="closed"><input type="password"></template></span>')
    window.fields = [
      document.querySelector('[name=word]'),
      shown(add('<input type="password">')),
      inShadow('open', '<input type="password">'),
      inShadow('closed', '<input type="password">'),
      shown(inShadow('open', '<input type="password">')),
      ...['current-password', 'section-a new-password', 'one-time-code', 'cc-number'].map((word) =>
        add(`<input autocomplete="${word}">`),
      ),
      add('<input name="userPassword">'),
      add('<input style="-webkit-text-security: disc">'),
    ]
    declared.style.cssText = 'position: fixed; top: 200px; left: 450px'
  })
  const count = await page.evaluate(() => fields.length)
  for (let i = 0; i <= count; i++) {
    if (i < count) await page.evaluate((index) => fields[index].focus(), i)
    else await page.mouse.click(460, 210)
    await keyboard.type('Zq')
    await keyboard.insertText('zq')
    await page.evaluate(() => input.sendInput({ type: 'focus' }))
    await keyboard.down('z')
    await page.evaluate(() => canvas.focus())
    await keyboard.down('z')
    await keyboard.up('z')
  }
  expect(await page.evaluate(() => fields.map(({ value }) => value))).toEqual(Array(count).fill('Zqzqz'))
  const typed = ({ records }) => records.filter(({ type }) => /^(key|input|change|secret)/.test(type))
  expect(typed(await read(page))).toEqual(Array(count + 1).fill({ type: 'secret' }))

  // A key that went down outside must not stick, and sent text is as secret as real text.
  await keyboard.down('w')
  await page.evaluate(() => {
    records.length = 0
    fields[0].focus()
    input.sendInput({ type: 'keydown', target: 'body/form/input:1', code: 'KeyQ' })
    input.sendInput({ type: 'input', target: 'body/form/input:1', value: 'q' })
  })
  await keyboard.up('w')
  expect(typesOf(typed(await read(page)))).toEqual(['secret', 'keyup'])
})

test('a real gamepad changes for the game only when it is polled, and its records repeat it @long', async ({
  page,
}) => {
  const readPads = () => {
    window.readPad = () => {
      const pad = navigator.getGamepads()[1]
      return (
        pad && [pad.id, pad instanceof Gamepad, pad.axes, pad.buttons.map(({ value, pressed }) => [value, pressed])]
      )
    }
    window.real = { id: 'stick', mapping: '', axes: [0.12345, 0], buttons: [{ value: 0, pressed: false }] }
    navigator.getGamepads = () => [null, window.real]
    for (const type of ['gamepadconnected', 'gamepaddisconnected'])
      addEventListener(type, ({ gamepad }) => seen.push([type, gamepad.index, gamepad.connected]))
  }
  await open(page, readPads)
  const states = await page.evaluate(() => {
    watch()
    const press = () => (real.buttons[0] = { value: 0.5, pressed: true })
    return [() => {}, press, () => (window.real = null)].map((change) => {
      change()
      const early = readPad()
      input.pollInput()
      input.pollInput()
      return { early, polled: readPad(), records: records.splice(0) }
    })
  })
  const resting = ['stick', true, [0.123, 0], [[0, false]]]
  const pressed = ['stick', true, [0.123, 0], [[0.5, true]]]
  expect(states.map(({ early, polled }) => [early, polled])).toEqual([
    [null, resting],
    [resting, pressed],
    [pressed, null],
  ])
  // The browser may tell a new page where the mouse rests.
  const padEvents = async () =>
    (await read(page)).seen.filter(({ pointerType, kind }) => !pointerType && kind !== 'MouseEvent')
  const seen = await padEvents()
  expect(seen).toEqual([
    ['gamepadconnected', 1, true],
    ['gamepaddisconnected', 1, false],
  ])

  await open(page, readPads)
  const replayed = await page.evaluate((steps) => {
    input.takeOverInput()
    return steps.map(({ records }) => (records.forEach(input.sendInput), readPad()))
  }, states)
  expect([replayed, await padEvents()]).toEqual([[resting, pressed, null], seen])
})

test("a watched event has the page's time, the game's own events are not heard, and a bad record is refused @long", async ({
  page,
}) => {
  await open(page, () => {
    window.stop = watch()
    performance.now = () => 1234
    addEventListener('keydown', (event) => (window.stamp = event.timeStamp))
    dispatchEvent(new KeyboardEvent('keyup'))
    document.querySelector('[name=sound]').click()
    document.querySelector('[name=nick]').focus()
  })
  expect((await read(page)).records).toEqual([])
  await page.keyboard.press('Shift')
  expect(await page.evaluate(() => (stop(), stamp))).toBe(1234)
  await page.keyboard.press('Shift')
  expect(await page.evaluate(() => [stamp === 1234, records.length])).toEqual([false, 2])

  const bad = [
    [{ type: 'click', target: '#gone/button' }, 'the page has no element "#gone/button"'],
    [{ type: 'input', target: 'body/form', value: 'a' }, 'no form control'],
    [{ type: 'touchstart', touches: '1 2' }, 'a touch is malformed'],
    [{ type: 'gamepadaxis', index: 1 }, 'gamepad 0 is not connected'],
    [{ type: 'gamepadconnected', buttons: 1e9 }, 'up to 128'],
    [{ type: 'pointerlockchange', target: 'window' }, 'only an element'],
    [{ type: 'message' }, 'no type of input'],
  ]
  await page.evaluate(() => void ((seen.length = 0), watch()))
  for (const [record, problem] of bad)
    expect(await page.evaluate((one) => input.sendInput(one), record)).toContain(problem)
  const { seen, records } = await read(page)
  expect([seen, records.length]).toEqual([[], 2])
})
