import { trait } from 'koota'
import { Fragment, StrictMode, Suspense, useEffect } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { entityId, registerTrait, Seat, SpinTrait, Transform, Wallet } from 'wirehud/engine'
import {
  Entity,
  Game,
  Modal,
  mountHeadlessScene,
  Player,
  Scene,
  Screen,
  Spin,
  useEntity,
  useGame,
  useHero,
  useWorld,
} from 'wirehud/game'
import { serveRoom } from 'wirehud/room'
import { roomOf } from '../../../engine/room/room-link.ts'
import { Match } from '../../../samples/coins/duel-rules.ts'
import { Duel } from '../../../samples/coins/duel.tsx'

const Level = trait({ number: 1, over: false })
registerTrait('level', Level)
const Glow = trait({ power: 0 })

async function serve(scene) {
  const room = await serveRoom({ scene, port: 0, allowEdits: true })
  onTestFinished(room.close)
  return room.url
}

async function join(scene, room) {
  const game = await mountHeadlessScene(scene, { room })
  onTestFinished(() => game.unmount())
  const link = roomOf(game)
  const edit = (body) => link.request({ kind: 'edit', edit: body })
  return { game, link, edit, set: (id, name, field, value) => edit({ kind: 'set', id, trait: name, field, value }) }
}

const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 10 })

/** One build of a scene. `rename` stands for a minifier, and `seen` gets the id and x of each mounted gem, and the hero. */
function build({ rename = (component) => component, extra = null } = {}) {
  const seen = { gems: new Map(), hero: null }
  const Witness = rename(function Witness({ name }) {
    const { world } = useGame()
    const entity = useEntity()
    const text = useWorld(() => entity() && `#${entityId(world, entity())} at ${entity().get(Transform).x}`)
    useEffect(() => {
      seen.gems.set(name, text)
      return () => seen.gems.delete(name)
    }, [name, text])
    return null
  })
  const Gem = rename(function Gem({ name, x }) {
    return (
      <Entity position={[x, 0, 0]} traits={[Glow({ power: x }), Wallet({ coins: 5 })]}>
        <Spin speed={x} />
        <Witness name={name} />
        <Screen anchor={[0, 1, 0]}>
          <p>HTML, which a headless root would throw at</p>
        </Screen>
      </Entity>
    )
  })
  const Cave = rename(function Cave() {
    const { world } = useGame()
    const { number, over } = useWorld(() => world.queryFirst(Level)?.get(Level) ?? Level.schema)
    const hero = useHero()
    useEffect(() => void Object.assign(seen, { hero }), [hero])
    const next = () => world.queryFirst(Level).set(Level, { number: number + 1, over: false })
    return (
      <Scene name="Cave">
        <Entity traits={[Level]} />
        {/* Without names, this place and that of the key 1 below differ only in that one is a key. */}
        <Gem name="fixed" x={number} />
        <Gem key={number} name="keyed" x={10 * number} />
        <Fragment key={`heroes ${number}`}>
          <Player />
          <Player />
        </Fragment>
        {over && <Modal title="Done" onClose={next} />}
        {extra}
      </Scene>
    )
  })
  return { Cave, seen }
}

const minify = (component) => Object.defineProperty(component, 'name', { value: 'e' })

