import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { expect, test } from 'vitest'

const importing = (path) => `import { a } from '${path}'\nexport const b = a\n`
const WRONG = {
  'engine/draw/up.ts': importing('../../console/parser.ts'),
  'engine/draw/dom.ts': 'export const b = window.innerWidth\n',
  'console/verbs/up.ts': importing('../../overlay-gl/attach.ts'),
  'overlay-gl/up.ts': importing('../samples/shared/stage.ts'),
  'samples/game/deep.ts': importing('../../overlay-gl/attach.ts'),
  'engine/one.ts': "import { b } from './two.ts'\nexport const a = () => b\n",
  'engine/two.ts': importing('./one.ts'),
}

test('the linter refuses imports against the layers, and cycles', () => {
  const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
  cpSync('.oxlintrc.json', join(folder, '.oxlintrc.json'))
  for (const [path, source] of Object.entries({ ...WRONG, 'console/down.ts': importing('../engine/index.ts') })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), source)
  }
  const { stdout } = spawnSync(resolve('node_modules/.bin/oxlint'), ['--format', 'json'], {
    cwd: folder,
    encoding: 'utf8',
  })
  rmSync(folder, { recursive: true })
  expect(new Set(JSON.parse(stdout).diagnostics.map(({ filename }) => filename))).toEqual(new Set(Object.keys(WRONG)))
})
