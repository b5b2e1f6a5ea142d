import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MAX_BODY_BYTES } from '../../console/vite/server/request-guard.ts'
import { hashOf, MAX_FILE_BYTES } from '../../console/vite/server/source-text.ts'
import { startServer } from './bare-server.js'

const OLD = 'export const a = 1\n'
const SAVE = { method: 'save', file: 'a.ts', text: 'export const a = 2\n', hash: hashOf(OLD) }

/** Hands the server's own middlewares a request that says it came from `remoteAddress`. */
function askAsPeer(server, remoteAddress, chunks = [Buffer.from(JSON.stringify(SAVE))]) {
  const headers = { host: 'localhost:1', origin: 'http://localhost:1', 'content-type': 'application/json' }
  const fields = { method: 'POST', url: '/@wirehud/sources', headers, socket: { remoteAddress } }
  return new Promise((resolve) => {
    const response = { getHeader() {}, setHeader() {}, writeHead: resolve, end() {} }
    server.middlewares(Object.assign(Readable.from(chunks), fields), response)
  })
}

test("only the server's own page on this machine reads or saves", async () => {
  // Vite's own checks are off, so that each refusal is ours.
  const { post, read, server, url } = await startServer({ 'a.ts': OLD }, undefined, {
    server: { allowedHosts: true, cors: true },
  })
  const { host, port } = new URL(url)
  const named = (name) => ({ host: `${name}:${port}`, origin: `http://${name}:${port}` })
  for (const [status, headers, method] of [
    [403, { origin: null }],
    [403, { origin: 'null' }],
    [403, { origin: 'http://127.0.0.1:1' }],
    [403, { origin: `https://${host}` }],
    [403, { origin: `http://localhost:${port}` }],
    [403, { origin: `http://${host}.example` }],
    [403, named('game.example')],
    [403, named('localhost.example')],
    [403, named('127.0.0.1.example')],
    [403, { 'x-forwarded-for': '192.0.2.1' }],
    [403, { forwarded: 'for=192.0.2.1' }],
    [405, {}, 'PUT'],
    [415, { 'content-type': 'text/plain' }],
    [415, { 'content-type': 'text/plain; application/json' }],
    [415, { 'content-type': null }],
    [413, { 'content-length': MAX_BODY_BYTES + 1 }],
  ])
    for (const body of [SAVE, { method: 'read', file: 'a.ts' }, { method: 'list' }])
      expect([headers, await post(body, headers, method)]).toEqual([headers, { status, error: expect.any(String) }])
  for (const peer of ['192.0.2.1', '::ffff:192.0.2.1', '2001:db8::1', undefined])
    expect(await askAsPeer(server, peer)).toBe(403)
  expect(await askAsPeer(server, '::1', Array(9).fill(Buffer.alloc(1_000_000)))).toBe(413)
  for (const body of [
    '{',
    'null',
    { method: 'constructor' },
    { ...SAVE, hash: undefined },
    { ...SAVE, file: ['a.ts'] },
  ])
    expect((await post(body)).status).toBe(400)
  expect(read('a.ts')).toBe(OLD)

  for (const name of ['localhost', 'game.localhost', '[::1]'])
    expect((await post({ method: 'list' }, named(name))).result).toEqual(['a.ts'])
  expect(await askAsPeer(server, '::ffff:127.0.0.1')).toBe(200)
  expect(read('a.ts')).toBe(SAVE.text)
})

test('only source files inside the root are listed, read, saved or opened', async () => {
  const hidden = [
    '../outside.ts',
    '../game-2/near.ts',
    '.env',
    '.hidden.ts',
    '.git/hooks/hook.js',
    'src/.cache/a.ts',
    'node_modules/a/index.js',
    'src/Node_Modules/a.js',
    'postcss.config.cts',
    'src/App.CONFIG.js',
    'vite.config.mjs',
    'tools/setting.js',
    'keys.json',
    'notes.txt',
    'src/denied.ts',
    'src/back\\slash.ts',
    'src/a.ts:stream.ts',
    'node_modules./a.js',
  ]
  const sources = ['a.ts', 'src/a b é.tsx', 'src/look.css', 'src/sky.frag']
  const files = {
    ...Object.fromEntries([...hidden, ...sources, 'dist/out.js', 'folder.ts/.keep'].map((path) => [path, ''])),
    'vite.config.mjs': "import './tools/setting.js'\nexport default {}",
  }
  const { call, read, root, save } = await startServer(files, undefined, { server: { fs: { deny: ['denied.*'] } } })
  const links = { 'out.ts': '../outside.ts', 'env.ts': '.env', 'keys.js': 'keys.json', up: '..', lib: 'node_modules' }
  for (const [name, target] of Object.entries({ ...links, 'same.ts': 'a.ts' })) symlinkSync(target, join(root, name))

  expect(await call('list')).toEqual(sources)
  const spellings = ['', 'new.ts', 'folder.ts', 'a.ts/', 'a.ts\0', 'a.ts?raw', 'src/../a.ts', '%2e%2e/outside.ts']
  const absolute = [join(root, 'a.ts'), '/a.ts', `/@fs${root}/a.ts`, 'C:/a.ts', '..\\outside.ts']
  const linked = ['out.ts', 'env.ts', 'keys.js', 'up/outside.ts', 'lib/a/index.js']
  for (const file of [...hidden, ...spellings, ...absolute, ...linked]) {
    const fields = { file, text: 'changed', hash: hashOf(files[file] ?? ''), place: { file, line: 1, column: 1 } }
    for (const method of ['read', 'save', 'baseline', 'open'])
      await expect(call(method, fields), `${method} ${file}`).rejects.toThrow(/^cannot open/)
  }
  for (const [path, text] of Object.entries(files)) expect(read(path)).toBe(text)

  await save('same.ts', OLD)
  expect(read('a.ts')).toBe(OLD)
  const piece = fc.constantFrom('..', '.', '/', '\\', 'up', 'game', 'src', 'a.ts', 'outside.ts', '%2f', '\0', ' ')
  const reachesOnlySources = fc.asyncProperty(fc.array(piece, { maxLength: 7 }), async (pieces) => {
    const file = await call('read', { file: pieces.join('') }).catch(() => null)
    expect(file?.text ?? OLD).toBe(OLD)
  })
  await fc.assert(reachesOnlySources)
})

