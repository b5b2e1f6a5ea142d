import { expect, test } from 'vitest'
import { defaultClientConditions, resolveConfig } from 'vite'
import wirehud from '../../console/vite/index.ts'
import { startServer } from './bare-server.js'

test.each([
  [true, 'takes an object of options'],
  [{ debgu: true }, 'has no option "debgu". Did you mean "debug"?'],
  [{ toString: 1 }, 'has no option "toString". It has debug, edit,'],
  [{ edit: 'false' }, 'edit takes true or false, got "false"'],
  [{ scale: '2' }, 'scale takes a number, got "2"'],
  [{ scale: NaN }, 'scale takes a number from 0.5 to 4, got NaN'],
  [{ tickRate: Infinity }, 'tickRate takes ticks a second'],
  [{ overlays: ['gpu', 1] }, 'overlays takes a name or a list of names'],
  [{ toggleKey: true }, 'toggleKey takes a key'],
  [{ exclude: () => true }, 'exclude takes a glob'],
  [{ camera: {} }, 'In the game, call attach(renderer, { camera })'],
  [{ invalidate() {} }, 'cannot send invalidate to the page'],
])('the options %o are refused', (options, message) => {
  expect(() => wirehud(options)).toThrow(message)
})

test('a build gets one condition beside its own, and Vitest gets nothing', async () => {
  const resolved = (command, config, ...plugins) =>
    resolveConfig({ configFile: false, ...config, plugins: [...plugins, wirehud({ debug: true })] }, command)
  const ours = ({ plugins }) => plugins.map(({ name }) => name).filter((name) => name.startsWith('wirehud'))
  const conditions = async (...args) => (await resolved(...args)).environments.client.resolve.conditions

  expect(ours(await resolved('build'))).toEqual(['wirehud:off'])
  expect(await conditions('build')).toEqual(['wirehud-off', ...defaultClientConditions])
  expect(await conditions('build', { resolve: { conditions: ['mine'] } })).toEqual(['mine', 'wirehud-off'])
  expect(await conditions('serve')).toEqual(defaultClientConditions)
  expect(ours(await resolved('serve'))).toContain('wirehud')
  expect(ours(await resolved('serve', {}, [{ name: 'vitest' }]))).toEqual([])
})

test("without debug no file is transformed, and with it only the game's own", async () => {
  const code = 'export function move(a) {\n  return a + 1\n}\n'
  const instrumented = ['a.ts', 'src/b.js', 'c.jsx', 'a.ts?worker_file&type=module']
  const others = [
    'node_modules/lib/index.js',
    'src/skipped.js',
    'a.ts?raw',
    'a.ts?url',
    'a.ts?worker',
    'a.ts?worker_file&type=classic',
    '@id/__x00__virtual.js',
  ]
  const files = Object.fromEntries([...instrumented, ...others.slice(0, 2)].map((path) => [path.split('?')[0], code]))
  const virtual = {
    name: 'virtual',
    resolveId: (id) => (id === '\0virtual.js' ? id : null),
    load: (id) => (id === '\0virtual.js' ? code : null),
  }
  async function served(options) {
    const { get, server } = await startServer(files, options, { plugins: [virtual] })
    const texts = { ssr: (await server.transformRequest('/a.ts', { ssr: true })).code }
    for (const path of [...instrumented, ...others]) texts[path] = (await get(path)).split('//# sourceMappingURL')[0]
    return texts
  }
  const plain = await served(null)
  const changed = async (options) =>
    Object.entries(await served(options)).flatMap(([path, text]) => (text === plain[path] ? [] : [path]))

  expect(plain['@id/__x00__virtual.js']).toContain('a + 1')
  expect(await changed({ edit: true })).toEqual([])
  expect(await changed({ debug: true, exclude: '**/skipped.js' })).toEqual(instrumented)
  expect(await changed({ debug: true, include: ['src/b.*', /lib/] })).toEqual(['src/b.js'])
})
