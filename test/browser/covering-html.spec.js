import { field, start } from './console-game.js'
import { expect, test } from './fixture.js'
import { longUnless } from './tags.js'

test.use({ viewport: { width: 640, height: 400 } })

const FULL = 'position:fixed;inset:0;width:100%;height:100%;margin:0;border:0;background:#f0f'

/** What the window shows: how many pixels are the HTML's magenta, and whether the console's top edge is whole. */
async function seen(page) {
  const png = await page.screenshot({ caret: 'initial' })
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
    const picture = pictureOf(await createImageBitmap(new Blob([bytes])))
    return { html: picture.find(0xff00ff).count, console: picture.find(0x5cc8ff).count >= 480 }
  }, png.toString('base64'))
}
const shows = (page) => expect.poll(() => seen(page))
const add = (run, html) =>
  run((text) => document.body.appendChild(document.createElement('div')).setHTMLUnsafe(text), html)
const markup = (run) => run(() => [document.documentElement.outerHTML, document.getAnimations().length])

test('a menu that the end of pointer lock shows gives way, and returns as the game left it', async ({ run, page }) => {
  await start(run)
  await add(run, `<div id="menu" style="${FULL}">Click to play <input></div>`)
  await run(() => {
    menu.onclick = () => game.renderer.domElement.requestPointerLock()
    document.onpointerlockchange = () => {
      menu.hidden = document.pointerLockElement !== null
      menu.firstElementChild.focus()
    }
  })
  await page.mouse.click(300, 60)
  await expect(page.locator('#menu')).toBeHidden()
  await page.keyboard.press('Backquote')
  await expect(page.locator('#menu')).toBeVisible()
  await shows(page).toEqual({ html: 0, console: true })
  await page.keyboard.type('say ac')
  await page.mouse.click(26 + 5 * 7, 228)
  await page.keyboard.type('b\n')
  await run(() => (menu.style.opacity = '1'))
  const style = await page.locator('#menu').getAttribute('style')
  await page.keyboard.press('Escape')
  expect(await run(() => [said, menu.getAttribute('style'), menu.firstElementChild.value])).toEqual([
    ['abc'],
    style,
    '',
  ])
  expect((await seen(page)).html).toBeGreaterThan(200_000)
  await page.mouse.click(300, 60)
  await expect(page.locator('#menu')).toBeHidden()
})

const COVERS = {
  'a modal dialog': [`<style>::backdrop{background:#f0f}</style><dialog id="it"><input></dialog>`, 'showModal'],
  'a popover': [`<div popover id="it" style="${FULL}"></div>`, 'showPopover'],
  'a shadow root': [`<div><template shadowrootmode="open"><p style="${FULL}"></p></template></div>`],
  'a closed shadow root': [`<x-menu><template shadowrootmode="closed"><p style="${FULL}"></p></template></x-menu>`],
  "an ancestor's ::after": [`<style>body::after{content:'';${FULL}}</style>`],
  'a vignette that takes no pointer': [`<div style="${FULL};pointer-events:none;visibility:visible!important"></div>`],
  'the page over a canvas with a negative z-index': [
    `<style>canvas{position:fixed;z-index:-1;pointer-events:none}</style><p style="margin:0;height:400px;background:#f0f">`,
  ],
}

for (const [name, [html, method]] of Object.entries(COVERS)) {
  test(`${name} gives way to the console, and is as it was afterwards${longUnless(name, 'a modal dialog', 'a shadow root')}`, async ({
    run,
    page,
  }) => {
    await start(run)
    await add(run, html)
    await run((show) => show && it[show](), method)
    await run(() => document.activeElement.blur())
    const before = [await markup(run), await seen(page)]
    await page.keyboard.type('`say ac')
    await shows(page).toEqual({ html: 0, console: true })
    expect(
      await field(page).evaluate((input) => [input, input.parentElement].flatMap((own) => own.getAnimations()).length),
    ).toBe(0)
    await page.mouse.click(26 + 5 * 7, 228)
    await page.keyboard.type('b\n')
    await page.keyboard.press('Escape')
    expect(await run(() => said)).toEqual(['abc'])
    await expect.poll(async () => [await markup(run), await seen(page)]).toEqual(before)
  })
}

test('HTML that covers nothing in use stays, and the variable and dispose bring back the rest', async ({
  run,
  page,
}) => {
  await start(run)
  const square = (style) => `<div style="position:fixed;width:10px;height:10px;background:#f0f;${style}"></div>`
  await add(run, square('left:300px;top:20px') + square('left:300px;top:220px') + square('left:500px;top:220px'))
  await add(run, square('left:475px;top:200px;z-index:-1'))
  const before = await markup(run)
  await page.keyboard.press('Backquote')
  await shows(page).toEqual({ html: 250, console: true })
  await page.keyboard.type('hud.clearHtml off\n')
  await shows(page).toMatchObject({ html: 350 })
  expect(await run(() => localStorage['wirehud.variables'])).toContain('hud.clearhtml')
  await page.keyboard.type('hud.clearHtml on; edit\n')
  await page.keyboard.press('Escape')
  await shows(page).toMatchObject({ html: 150 })
  await run(() => hud.dispose())
  expect([await markup(run), (await seen(page)).html]).toEqual([before, 350])
})

