// What recording adds to a frame of mouse look: a pointermove with its mousemove, a key now and then, and a poll of the gamepads.
import { median } from './timing.mjs'

/** Runs in test/browser/page-input.html. Gives the milliseconds of a frame's input in each round. */
function timeFrames(watching) {
  const FRAMES = 5000
  // A page cannot make a trusted event. One that the overlay forwards takes the same path.
  const forwarded = (event) => Object.assign(event, { [Symbol.for('wirehud.forwardedEvent')]: true })
  addEventListener('pointermove', (event) => event.stopPropagation(), true)
  addEventListener('mousemove', (event) => event.stopPropagation(), true)
  addEventListener('keydown', (event) => event.stopPropagation(), true)
  if (watching) window.watch()
  return Array.from({ length: 9 }, () => {
    window.records.length = 0
    const start = performance.now()
    for (let frame = 0; frame < FRAMES; frame++) {
      const move = { bubbles: true, clientX: 100, clientY: 150, movementX: frame % 7, movementY: 1 }
      const mouse = { pointerType: 'mouse', pointerId: 1, isPrimary: true, button: -1 }
      window.canvas.dispatchEvent(forwarded(new PointerEvent('pointermove', { ...move, ...mouse })))
      window.canvas.dispatchEvent(forwarded(new MouseEvent('mousemove', move)))
      if (frame % 2 === 0)
        document.body.dispatchEvent(forwarded(new KeyboardEvent('keydown', { code: 'KeyW', key: 'w' })))
      if (watching) window.input.pollInput()
    }
    const ms = (performance.now() - start) / FRAMES
    if (window.records.length !== (watching ? 1.5 * FRAMES : 0)) throw new Error('the input was not recorded')
    return ms
  })
}

export async function measureInput(browser, url) {
  const measure = async (watching) => {
    const page = await browser.newPage()
    await page.goto(url)
    await page.waitForFunction(() => window.watch)
    const ms = median(await page.evaluate(timeFrames, watching))
    await page.close()
    return ms
  }
  const added = (await measure(true)) - (await measure(false))
  return { 'recording a frame of input': { measured: `${added.toFixed(4)} ms`, goal: '0.05 ms' } }
}
