// Instrumented code in a browser, beside the tools that a developer already has.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { allGeneratedPositionsFor, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { expect } from '@playwright/test'
import react from '@vitejs/plugin-react'
import { install } from '../package/tarball.js'
import { test } from './project.js'

const APP = `import { memo, useState } from 'react'

const Label = memo(({ text }: { text: string }) => {
  const [mark] = useState('!')
  return <i>{text + mark}</i>
})

export function App() {
  const [count, setCount] = useState(0)
  return (
    <button onClick={() => setCount(count + 1)}>
      {count} <Label text="old" />
    </button>
  )
}
`

const FILES = {
  'index.html': `<div id="root"></div><script src="/classic.js"></script><script type="module" src="/bare.js"></script>
    <script type="module" src="/main.tsx"></script>`,
  'classic.js': 'function fromClassic() { return 1 }',
  'bare.js': 'window.fromBare = 2',
  'worker.ts': `import { Ball } from './ball.ts'\npostMessage(new Ball().move(1))`,
  'app.tsx': APP,
  'main.tsx': `import { createRoot } from 'react-dom/client'
import { App } from './app.tsx'
import { Ball } from './ball.ts'

createRoot(document.getElementById('root')!).render(<App />)
new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }).onmessage = ({ data }) => (window.fromWorker = data)
window.ball = new Ball()
window.lines = globalThis[Symbol.for('wirehud.plugin')].debugger
`,
  'ball.ts': `interface Unused {
  n: number
}
const x = 'é😀'.length

export class Ball {
  move(seconds: number): number {
    const x = seconds * 3
    return x + 1
  }

  trace(): string {
    return [0].map(() => new Error().stack!)[0]
  }

  *fail(): Generator<number> {
    try {
      throw new Error(\`failed \${x}\`)
    } finally {
      this.move(0)
    }
  }
}
`,
}

async function mapOf(page, url) {
  const code = await (await page.request.get(url)).text()
  return new TraceMap(Buffer.from(code.split('base64,').at(-1), 'base64').toString())
}