test('a dialog that opens over the open console does not take its keys', async ({ run, page }) => {
  await start(run)
  await add(run, `<dialog id="it" style="${FULL}"><input></dialog>`)
  await page.keyboard.type('`say a')
  await run(() => it.showModal())
  await expect(field(page)).toBeFocused()
  await page.keyboard.type('b\n')
  await page.keyboard.press('Escape')
  expect(await run(() => [said, it.open, it.contains(document.activeElement)])).toEqual([['ab'], true, true])
})

test('in edit mode a click picks through a transparent scroller, which keeps the wheel', async ({ run, page }) => {
  await start(run)
  await add(run, '<div id="it" style="position:absolute;inset:0;overflow:auto"><div style="height:300%"></div></div>')
  await run(async () => {
    game.box.name = 'crate'
    it.onclick = () => said.push('clicked')
    game.loop()
    await hud.run('edit; overlay time off; overlay tree off; overlay inspector off')
  })
  await page.mouse.click(240, 120)
  await expect.poll(() => run(() => hud.read('inspector')[0])).toBe('inspector crate')
  await page.mouse.wheel(0, 50)
  await expect.poll(() => run(() => [it.scrollTop, said])).toEqual([50, []])
})

test('the console works while the canvas itself is full screen', async ({ run, page }) => {
  await start(run)
  await run(() => game.renderer.domElement.addEventListener('click', ({ target }) => target.requestFullscreen()))
  await page.mouse.click(300, 60)
  await expect.poll(() => run(() => document.fullscreenElement !== null)).toBe(true)
  await page.keyboard.type('`say ac')
  await run(() => hud.run('wait'))
  // The picture of 480 by 240 is scaled to the screen's width, and lies between two bars.
  const [width, height] = await run(() => [innerWidth, innerHeight])
  await page.mouse.click(((26 + 5 * 7) * width) / 480, height / 2 + ((228 - 120) * width) / 480)
  await page.keyboard.type('b\nsay d')
  await run(() => document.exitFullscreen())
  await expect(page.locator('dialog')).toHaveCount(0)
  await page.keyboard.type('e\n`w')
  expect(await run(() => [said, keys])).toEqual([
    ['abc', 'de'],
    ['keydown KeyW', 'keypress KeyW', 'keyup KeyW'],
  ])
})

const PLACEMENTS = [
  'canvas{border:20px solid;padding:9px 30px;box-sizing:border-box;margin:15px}',
  'canvas{transform:rotate(160deg) scale(.7,.9)} body{scale:.9;translate:30px 40px}',
  'canvas{transform:perspective(500px) rotateY(35deg) scaleX(-1)}',
  'body{zoom:1.5} canvas{zoom:.8;border:12px solid;padding:7px}',
  'canvas{width:400px!important;height:390px!important;object-fit:contain;object-position:right 10px bottom 20px}',
  'canvas{width:630px!important;height:260px!important;object-fit:cover;object-position:0 10%}',
  'canvas{width:600px!important;height:380px!important;object-fit:none}',
]

test('a button, a pick and the menu are where they show, however CSS places the canvas @long', async ({
  run,
  page,
}) => {
  await start(run)
  await run(async () => {
    const material = new THREE.MeshBasicMaterial({ color: 0x00ff00 })
    const dot = new THREE.Mesh(new THREE.PlaneGeometry(0.25, 0.25), material)
    dot.name = 'dot'
    dot.position.set(-2, -1, 0)
    game.scene.clear().add(dot)
    window.sheet = document.head.appendChild(document.createElement('style'))
    const build = (ui) => {
      const clicked = ui.buttons(['a', 'b', 'c', 'd', 'e', 'f'], { lit: ['e'] })
      if (clicked) said.push(clicked)
    }
    hud.panel('p', build, { on: true, corner: 'top-right', width: 16 })
    await hud.run('edit; overlay time off; overlay tree off; overlay inspector off')
    game.loop()
  })
  const middles = async () =>
    run(
      async (base64) => {
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
        const picture = pictureOf(await createImageBitmap(new Blob([bytes])))
        return [0x264f78, 0x00ff00]
          .map((rgb) => picture.find(rgb))
          .map(({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2])
      },
      (await page.screenshot()).toString('base64'),
    )

  for (const css of PLACEMENTS) {
    await run((text) => void (sheet.textContent = text), css)
    const [button, dot] = await middles()
    await page.mouse.click(...button)
    await page.mouse.click(...dot, { button: 'right' })
    const result = await run(async () => {
      await hud.run('wait 2')
      const { menu, closeMenu, select } = (await loadEngine()).devtools.getState()
      const title = hud.read('inspector')[0]
      closeMenu()
      select(null)
      return { clicked: said.splice(0), title, x: menu?.x, y: menu?.y }
    })
    // The dot's middle, projected by hand.
    expect(result, css).toEqual({
      clicked: ['e'],
      title: 'inspector dot',
      x: expect.closeTo(154.2, -0.7),
      y: expect.closeTo(162.9, -0.7),
    })
    await page.mouse.move(639, 399)
    await run(() => hud.run('wait 2'))
  }
})
