import { flushSync } from '@react-three/fiber'
import { trait } from 'koota'
import { StrictMode, use, useEffect, useState } from 'react'
import { Raycaster, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { attachDevtools, entityId, registerMap } from 'wirehud/engine'
import {
  Bob,
  Chase,
  Entity,
  Health,
  mountHeadlessScene,
  Pickup,
  Player,
  registerBehaviour,
  Spin,
  Trigger,
  useBehaviour,
  useHeadless,
  World,
} from 'wirehud/game'
import { Meadow } from '../../../samples/coins/meadow.tsx'
import { mount, named, outline, store } from '../games.js'

registerMap('yard', {
  size: 30,
  obstacles: [
    { at: [0, -4], size: [12, 2, 1] },
    { at: [10, 10], size: [7, 2, 7] },
  ],
  regions: { behind: { at: [0, -8], radius: 2 } },
  paths: {
    tour: [
      [5, 0],
      [5, 4],
    ],
  },
  views: { gate: { eye: [0, 5, 9], target: [0, 0, 0] } },
})

function Coin({ speed = 3, ...props }) {
  return (
    <Entity {...props}>
      <Spin speed={speed} />
      <Bob />
      <Pickup />
      <mesh>
        <sphereGeometry args={[0.5, 32, 16]} />
      </mesh>
    </Entity>
  )
}

/** A scene whose `set` renders it again with other props. */
async function mountWithState(render, first, options) {
  const handle = {}
  const game = await mount(function Level() {
    const [state, setState] = useState(first)
    useEffect(() => void (handle.set = (next) => flushSync(() => setState(next))), [])
    return render(state)
  }, options)
  return { game, set: (next) => handle.set(next) }
}

test('a round is won with walkTo and stepUntil', async () => {
  await mount(Meadow)
  const coins = named('Coin')
  expect(coins).toHaveLength(12)
  let last
  for (const { id } of coins) if (id in store().dump().entities) last = await store().walkTo({ destination: id })
  expect(last).toMatchObject({ modal: 'You won' })
  expect(await store().stepUntil({ until: 'round.state == "won" && wallet.coins == 12' })).toEqual({
    held: true,
    value: true,
    steps: 0,
    modal: 'You won',
  })

  store().closeModal()
  expect([named('Coin').length, store().modal]).toEqual([12, null])
  const caught = await store().stepUntil({ until: ({ tick }) => tick > 1e6 })
  expect(caught).toMatchObject({ held: false, value: false, modal: 'Time is up', steps: expect.closeTo(2700, -1) })
})

test("the tree has the developer's names, and the same ids under StrictMode", async () => {
  const Tower = () => (
    <Entity>
      <Coin />
    </Entity>
  )
  const Run = () => (
    <>
      <World map="yard" />
      <Player />
      <Coin />
      <Entity />
      <Tower />
    </>
  )
  await mount(Run)
  const tree = outline()
  expect(tree).toEqual([
    'Run',
    '  World #1',
    '  Player #2',
    '    Walker',
    '  Coin #3',
    '    Spin',
    '    Bob',
    '    Pickup',
    '  Entity #4',
    '  Tower #5',
    '    Coin #6',
    '      Spin',
    '      Bob',
    '      Pickup',
  ])
  expect(named('Spin')[0]).toEqual({ id: '3/spin', name: 'Spin', kind: 'behaviour', props: { speed: 3 }, children: [] })
  expect(store().tree).toBe(store().tree)
  const { hash } = store().dump()
  const { set } = await mountWithState(
    (on) =>
      on && (
        <StrictMode>
          <Run />
        </StrictMode>
      ),
    false,
  )
  set(true)
  expect([outline().slice(1), store().dump().hash]).toEqual([tree.slice(1), hash])
  set(false)
  expect(outline()).toEqual(['Level'])
})

test('an edit is checked and clamped, outlasts a render, and gives way to a changed prop', async () => {
  const { game, set } = await mountWithState((props) => <Coin {...props} />, { speed: 3 })
  const speed = () => store().dump().entities[1].spin.speed
  const heard = vi.fn()
  game.world.onChange((await import('wirehud/engine')).SpinTrait, heard)
  expect(store().setProp({ id: '1/spin', name: 'speed', value: 500 })).toBe(20)
  expect([speed(), named('Spin')[0].edits, store().copyAsProp('1/spin'), heard.mock.calls.length]).toEqual([
    20,
    { speed: 20 },
    'speed={20}',
    1,
  ])
  set({ speed: 3 })
  expect(speed()).toBe(20)
  store().resetProps('1/spin')
  expect([speed(), named('Spin')[0].edits]).toEqual([3, undefined])
  store().setProp({ id: 1, name: 'spin.speed', value: 7 })
  set({ speed: 4, position: [1, 2, 3] })
  expect([speed(), named('Spin')[0].edits, store().dump().entities[1].transform.z]).toEqual([4, undefined, 3])

  const { hash } = store().dump()
  for (const [edit, message] of [
    [{ id: '1/spin', name: 'speed', value: '7' }, 'speed takes a finite number, got "7"'],
    [{ id: '1/spin', name: 'speed', value: NaN }, 'finite number'],
    [{ id: '1/spin', name: 'sped', value: 1 }, 'Did you mean "speed"'],
    [{ id: '1/spin', name: '__proto__', value: {} }, 'has no prop'],
    [{ id: '1/spn', name: 'speed', value: 1 }, 'Did you mean "spin"'],
    [{ id: 99, name: 'speed', value: 1 }, 'no row has the id "99"'],
  ])
    expect(() => store().setProp(edit)).toThrow(message)
  expect(store().dump().hash).toBe(hash)
})

test("a deleted entity takes its children and its row down, and a game's behaviour can be added", async () => {
  const Glow = trait({ power: 1 })
  const GlowBehaviour = {
    trait: Glow,
    description: 'Shines',
    wiki: '/glow',
    source: 'glow.ts',
    ranges: { power: { max: 5 } },
  }
  onTestFinished(registerBehaviour('glow', GlowBehaviour))
  const unmounted = vi.fn()
  const Light = () => (
    useBehaviour(GlowBehaviour, { power: 2 }),
    useEffect(() => unmounted, []),
    useHeadless() ? null : <broken />
  )
  await mount(() => (
    <World map="yard">
      <Player movement={{ speed: 5 }} />
      <Entity>
        <Light />
        <Coin position={[5, 5]} />
      </Entity>
    </World>
  ))
  expect(store().describe(3)).toMatchObject({
    behaviours: [{ name: 'Glow', description: 'Shines', wiki: '/glow', source: 'glow.ts', props: { power: 2 } }],
    relations: { parent: '1', children: ['4'] },
    screenRect: null,
    screenshot: null,
  })
  expect(store().describe('Player').systems).toEqual(['input', 'resolve'])
  store().setProp({ id: 'Player', name: 'speed', value: 7 })
  expect(store().copyAsProp('Player')).toBe('movement={{ speed: 7 }}')
  expect(
    store()
      .behaviourOptions(4)
      .map(({ name }) => name),
  ).toEqual(['health', 'glow'])
  for (const name of ['health', 'glow']) store().addBehaviour(4, name)
  expect(store().readDisabledActions(4)).toMatchObject({
    addBehaviour: 'Has every registered behaviour',
    focusCamera: 'No camera is mounted',
    hide: 'Nothing draws it',
  })
  expect(() => store().deleteEntity('World')).toThrow('The world')
  expect(() => store().hide(4)).toThrow('Nothing draws it')
  expect(() => store().capture('gate')).toThrow('headless')

  store().select('4/glow')
  store().deleteEntity(3)
  expect([outline().slice(1), unmounted.mock.calls.length, store().selectedId]).toEqual([
    ['  World #1', '    Player #2', '      Walker'],
    1,
    null,
  ])
  expect(() => store().describe(4)).toThrow('entity #4 is no longer alive')
})

test('the hero is stopped by a wall, jumps, and walks round the wall on the navmesh', async () => {
  const [entered, collected] = [[], vi.fn()]
  await mount(() => (
    <World map="yard">
      <Player position={[0, 0]} />
      <Entity position={[0, -8]}>
        <Trigger radius={1} onEnter={() => entered.push('in')} onExit={() => entered.push('out')} />
        <Pickup radius={0} onCollect={collected} />
      </Entity>
      <Coin position={[5, 4]} />
    </World>
  ))
  const at = () => store().dump().entities[2].transform
  store().holdKeys('w')
  store().step(2)
  expect(at().z).toBeCloseTo(-3.08, 1)
  store().holdKeys('Space')
  store().step(0.33)
  expect(at().y).toBeCloseTo(1.2, 0)
  store().holdKeys()
  const walk = await store().walkTo({ destination: 'behind' })
  expect(walk).toMatchObject({ arrived: true, at: { x: expect.closeTo(0, 0), z: expect.closeTo(-8, 0) } })
  expect(walk.steps).toBeGreaterThan(130)
  expect(await store().walkTo({ destination: 'tour', steps: 5 })).toMatchObject({ arrived: false, steps: 5 })
  expect((await store().walkTo({ destination: 'tour' })).arrived).toBe(true)
  expect([entered, store().evaluate('wallet.coins'), named('Coin')]).toEqual([['in', 'out'], 1, []])
  expect(() => store().setProp({ id: 3, name: 'onEnter', value: () => {} })).toThrow('holds a function')

  const { hash } = store().dump()
  await expect(store().walkTo({ destination: [90, 0] })).rejects.toThrow('no walkable ground within 2 m of 90, 0')
  await expect(store().walkTo({ destination: { x: 10, z: 10 } })).rejects.toThrow(/no walkable ground|cut off/)
  await expect(store().walkTo({ destination: [NaN, 1] })).rejects.toThrow('a destination is')
  await expect(store().walkTo({ destination: 'nowhere' })).rejects.toThrow('no row has the id')
  expect(store().dump().hash).toBe(hash)
})

test('a chaser comes round the wall, and hurts once for each grace', async () => {
  await mount(() => (
    <World map="yard">
      <Player position={[0, 0]}>
        <Health max={5} />
      </Player>
      <Entity position={[0, -8]} lift={0.05}>
        <Chase speed={6} />
      </Entity>
    </World>
  ))
  expect(store().describe(3).relations.chases).toBe('2')
  expect((await store().stepUntil({ until: 'health.current == 4' })).steps).toBeGreaterThan(140)
  expect((await store().stepUntil({ until: 'health.current == 3' })).steps).toBeCloseTo(60, -0.5)
})

test('a ray picks the nearest entity, before and after its tree is built, and passes through a hidden one', async () => {
  const { world, views } = await mount(() => [0, 1].map((i) => <Coin key={i} position={[0, 0, -3 * i]} />))
  const picked = () =>
    entityId(world, store().pickEntity(world, new Raycaster(new Vector3(0.1, 0.1, 5), new Vector3(0, 0, -1))))
  const { geometry } = views.objects.get(1).object.children[0]
  const index = geometry.index.array.slice()
  expect(picked()).toBe(1)
  const { pickTrees } = await import('../../../engine/devtools/pick.ts')
  await pickTrees.load()
  expect([picked(), pickTrees.find(geometry) !== undefined, geometry.index.array]).toEqual([1, true, index])
  views.objects.get(1).object.visible = false
  expect(picked()).toBe(2)
  expect(store().pickRow(0, 0)).toBeNull()
})

test('views and shots frame their subject', async () => {
  const { PerspectiveCamera } = await import('three')
  await mount(() => <World map="yard" />)
  expect(store().frameView('gate')).toEqual({ eye: [0, 5, 9], target: [0, 0, 0], fov: 40 })
  for (const [aspect, pose] of [
    [2, store().frameView('map', 2)],
    [0.5, store().frameShot({ angle: 'left', subject: 'all' }, 0.5)],
  ]) {
    const camera = new PerspectiveCamera(pose.fov, aspect)
    camera.position.set(...pose.eye)
    camera.lookAt(...pose.target)
    camera.updateMatrixWorld()
    const corners = [-15, 15].flatMap((x) => [-15, 15].map((z) => new Vector3(x, 0, z).project(camera)))
    expect(Math.max(...corners.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toSatisfy(
      (edge) => edge > 0.8 && edge < 1,
    )
  }
  expect(() => store().frameView('gaet')).toThrow('Did you mean "gate"')
  expect(() => store().frameShot({ zoom: 0 })).toThrow('zoom takes')
})

test('presets go by component, are stored under a version, and open from version 1', async () => {
  const key = JSON.stringify(['game', 'Coin', 'fast'])
  const stored = `{"version":1,"data":{${JSON.stringify(key)}:{"spin":{"speed":9},"bob":{"height":99,"gone":1},"lost":{}}}}`
  const storage = new Map([['wirehud.presets', stored]])
  await mount(() => [<Coin key="a" />, <Coin key="b" />, <Entity key="c" />], { storage })
  expect(() => store().savePreset('x')).toThrow('nothing is selected')
  store().select(1)
  store().applyPreset('fast')
  expect([store().preset, store().dump().entities[1]]).toMatchObject([
    'fast',
    { spin: { speed: 9 }, bob: { height: 5 } },
  ])
  store().savePreset('schnell ü')
  store().select(2)
  expect([store().presets, store().preset]).toEqual([['fast', 'schnell ü'], null])
  store().applyPreset('schnell ü')
  expect(store().dump().entities[2].spin.speed).toBe(9)
  expect(Object.keys(JSON.parse(storage.get('wirehud.presets')).data)).toHaveLength(2)
  store().select(3)
  expect(() => store().applyPreset('fast')).toThrow('Entity has no preset "fast"')

  const newer = new Map([['wirehud.presets', '{"version":2,"data":[]}']])
  await mount(() => <Coin />, { storage: newer })
  store().select(1)
  store().savePreset('kept in memory')
  expect([newer.get('wirehud.presets'), store().log.at(-1).text]).toEqual([
    '{"version":2,"data":[]}',
    expect.stringContaining('newer wirehud'),
  ])
})

test('a mount waits for Suspense, rejects with what a component throws, and can be ended twice', async () => {
  const loaded = new Promise((resolve) => setTimeout(resolve, 20))
  const game = await mountHeadlessScene(() => (use(loaded), (<Coin />)))
  attachDevtools(game)
  expect(store().step(1).steps).toBe(60)
  await game.unmount()
  game.world.destroy()
  expect(store().tree).toEqual([])
  const error = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => error.mockRestore())
  await expect(mountHeadlessScene(() => <World map="yrad" />)).rejects.toThrow('Did you mean "yard"')
  await expect(mountHeadlessScene(() => <Spin />)).rejects.toThrow('goes inside an <Entity>')
  await expect(mountHeadlessScene(<Coin />)).rejects.toThrow('takes a component')
})