test('without edit, a file is read and not saved', async () => {
  const { call, read } = await startServer({ 'a.ts': OLD }, {})
  expect(await call('read', { file: 'a.ts' })).toEqual({ text: OLD, hash: SAVE.hash, diagnostic: null })
  await expect(call('save', SAVE)).rejects.toThrow('wirehud({ edit: true })')
  expect(read('a.ts')).toBe(OLD)
})

test('a save keeps every byte, and loses nothing when it is refused or fails', async () => {
  const windows = '\uFEFF// é 😀\r\nlet a\r\n'
  const latin = Buffer.from('// caf\xe9\n', 'latin1')
  const { call, read, root, save, write } = await startServer({
    'a.ts': OLD,
    'index.html': '',
    'windows.ts': windows,
    'latin.ts': latin,
    'wide.ts': Buffer.from('let a', 'utf16le'),
    'large.ts': ' '.repeat(MAX_FILE_BYTES + 1),
  })
  chmodSync(join(root, 'windows.ts'), 0o775)
  const { text } = await call('read', { file: 'windows.ts' })
  expect((await save('windows.ts', `${text}let b\r\n`)).file.diagnostic).toBeNull()
  expect([read('windows.ts'), statSync(join(root, 'windows.ts')).mode & 0o777]).toEqual([`${windows}let b\r\n`, 0o775])

  for (const file of ['latin.ts', 'wide.ts']) await expect(call('read', { file })).rejects.toThrow('is not UTF-8')
  await expect(call('save', { ...SAVE, file: 'latin.ts', hash: hashOf(latin.toString()) })).rejects.toThrow('UTF-8')
  expect(readFileSync(join(root, 'latin.ts'))).toEqual(latin)
  await expect(call('read', { file: 'large.ts' })).rejects.toThrow('is over 2.0 MB')
  await expect(save('a.ts', 'é'.repeat(MAX_FILE_BYTES / 2 + 1))).rejects.toThrow('is over 2.0 MB')
  for (const odd of ['\0', '\ud83d']) await expect(save('a.ts', `// ${odd}`)).rejects.toThrow('was not saved')
  await expect(save('index.html', '<p>')).rejects.toThrow('can only be read')

  const handle = await open(join(root, 'a.ts'))
  await handle.close()
  vi.spyOn(Object.getPrototypeOf(handle), 'sync').mockRejectedValueOnce(new Error('ENOSPC'))
  await expect(call('save', SAVE)).rejects.toThrow('a.ts was not saved, and is unchanged: ENOSPC')
  expect([read('a.ts'), readdirSync(root).filter((name) => name.startsWith('.'))]).toEqual([OLD, []])

  const both = await Promise.all(['// one', '// two'].map((each) => call('save', { ...SAVE, text: each })))
  expect(both.filter(({ saved }) => saved)).toHaveLength(1)
  expect(both.map(({ file }) => file.text)).toEqual([read('a.ts'), read('a.ts')])
  write('a.ts', '// theirs')
  const late = await call('save', { ...SAVE, hash: both[0].file.hash })
  expect([late.saved, late.file.text, read('a.ts')]).toEqual([false, '// theirs', '// theirs'])
})

test("the baseline is git's index, and the user's editor gets the place", async () => {
  const { call, read, root, write } = await startServer(
    {
      '-a b.ts': 'one\r\n',
      'new.ts': '',
      '.gitattributes': '*.ts text eol=crlf',
      '../editor': '#!/bin/sh\necho "$@" > "$0.log"',
      '../editor.log': '',
    },
    {},
    { base: '/play/' },
  )
  const baseline = (file) => call('baseline', { file })
  expect(await baseline('-a b.ts')).toBeNull()
  for (const args of [['init'], ['add', 'game/-a b.ts']])
    execFileSync('git', args, { cwd: join(root, '..'), stdio: 'ignore' })
  write('-a b.ts', 'two\r\n')
  expect([await baseline('-a b.ts'), await baseline('new.ts')]).toEqual(['one\r\n', null])

  chmodSync(join(root, '../editor'), 0o755)
  vi.stubEnv('LAUNCH_EDITOR', join(root, '../editor'))
  onTestFinished(vi.unstubAllEnvs)
  await expect(call('open', { place: { file: 'new.ts', line: '1 --wait', column: 1 } })).rejects.toThrow('open takes')
  await call('open', { place: { file: '-a b.ts', line: 3, column: 2 } })
  await expect.poll(() => read('../editor.log'), { timeout: 20_000 }).toBe(`${root}/-a b.ts 3 2\n`)
})
