import { test as base, expect } from 'wirehud/playwright'

/** After one of these, a page is not as the next test expects it. */
const LASTING = ['context', 'emulateMedia']
/** What these add to a page is taken away when the test ends. */
const UNDONE = ['addInitScript', 'exposeFunction', 'route']
const EVENTS = ['pageerror', 'console', 'request', 'requestfinished', 'requestfailed']

/** Playwright sends each new context a command that Firefox 157 lacks, and has no option to leave it out. */
function withoutMedia(browser) {
  const session = browser._connection.toImpl(browser)._browserSession
  const send = session.send.bind(session)
  session.send = async (name, ...rest) => (name === 'emulation.setMediaFeaturesOverride' ? {} : send(name, ...rest))
  return browser
}

function afterCall(object, name, listener) {
  const method = object[name].bind(object)
  object[name] = (...args) => {
    const result = method(...args)
    listener(result)
    return result
  }
}

async function openKeptPage(kept, key) {
  await kept.context?.close()
  const context = await kept.browser.newContext()
  const page = await context.newPage()
  Object.assign(kept, { key, context, page, added: [] })
  const spoil = () => {
    kept.key = null
  }
  for (const name of LASTING) afterCall(page, name, spoil)
  // A key that is left down would repeat in the next test.
  afterCall(page.keyboard, 'down', spoil)
  for (const name of UNDONE) afterCall(page, name, (result) => kept.added.push(result))
  const { clock } = page
  Object.defineProperty(page, 'clock', {
    get() {
      spoil()
      return clock
    },
  })
}

/** Ends the test's game, and takes away what it has left. Another origin would lose the page's compiled scripts. */
async function tidy({ page, added }) {
  for (const event of EVENTS) page.removeAllListeners(event)
  for (const each of await Promise.all(added.splice(0))) await each.dispose()
  // Firefox's pointer cannot leave the page, so this throws there.
  await page.mouse.move(-1, -1)
  await page.goto('/test/browser/blank.txt')
  await page.evaluate(() => {
    localStorage.clear()
    sessionStorage.clear()
  })
}

/** A new page costs most of a second, so tests with the same options take turns on one. Each loads its own document. */
async function keptPage({ kept, viewport, deviceScaleFactor, hasTouch, isMobile, permissions }, use) {
  const key = JSON.stringify([deviceScaleFactor, hasTouch, isMobile, permissions])
  if (kept.key === key) await kept.page.setViewportSize(viewport)
  else await openKeptPage(kept, key)
  await use(kept.page)
  try {
    if (kept.key !== null) await tidy(kept)
  } catch {
    kept.key = null
  }
}

/** Fails a test in whose page anything threw, was rejected or upset WebGL, unless the test took it from `problems`. */
export const test = base.extend({
  kept: [
    ({ browser, channel }, use) => use({ browser: channel === 'moz-firefox' ? withoutMedia(browser) : browser }),
    { scope: 'worker' },
  ],
  page: keptPage,
  problems: [
    async ({ page }, use) => {
      const problems = []
      page.on('pageerror', (error) => problems.push(error.message))
      page.on('console', (message) => {
        if (/GL_INVALID|WebGL: INVALID|wirehud failed/.test(message.text())) problems.push(message.text())
      })
      await use(problems)
      expect(problems).toEqual([])
    },
    { auto: true },
  ],
  /** Runs a function in the test page, which has the globals of page.js. */
  run: async ({ page }, use) => {
    await page.goto('/test/browser/')
    await use((work, argument) => page.evaluate(work, argument))
  },
})

/**
 * Software GL takes over half a second for a sample's frame, and a test looks at one in ten. So the draw calls of an
 * animation frame are left out, unless a capture is waiting for it.
 */
export function drawOnlyForCaptures() {
  // A sample that is held by the page's time keeps the picture of its last frame, so that one must be drawn.
  if (/^\/(test|samples\/(orrery|arena))\//.test(location.pathname)) return
  let [inFrame, captures] = [false, 0]
  const [request, watched] = [requestAnimationFrame, new WeakSet()]
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const hud = window.wirehud
      if (hud && !watched.has(hud)) {
        const capture = hud.capture.bind(watched.add(hud) && hud)
        hud.capture = (...args) => (captures++, capture(...args).finally(() => captures--))
      }
      inFrame = true
      try {
        callback(time)
      } finally {
        // The overlay paints in a microtask that was queued before this one.
        queueMicrotask(() => (inFrame = false))
      }
    })
  const gl = WebGL2RenderingContext.prototype
  for (const name of ['clear', 'blitFramebuffer', ...Object.keys(gl).filter((key) => /^draw(Arr|Ele)/.test(key))]) {
    const draw = gl[name]
    gl[name] = function (...args) {
      if (!inFrame || captures > 0) draw.apply(this, args)
    }
  }
}

/** A session of Chromium's own protocol. In another browser it skips the test. */
export function chromiumSession(page) {
  const context = page.context()
  test.skip(context.browser().browserType().name() !== 'chromium', "it needs Chromium's protocol")
  return context.newCDPSession(page)
}

/** Call before `createGame` in a test that needs the canvas's depth. Firefox gives that out only with a stencil. */
export const keepDepthReadable = (run, browserName) =>
  run((stencil) => void (gameDefaults.renderer = stencil ? { stencil } : undefined), browserName === 'firefox')

/** Opens a sample, and waits until its picture is ready. */
export async function openSample(page, path, { everyFrame = false } = {}) {
  if (!everyFrame) await page.addInitScript(drawOnlyForCaptures)
  await page.goto(`/samples/${path}`)
  await page.waitForFunction(() => window.wirehud)
  await page.evaluate(() => wirehud.ready)
}

export { expect }