test("a replica's components follow the room's entities, whatever their names and whatever is around the scene", async () => {
  const url = await serve(build().Cave)
  const { Cave, seen } = build({ rename: minify })
  const Page = () => (
    <StrictMode>
      <Game>
        <group />
        <Suspense>
          <Cave />
        </Suspense>
      </Game>
    </StrictMode>
  )
  const { game, link, edit, set } = await join(Page, url)
  const gems = (of = seen) => Object.fromEntries(of.gems)
  await link.request({ kind: 'pause' })
  expect(gems()).toEqual({ fixed: '#2 at 1', keyed: '#3 at 10' })
  expect(game.world.query(Glow).map((gem) => gem.get(Glow).power)).toEqual([1, 10])
  expect(entityId(game.world, seen.hero())).toBe(4)

  await set(2, 'spin', 'speed', 7)
  await set(2, 'wallet', 'coins', 9)
  await edit({ kind: 'delete', id: 3 })
  expect(gems()).toEqual({ fixed: '#2 at 1' })

  const late = build()
  const second = await join(late.Cave, url)
  expect(gems(late.seen)).toEqual({ fixed: '#2 at 1' })
  expect(entityId(second.game.world, late.seen.hero())).toBe(5)
  // Its components have not written their props over the edits.
  expect([SpinTrait, Wallet].map((each) => second.game.ids.get(2).get(each))).toEqual([{ speed: 7 }, { coins: 9 }])
  const watcher = build()
  await join(watcher.Cave, url)
  expect(watcher.seen.hero()).toBeUndefined()

  await edit({ kind: 'restore', id: 3 })
  expect(gems()).toEqual({ fixed: '#2 at 1', keyed: '#3 at 10' })
  expect(game.ids.get(3).get(Glow)).toEqual({ power: 10 })

  // The second player misses the new round.
  await set(1, 'level', 'over', true)
  expect(game.modals.stack.map(({ title }) => title)).toEqual(['Done'])
  second.link.drop(200)
  game.edit({ kind: 'close' })
  await until(() => game.modals.stack.length === 0 && late.seen.gems.get('keyed') === '#6 at 20')
  for (const each of [seen, late.seen]) expect(gems(each)).toEqual({ fixed: '#2 at 2', keyed: '#6 at 20' })
  await until(() => seen.hero() && late.seen.hero())
  expect([entityId(game.world, seen.hero()), entityId(second.game.world, late.seen.hero())]).toEqual([7, 8])
  expect([link.problem, second.link.problem]).toEqual(['', ''])
  expect(second.game.dump()).toEqual(game.dump())

  await set(6, 'transform', 'x', 21)
  game.placeObjects()
  const { object } = game.views.objects.get(6)
  expect(object.position.x).toBe(21)
  await link.request({ kind: 'resume' })
  await until(() => {
    game.placeObjects()
    return object.quaternion.y !== game.ids.get(6).get(Transform).qy
  })
})

test('a scene that differs from the room, and a room that is not there, are refused with the cause', async () => {
  const Statue = () => <Entity />
  const room = await serveRoom({ scene: build({ extra: <Statue /> }).Cave, port: 0 })
  onTestFinished(room.close)
  const joining = (extra) => mountHeadlessScene(build({ extra }).Cave, { room: room.url })
  await expect(joining(null)).rejects.toThrow(/no component here stands for the room's Statue #6\. Mount the room's/)
  const Twin = () => <Statue />
  const { Cave } = build({ extra: <Statue /> })
  const WithTwin = () => [<Cave key="cave" />, <Twin key="twin" />]
  await expect(mountHeadlessScene(WithTwin, { room: room.url })).rejects.toThrow(/the room has no entity for <Statue>/)
  await room.close()
  await expect(joining(null)).rejects.toThrow(/cannot join a room at/)
})

test('an anchored Screen says what is wrong with it', async () => {
  const mounting = (screen) => mountHeadlessScene(() => screen)
  const inEntity = (props) => mounting(<Entity>{<Screen {...props}>tag</Screen>}</Entity>)
  vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => vi.restoreAllMocks())
  await expect(mounting(<Screen within={3}>tag</Screen>)).rejects.toThrow('goes inside an <Entity> or a <Player>')
  await expect(inEntity({ anchor: [0, 2] })).rejects.toThrow('anchor takes [x, y, z]')
  await expect(inEntity({ within: NaN })).rejects.toThrow('within takes metres')
})

test('the coin game for two waits for both, names the winner, and waits again when one leaves', async () => {
  const url = await serve(Duel)
  const { game, link, edit, set } = await join(Duel, url)
  const match = () => game.world.queryFirst(Match).get(Match)
  const step = (ticks) => link.request({ kind: 'step', ticks })
  await link.request({ kind: 'pause' })
  await set(3, 'wallet', 'coins', 4)
  await step(2)
  expect(match()).toEqual({ state: 'waiting', layout: 0, secondsLeft: 45 })

  const second = await join(Duel, url)
  await step(1)
  expect(match()).toMatchObject({ state: 'playing', layout: 1 })
  const heroes = game.world.query(Seat)
  expect(heroes.map((hero) => hero.get(Wallet).coins)).toEqual([0, 0])

  await set(4, 'transform', 'x', 8)
  await set(4, 'wallet', 'coins', 2)
  await set(4, 'health', 'current', 0)
  await step(1)
  expect(game.dump().entities[4]).toMatchObject({ transform: { x: 1.5 }, health: { current: 3 }, wallet: { coins: 2 } })
  await set(2, 'match', 'secondsLeft', 0)
  await step(1)
  expect(game.modals.stack.map(({ title }) => title)).toEqual(['Pink wins'])
  await edit({ kind: 'close' })
  expect(match()).toEqual({ state: 'playing', layout: 2, secondsLeft: 45 })

  await second.game.unmount()
  await until(() => game.world.query(Seat).length === 1)
  await step(1)
  expect([match().state, link.problem]).toEqual(['waiting', ''])
})