async function checkStacks(page, { url, lineOf }) {
  const map = await mapOf(page, `${url}/ball.ts`)
  const stack = await page.evaluate(() => window.ball.trace())
  const frames = [...stack.matchAll(/at (?:(\S+) \()?\S+ball\.ts:(\d+):(\d+)/g)].map(([, name, line, column]) => [
    name,
    originalPositionFor(map, { line: Number(line), column: column - 1 }).line,
  ])
  const line = lineOf('ball.ts', 'new Error().stack')
  expect(frames).toEqual([
    [undefined, line],
    ['Ball.trace', line],
  ])
}

/** Sets a breakpoint as the browser's own tools do: at each place that the line maps to. */
async function checkBrowserDebugger(page, { url, lineOf }) {
  const map = await mapOf(page, `${url}/ball.ts`)
  const line = lineOf('ball.ts', 'return x + 1')
  const session = await page.context().newCDPSession(page)
  await session.send('Debugger.enable')
  for (const place of allGeneratedPositionsFor(map, { source: map.sources[0], line, column: 4 })) {
    const where = { lineNumber: place.line - 1, columnNumber: place.column }
    await session.send('Debugger.setBreakpointByUrl', { url: `${url}/ball.ts`, ...where })
  }
  const paused = new Promise((resolve) => session.once('Debugger.paused', resolve))
  const moved = page.evaluate(() => window.ball.move(2))
  const [{ location, callFrameId, functionName }] = (await paused).callFrames
  const { result } = await session.send('Debugger.evaluateOnCallFrame', { callFrameId, expression: 'seconds' })
  const stop = originalPositionFor(map, { line: location.lineNumber + 1, column: location.columnNumber })
  await session.send('Debugger.disable')
  expect([functionName, stop.line, result.value, await moved]).toEqual(['move', line, 2, 7])
}

async function checkUncaughtPosition(page, { url, lineOf }) {
  const { line, column } = await page.evaluate(() => {
    setTimeout(() => window.ball.fail().next())
    return new Promise((resolve) =>
      addEventListener('error', ({ lineno, colno }) => resolve({ line: lineno, column: colno - 1 })),
    )
  })
  const map = await mapOf(page, `${url}/ball.ts`)
  expect(originalPositionFor(map, { line, column }).line).toBe(lineOf('ball.ts', 'throw new'))
}

/** Runs `action` with a breakpoint on a line, and gives the stop's stack, variables and length. */
async function stopAt(page, { lineOf }, file, text, action) {
  await page.evaluate(([path, line]) => window.lines.setBreakpoint(path, line), [file, lineOf(file, text)])
  await action()
  await page.waitForFunction(() => window.lines.stop)
  return page.evaluate(async () => {
    const { lines } = window
    const { frames, length } = lines.stop
    const locals = Object.fromEntries(lines.locals().locals.map(({ name, value }) => [name, value]))
    lines.clearBreakpoints()
    lines.leave()
    return { frames: frames.map(({ name }) => name), locals, length }
  })
}

async function checkFastRefresh(page, project) {
  const button = page.locator('button')
  await button.click()
  await expect(button).toHaveText('1 old!')
  const edited = APP.replace('"old"', '"new"')
  const { frames, locals, length } = await stopAt(page, project, 'app.tsx', 'return <i>', () =>
    project.write('app.tsx', edited),
  )
  await expect(button).toHaveText('1 new!')
  // Neither `_s()` nor its variables show.
  expect({ frames, locals, length }).toEqual({
    frames: ['memo callback'],
    locals: { text: 'new', mark: '!' },
    length: 2,
  })
  expect(await page.evaluate(() => window.lines.textOf('app.tsx'))).toBe(edited)

  project.write('app.tsx', edited.replace('  const [count', '  useState()\n  const [count'))
  await expect(button).toHaveText('0 new!')
}

async function checkAll(page, project) {
  await page.goto(project.url)
  await page.waitForFunction(() => window.fromWorker && window.lines)
  expect(await page.evaluate(() => [window.fromClassic(), window.fromBare, window.fromWorker])).toEqual([1, 2, 4])
  expect(await page.evaluate(() => window.lines.files)).toEqual(['app.tsx', 'ball.ts', 'bare.js', 'main.tsx'])

  await checkUncaughtPosition(page, project)
  for (const armed of [true, false]) {
    await page.evaluate((on) => window.lines.setBreakOnErrors(on), armed)
    await checkStacks(page, project)
    await checkBrowserDebugger(page, project)
  }
  const { frames, locals } = await stopAt(page, project, 'ball.ts', 'return x + 1', () =>
    page.evaluate(() => window.ball.move(2)),
  )
  expect([frames, Object.keys(locals), locals.x]).toEqual([['Ball.move'], ['seconds', 'x', 'this'], 6])
  await checkFastRefresh(page, project)
}

const config = { optimizeDeps: { include: ['react-dom/client'] } }

test("stack traces, the browser's debugger, workers and Fast Refresh work on instrumented code @long", async ({
  page,
  project,
}) => {
  await checkAll(page, await project({ files: FILES, plugins: [react()], config }))
})

for (const [vite, plugin] of [
  ['5.4', '4'],
  ['7', '5'],
]) {
  test(`the same on Vite ${vite}, whose esbuild renames variables @long`, async ({ page, project }) => {
    const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
    const tools = await install(folder, `vite@${vite}`, `@vitejs/plugin-react@${plugin}`)
    const load = (path) => import(pathToFileURL(join(tools, 'node_modules', path)).href)
    const { createServer } = await load('vite/dist/node/index.js')
    const { default: oldReact } = await load('@vitejs/plugin-react/dist/index.js')
    await checkAll(page, await project({ files: FILES, plugins: [oldReact()], config, createServer }))
    rmSync(folder, { recursive: true })
  })
}
