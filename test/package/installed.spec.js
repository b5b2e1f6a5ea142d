import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect } from '@playwright/test'
import { exec, test } from '../remote/command.js'
import { serveBuiltGame } from './built-game.js'
import { copyOfSource, install, must, pack } from './tarball.js'

const CONSUMER = `
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { attach, draw } from 'wirehud'

const renderer = new WebGLRenderer()
const hud = attach(renderer)
hud.verb({
  name: 'give',
  args: { item: ['sword', 'shield'], count: { type: 'integer', default: 1 }, at: { type: 'vector', optional: true } },
  run: ({ item, count, at }) => {
    const kind: 'sword' | 'shield' = item
    // @ts-expect-error an optional argument may be undefined
    void (() => at.x)
    // @ts-expect-error a count is no string
    void (() => count.length satisfies number)
    return kind + count.toFixed(1)
  },
})
hud.clock.onTick(() => draw.box({ x: 0, y: 0, z: -3 }, 1, 'lime'))
const [scene, camera] = [new Scene(), new PerspectiveCamera()]
renderer.setAnimationLoop(() => renderer.render(scene, camera))
`

/** The text of all type declarations under a folder. */
function declarationsIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.d.ts'))
  return files.map((name) => readFileSync(join(folder, name), 'utf8')).join('\n')
}

async function runMainJob(page, game) {
  await serveBuiltGame(page, game, 'game.ts', CONSUMER)
  await page.goto('/index.html?overlays=gpu')
  const replies = await page.evaluate(async () => {
    await wirehud.ready
    return [(await wirehud.run('step 5; give sword; channel; tree')).text, wirehud.read('gpu')[1]]
  })
  expect(replies).toEqual([
    expect.stringMatching(/^stepped 5 ticks, now at 5\nsword1.0\ndefault +on +1 shape\nScene/),
    expect.stringMatching(/^scene /),
  ])
}

test('the tarball passes publint and attw, and works with only three r160 beside it @long', async ({
  page,
  folder,
}) => {
  const tarball = await pack(folder)
  await must(resolve('node_modules/.bin/publint'), ['run', '--strict', tarball], folder)
  await must(resolve('node_modules/.bin/attw'), ['--profile', 'esm-only', tarball], folder)

  const game = await install(folder, tarball, 'three@0.160.1')
  // It fails if the game's three is outside a peer range of anything that came with wirehud.
  await must('npm', ['ls', '--all'], game)
  // A strict package manager gives wirehud no package that it has not declared.
  const imports = declarationsIn(join(game, 'node_modules/wirehud/dist')).match(/.*playwright\/test.*/g)
  expect(imports).not.toBeNull()
  expect(imports.join('\n')).not.toMatch(/["']playwright\/test/)
  expect(
    readdirSync(join(game, 'node_modules')).filter((name) =>
      /react|koota|dimforge|troika|playwright|vite|modelcontext|colyseus|express/.test(name),
    ),
  ).toEqual([])
  await runMainJob(page, game)
  for (const [args, missing] of [
    [['shot', 'localhost:1'], '@playwright/test'],
    [['simulate', '--scene', 'game.ts', '--seconds', '1'], 'vite'],
    [['mcp'], '@modelcontextprotocol/sdk zod'],
  ]) {
    const { code, stderr } = await exec(join(game, 'node_modules/.bin/wirehud'), args, {
      cwd: game,
      env: { PATH: process.env.PATH },
    })
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(new RegExp(`^wirehud: .*Run: npm install --save-dev ${String(missing)}\n$`)),
    ])
  }

  // Without skipLibCheck, so that a declaration which needs Rapier, koota or React fails here.
  mkdirSync(join(game, 'node_modules/@types'), { recursive: true })
  symlinkSync(resolve('node_modules/@types/three'), join(game, 'node_modules/@types/three'))
  await must(
    resolve('node_modules/.bin/tsc'),
    ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--types', '', 'game.ts'],
    game,
  )
})

test('an install from a git URL builds itself, and works @long', async ({ page, folder }) => {
  await runMainJob(page, await install(folder, `git+file://${await copyOfSource(folder)}`, 'three@0.188.0'))
})
