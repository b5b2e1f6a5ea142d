import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect, test } from './browser/fixture.js'

const CONSUMER = `
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { attach, draw } from 'wirehud'
import { SimulationClock } from 'wirehud/engine'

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
new SimulationClock(1, 1, () => {}).step()
const [scene, camera] = [new Scene(), new PerspectiveCamera()]
renderer.setAnimationLoop(() => renderer.render(scene, camera))
`

function exec(command, args, cwd) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' })
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

test('the packed package has types and works, with only three r160 beside it', async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
  try {
    exec('npm', ['pack', '--pack-destination', folder])
    const modules = join(folder, 'node_modules')
    for (const name of ['wirehud', '@types']) mkdirSync(join(modules, name), { recursive: true })
    exec(
      'tar',
      [
        '-xzf',
        readdirSync(folder).find((name) => name.endsWith('.tgz')),
        '-C',
        join(modules, 'wirehud'),
        '--strip-components=1',
      ],
      folder,
    )
    symlinkSync(resolve('node_modules/three-r160'), join(modules, 'three'))
    symlinkSync(resolve('node_modules/@types/three'), join(modules, '@types/three'))
    writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
    writeFileSync(join(folder, 'game.ts'), CONSUMER)

    // Without skipLibCheck, so that a declaration which needs Rapier or React fails here.
    const tsc = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', '', 'game.ts']
    expect(exec(resolve('node_modules/.bin/tsc'), tsc, folder)).toBe('')
    expect(exec('node', ['-e', "import('wirehud').then((m) => console.log(Object.keys(m).join()))"], folder)).toBe(
      'attach,draw,registerVerb\n',
    )

    const imports = {
      three: '/node_modules/three/build/three.module.js',
      wirehud: '/node_modules/wirehud/dist/overlay-gl/index.js',
      'wirehud/engine': '/node_modules/wirehud/dist/engine/index.js',
    }
    writeFileSync(
      join(folder, 'index.html'),
      `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="/game.js"></script>`,
    )
    await page.route('**/*', (route) => route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }))
    await page.goto('/index.html?overlays=gpu')
    const replies = await page.evaluate(async () => {
      await wirehud.ready
      return [(await wirehud.run('step 5; give sword; channel')).text, wirehud.read('gpu')[1]]
    })
    expect(replies).toEqual([
      'stepped 5 ticks, now at 5\nsword1.0\ndefault  on  1 shape',
      expect.stringMatching(/^scene /),
    ])
  } finally {
    rmSync(folder, { recursive: true })
  }
})
