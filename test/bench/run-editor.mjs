// What a keystroke and a turn of the wheel cost in a 5,000-line file, beside a <textarea> with the same text.
import { gitAdd, rows } from '../vite/editor-page.js'
import { open, run, startProject } from '../vite/project.js'
import { threadClock } from './timing.mjs'

const CODE = 'const drift = (ball.velocity.y + "wind".length) * 0.5 // of a gust\nif (drift > 1) {\nspin(`fast`)\n}\n'
const type = (page) => CODE.split('').map((key) => () => page.keyboard.press(key === '\n' ? 'Enter' : key))
const turn = (pixels) => (page) => Array.from({ length: 60 }, () => () => page.mouse.wheel(0, pixels))

export const EDITOR_ROWS = [
  { title: 'editor: a keystroke at line 10 of 5,000', line: 10, actions: type },
  { title: 'editor: a keystroke at line 4,990', line: 4990, actions: type },
  { title: 'editor: a scroll of 6 lines', line: 10, actions: turn(100) },
  { title: 'editor: a scroll of 75 lines', line: 10, actions: turn(1200) },
]

/** Ten lines for each of 500 functions. With `edited`, every tenth function differs. */
const longFile = (edited) =>
  Array.from({ length: 500 }, (_, i) =>
    [
      `/** Moves body ${i} by one step, and keeps it above the floor. */`,
      `export function move${i}(body${i}: Body, seconds: number, options = { drag: 0.${i}, name: 'body ${i}' }): number {`,
      `  const speed${i} = body${i}.velocity.length() * (1 - options.drag * seconds)`,
      `  for (const contact of body${i}.contacts) {`,
      `    if (contact.depth > ${edited && i % 10 === 0 ? 1 : 0}) body${i}.position.addScaledVector(contact.normal, contact.depth)`,
      '  }',
      `  log(\`\${options.name} moves at \${speed${i}.toFixed(2)}\`, [seconds, ${i}])`,
      `  return Math.max(0, speed${i})`,
      '}',
      '',
    ].join('\n'),
  ).join('\n')

/** Runs before the page's scripts, since a pause holds the page's own frames. */
function watchFrames() {
  const request = requestAnimationFrame.bind(window)
  const { prototype } = WebGL2RenderingContext
  const drawElementsInstanced = Reflect.get(prototype, 'drawElementsInstanced')
  let draws = 0
  prototype.drawElementsInstanced = function (...args) {
    draws++
    drawElementsInstanced.apply(this, args)
  }
  window.twoFrames = async () => {
    for (let i = 0; i < 2; i++) await new Promise(request)
    return draws
  }
}

/** The main thread's CPU time from each event to the end of the second frame after it. */
async function timeActions(page, actions, mustPaint) {
  const threadMs = await threadClock(page)
  const times = []
  let draws = await page.evaluate(() => twoFrames())
  for (const act of actions) {
    const before = await threadMs()
    await act()
    const drawn = await page.evaluate(() => twoFrames())
    times.push((await threadMs()) - before)
    if (mustPaint && drawn === draws) throw new Error('the editor was not painted')
    draws = drawn
  }
  return { mean: times.reduce((sum, ms) => sum + ms) / times.length, worst: Math.max(...times) }
}

async function timeEditor(browser, url, { line, actions }) {
  const page = await browser.newPage()
  await page.addInitScript(watchFrames)
  await open(page, `${url}/bounce/`)
  await run(page, `pause; source long.ts:${line}`)
  await page.keyboard.press('Control+Alt+e')
  await page.mouse.move(300, 200)
  // The file is parsed as far as the view, a little in each frame, and the paints end when that is done.
  while ((await page.evaluate(() => twoFrames())) !== (await page.evaluate(() => twoFrames())));
  const before = await rows(page)
  const idle = await timeActions(
    page,
    Array(30).fill(() => page.keyboard.press('Control')),
    false,
  )
  const times = await timeActions(page, actions(page), true)
  if (String(await rows(page)) === String(before)) throw new Error('the editor did not change')
  await page.close()
  return { ...times, idle }
}

async function timeTextarea(browser, { line, actions }) {
  const page = await browser.newPage()
  await page.setContent('<textarea wrap="off" spellcheck="false" cols="100" rows="27"></textarea>')
  await page.evaluate(watchFrames)
  const text = longFile(true)
  const caret = text.split('\n', line - 1).join('\n').length + 1
  await page.locator('textarea').evaluate(
    (area, [value, at]) => {
      area.value = value
      area.setSelectionRange(at, at)
      area.focus()
    },
    [text, caret],
  )
  await page.mouse.move(300, 200)
  const times = await timeActions(page, actions(page), false)
  await page.close()
  return times
}

export async function measureEditor(browser, picked) {
  const project = await startProject({ samples: ['bounce'], files: { 'long.ts': longFile(false) } })
  const table = {}
  try {
    gitAdd(project.root, 'long.ts')
    project.write('long.ts', longFile(true))
    for (const row of picked) {
      const ours = await timeEditor(browser, project.url, row)
      const peer = await timeTextarea(browser, row)
      table[row.title] = {
        'mean, ms': ours.mean.toFixed(1),
        'worst, ms': ours.worst.toFixed(1),
        'a key that does nothing': `${ours.idle.mean.toFixed(1)}, worst ${ours.idle.worst.toFixed(1)}`,
        'textarea / wirehud': `${peer.mean.toFixed(1)} / ${ours.mean.toFixed(1)} = ${(peer.mean / ours.mean).toFixed(1)}×`,
        goal: '16.7 ms',
      }
    }
  } finally {
    await project.close()
  }
  return table
}
