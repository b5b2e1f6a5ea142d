import { expect, test, vi } from 'vitest'
import { startServer } from './bare-server.js'

const GAME = {
  'main.ts': "import './ball.ts'\nimport './plain.js'\nimport './look.css'\n",
  'ball.ts': 'type Size = number\n\nexport const size: Size = 1\n',
  'plain.js': 'export const plain = 1\n',
  'look.css': 'body { margin: 1px }\n',
}

/** A server whose modules a page has loaded. */
async function startGame(config) {
  const game = await startServer(GAME, undefined, config)
  for (const file of Object.keys(GAME)) await game.get(file)
  const count = (type) => game.sent().filter((each) => each === type).length
  /** Does the work, and waits for the message that it should send. */
  async function causing(type, work) {
    const before = count(type)
    const result = await work()
    await vi.waitUntil(() => count(type) > before, 20_000)
    return result
  }
  return { ...game, count, causing }
}

test('an edit that does not compile is saved and reported, and the last good text is served until the next good one', async () => {
  const { call, causing, count, get, printed, read, save, write } = await startGame()
  for (const [file, text, line, message] of [
    ['ball.ts', 'type Size = number\n\nexport const size: Size = ;\n', 3, /^Unexpected token$/],
    ['ball.ts', "type Size = number\n\n\nimport './gone.ts'\n", 4, /^Cannot resolve the import ".\/gone.ts"$/],
    ['plain.js', '// é😀\nexport const plain = = 2\n', 2, /^Unexpected token$/],
    ['plain.js', "\n\nimport('no-such-package')\n", 3, /no-such-package/],
    ['plain.js', '\nlet a; let a\n', 2, /already been declared/],
  ]) {
    const before = await get(file)
    const saved = await causing('wirehud:changed', () => save(file, text))
    expect(saved.file.diagnostic).toMatchObject({ line, message: expect.stringMatching(message) })
    expect([read(file), await get(file)]).toEqual([text, before])
    expect(await call('read', { file })).toEqual(saved.file)
    expect(printed.at(-1)).toContain(`${file}:${line}:`)
  }
  expect([count('wirehud:held-back'), count('full-reload'), count('error')]).toEqual([5, 0, 0])

  await causing('full-reload', () => write('plain.js', 'export const plain = 2\n'))
  expect([await get('plain.js'), await get('ball.ts')]).toEqual([
    expect.stringContaining('plain = 2'),
    expect.stringContaining('size = 1'),
  ])
  expect(await get('ball.ts?raw')).toContain('gone.ts')

  // The file that was missing lets the edit through.
  await causing('full-reload', () => write('gone.ts', ''))
  expect(await get('ball.ts')).toContain('gone.ts')
  expect([count('wirehud:held-back'), count('error')]).toEqual([5, 0])
})

test('a new import of a broken file is held back until that file is mended, and so is broken CSS', async () => {
  const { causing, count, get, save, write } = await startGame({
    css: { postcss: { plugins: [{ postcssPlugin: 'any' }] } },
  })
  await causing('wirehud:changed', () => write('new.ts', '\nlet = = 1'))
  const { file } = await causing('wirehud:held-back', () => save('ball.ts', "\n\nimport './new.ts'"))
  expect(file.diagnostic).toMatchObject({ line: 3, message: expect.stringMatching(/^new\.ts:2: /) })
  await causing('wirehud:held-back', () => write('look.css', 'body { margin: 2px'))
  expect([await get('look.css'), count('full-reload'), count('update')]).toEqual([expect.stringContaining('1px'), 0, 0])

  await causing('full-reload', () => save('new.ts', 'export {}'))
  expect(await get('ball.ts')).toContain('new.ts')
  await causing('update', () => save('look.css', 'body { margin: 3px }'))
  expect(count('error')).toBe(0)
})

test('places in the served code are traced to the source, and never through the map of newer code', async () => {
  const { call, causing, get, save, url, write } = await startGame({ base: '/play/' })
  write('public/old.js', '\nold()')
  write('node_modules/lib/index.js', 'lib()')
  await get('node_modules/lib/index.js')
  const loadedMs = Date.now() - 1
  const locate = (...places) => call('locate', { places, loadedMs })
  const offset = (await get('ball.ts')).indexOf('size')
  const size = { file: 'ball.ts', line: 3, column: 14 }
  expect(
    await locate(
      { url: `${url}ball.ts`, offset },
      { url: `${url}ball.ts?t=1700000000000`, line: 1, column: offset + 1 },
      { url: `${url}plain.js`, line: 1, column: 14 },
      { url: `${url}old.js`, offset: 1 },
    ),
  ).toEqual([size, size, { file: 'plain.js', line: 1, column: 14 }, { file: 'public/old.js', line: 2, column: 1 }])
  const others = ['node_modules/lib/index.js', '@vite/client', 'nothing.ts', '%', '../ball.ts', ''].map(
    (path) => url + path,
  )
  for (const address of [...others, 'http://game.example/play/ball.ts', 'wirehud.js'])
    expect([address, await locate({ url: address, line: 1, column: 1 })]).toEqual([address, [null]])
  await expect(locate({ url, line: 0, column: 1 })).rejects.toThrow('locate takes')

  const old = { url: `${url}ball.ts`, offset }
  await causing('full-reload', () => save('ball.ts', `export const first = 0\n\n${GAME['ball.ts']}`))
  const [, newer] = /play\/(ball\.ts\?t=\d+)/.exec(await get('main.ts'))
  const moved = { ...size, line: 5 }
  expect(await locate(old, { url: url + newer, offset: (await get(newer)).indexOf('size') })).toEqual([moved, moved])
  await causing('full-reload', () => save('ball.ts', 'export const other = 2\n'))
  expect(await locate(old)).toEqual([null])
})
