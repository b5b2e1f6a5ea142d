// The version checks, with stand-ins for old peers. old-peers.spec.js installs the real ones.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { loadPeers } from '../../console/remote/driver/peers.ts'
import { checkVersion, NEEDS } from '../../engine/base/peers.ts'
import { registerTrait, traitLabel } from '../../engine/base/trait-names.ts'

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))
const { dependencies, peerDependencies, peerDependenciesMeta } = readJson('package.json')

/** Imports made after this get `change(the real module)` for `name`. */
function replace(name, change) {
  vi.resetModules()
  vi.doMock(name, async (original) => change(await original()))
  onTestFinished(() => vi.doUnmock(name))
}

test('three is the only peer with a range, also among what wirehud brings with it', () => {
  const { three, ...optional } = peerDependencies
  expect([three, new Set(Object.values(optional))]).toEqual(['>=0.160.0', new Set(['*'])])
  expect(Object.keys(peerDependenciesMeta)).toEqual(Object.keys(optional))

  const brought = new Set(Object.keys(dependencies))
  const peers = []
  for (const name of brought) {
    const manifest = readJson(`node_modules/${name}/package.json`)
    for (const next of Object.keys(manifest.dependencies ?? {})) brought.add(next)
    peers.push(...Object.entries(manifest.peerDependencies ?? {}))
  }
  expect(peers).toEqual([['three', '>= 0.159.0']])
})

test('each optional peer is checked by a feature, and listed in the docs', () => {
  const needs = Object.values(NEEDS).flatMap((peers) => Object.entries(peers))
  // react-dom has the version of react.
  expect(new Set([...needs.map(([peer]) => peer), 'react-dom'])).toEqual(new Set(Object.keys(peerDependenciesMeta)))
  const docs = readFileSync('docs/install.md', 'utf8')
  for (const [peer, least] of needs) expect(docs).toContain(`\`${peer}\` ${least}`)
})

test('versions are compared as numbers', () => {
  const check = (found) => () => checkVersion('wirehud/engine', 'koota', found)
  for (const found of ['0.6.4', '0.6.10', '0.10.0', '1.0.0', '0.6.4-beta.1', '0.0.0-experimental-4'])
    expect(check(found)).not.toThrow()
  for (const found of ['0.6.3', '0.5.30', '0.0.9'])
    expect(check(found)).toThrow(
      `wirehud/engine needs koota 0.6.4 or later, and found ${found}. Run: npm install koota@`,
    )
})

test('in Node, a peer that is too old is named before it is imported', async () => {
  const game = mkdtempSync(join(tmpdir(), 'wirehud-'))
  onTestFinished(() => rmSync(game, { recursive: true }))
  mkdirSync(join(game, 'node_modules/vite'), { recursive: true })
  const load = vi.fn(async () => 'loaded')
  const loadWith = (version) => {
    writeFileSync(join(game, 'node_modules/vite/package.json'), JSON.stringify({ version, exports: {} }))
    return loadPeers('loading a scene', load, join(game, 'src/game.js'))
  }
  await expect(loadWith('4.5.14')).rejects.toThrow('needs vite 5 or later, and found 4.5.14')
  expect(load).not.toHaveBeenCalled()
  expect(await loadWith('10.0.0')).toBe('loaded')
})

test('the engine names an old Rapier', async () => {
  replace('@dimforge/rapier3d-compat', () => import('rapier-0.14'))
  const { loadRapier } = await import('../../engine/simulation/rapier.ts')
  await expect(loadRapier()).rejects.toThrow('needs @dimforge/rapier3d-compat 0.19 or later, and found 0.14.0')
})

test("the engine names an old koota, and takes up none of koota's 16 worlds", async () => {
  replace('koota', (koota) => ({
    ...koota,
    createWorld() {
      const world = koota.createWorld()
      return { [koota.$internal]: {}, destroy: () => world.destroy() }
    },
  }))
  const { createHeadlessGame } = await import('../../engine/simulation/headless.ts')
  for (let i = 0; i < 17; i++) await expect(createHeadlessGame()).rejects.toThrow('needs koota 0.6.4 or later')
})

test('a trait of koota 0.4 is refused by the engine with the version that it needs, and has a label in the tree', () => {
  const old = Object.assign(() => {}, { schema: { hp: 0 }, [Symbol('internal')]: { id: 7 } })
  expect(() => registerTrait('health', old)).toThrow('needs koota 0.6.4 or later')
  expect(traitLabel(old)).toBe('trait7(hp)')
})

test.each([
  ['react', { version: '18.3.1' }, 'needs react 19 or later, and found 18.3.1'],
  ['@react-three/fiber', { flushSync: undefined }, 'needs @react-three/fiber 9.3 or later'],
])('wirehud/game names an old %s', async (peer, old, message) => {
  replace(peer, (module) => ({ ...module, ...old }))
  const { Game, mountHeadlessScene } = await import('wirehud/game')
  expect(() => Game({})).toThrow(message)
  await expect(mountHeadlessScene(() => null)).rejects.toThrow(message)
})

test('wirehud/react names an old React', async () => {
  replace('react', (react) => ({ ...react, version: '17.0.2', useRef: () => ({}), useLayoutEffect() {} }))
  const { usePanel } = await import('wirehud/react')
  expect(() => usePanel('player', () => {})).toThrow('needs react 18 or later, and found 17.0.2')
})

test('<Overlay> names an old R3F', async () => {
  replace('@react-three/fiber', (fiber) => ({ ...fiber, useThree: () => () => ({}) }))
  const { Overlay } = await import('wirehud/react')
  expect(() => Overlay.render({}, null)).toThrow('needs @react-three/fiber 8 or later')
})
