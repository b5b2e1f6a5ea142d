import fc from 'fast-check'
import { relation, trait } from 'koota'
import { Color, Mesh, Quaternion, Vector3 } from 'three'
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createHeadlessGame, entityById, registerTrait, Transform } from 'wirehud/engine'
import { ByteWriter } from '../../../engine/base/bytes.ts'
import {
  decodeMessage,
  decodeRequest,
  encodeMessage,
  encodeRequest,
  UpdateWriter,
} from '../../../engine/room/codec/index.ts'
import { EMPTY_STATE, emptyTable } from '../../../engine/room/codec/room-state.ts'
import { decodeUpdate } from '../../../engine/room/codec/update-reader.ts'
import { encodeUpdate } from '../../../engine/room/codec/update-writer.ts'
import { valueFromText, valueToText } from '../../../engine/room/codec/values.ts'
import { Replica } from '../../../engine/room/replica/replica.ts'

const TRAITS = {
  tag: trait(),
  pair: trait({ a: 0, b: '' }),
  bag: trait(() => ({ items: [] })),
  aim: trait({ at: () => new Vector3(), turn: () => new Quaternion(), trail: () => [new Vector3()] }),
  tint: trait(() => new Color()),
}
const RELATIONS = {
  likes: relation(),
  owes: relation({ store: { sum: 0 } }),
  follows: relation({ exclusive: true }),
  childOf: relation({ autoDestroy: 'orphan' }),
  sees: relation({ store: () => ({ from: new Vector3() }) }),
}
const { tag: Tag, pair: Pair, bag: Bag, aim: Aim, tint: Tint } = TRAITS
const undos = Object.entries({ ...TRAITS, ...RELATIONS }).map(([name, each]) => registerTrait(name, each))
afterAll(() => undos.forEach((undo) => undo()))

const anything = fc.anything({
  maxDepth: 3,
  maxKeys: 3,
  key: fc.oneof(fc.constantFrom('__proto__', 'constructor', 'toString'), fc.string({ maxLength: 3 })),
  stringUnit: fc.constantFrom('a', '"', '\n', 'é', '\ud83d', '\ude00'),
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
})
const value = fc.oneof(fc.constantFrom(NaN, -0, 0, Infinity, -Infinity, undefined, null), fc.double(), anything)
const utf8 = (text) => new TextEncoder().encode(text)

/** A game that takes updates with no link between. */
async function follower() {
  const game = await createHeadlessGame()
  const replica = new Replica(game, () => {})
  const take = (bytes) => {
    replica.show(decodeUpdate(replica.state, bytes).state)
    return replica.problem
  }
  return { game, replica, take }
}

async function roomAndFollower(scene) {
  const room = await createHeadlessGame({ scene })
  const { game, replica, take } = await follower()
  onTestFinished(() => [room, game].forEach((each) => each.dispose()))
  const writer = new UpdateWriter(room)
  take(writer.whole())
  return { room, game, replica, writer, take, update: () => take(writer.changes()) }
}

describe('values and messages', () => {
  test('any value comes back as it was', () => {
    fc.assert(
      fc.property(value, (sent) => {
        expect(valueFromText(valueToText(sent))).toEqual(sent)
      }),
    )
    const loop = { list: [], buffer: Uint8Array.of(1, 2).buffer, longs: BigInt64Array.of(-1n) }
    loop.list.push(loop)
    const back = valueFromText(valueToText(loop))
    expect(back).toEqual(loop)
    expect(back.list[0]).toBe(back)
    expect(Object.getPrototypeOf(valueFromText('{"__proto__":{"admin":true}}'))).toBe(Object.prototype)
  })

  test('messages and requests come back, and one of no known form is refused', () => {
    const bytes = Uint8Array.of(0, 1, 255)
    for (const message of [
      { kind: 'welcome', protocol: 1, player: 2, scene: 'é', seed: -1, tickRate: 60, allowEdits: false },
      { kind: 'welcome', protocol: 2 },
      { kind: 'answer', id: 3, error: '', value: [NaN, -0] },
      { kind: 'update', bytes },
      { kind: 'shapes', bytes },
    ])
      expect(decodeMessage(encodeMessage(message))).toEqual(message)
    const request = { id: 1, kind: 'edit', edit: { kind: 'set', id: 2, trait: 'a', field: 'b', value: -Infinity } }
    expect(decodeRequest(encodeRequest(request))).toEqual(request)
    expect(() => decodeMessage(new Uint8Array(0))).toThrow('no known kind')
    expect(() => decodeMessage(encodeMessage({ kind: 'toString' }))).toThrow('no known kind')
    expect(() => decodeMessage(encodeMessage({ kind: 'answer', id: '1' }))).toThrow('id is no number')
  })

  test.each([
    ['{"a":{"__proto__":{}}}', 'a key is "__proto__"'],
    ['{"a":["cycle",0]}', 'malformed'],
    ['["symbol","a"]', 'malformed'],
    ['["constructor",1]', 'malformed'],
    ['["Float64Array",{"length":1e9}]', 'malformed'],
    ['["map",1]', 'malformed'],
    ['["bigint","1e9"]', 'malformed'],
    ['', 'malformed'],
    ['{"a":'.repeat(600) + 1 + '}'.repeat(600), 'over 200 levels deep'],
    [`"${'a'.repeat(4095)}"`, 'up to 4,096 bytes, got 4,097'],
  ])('bad request %# is refused', (text, reason) => {
    expect(() => decodeRequest(utf8(text))).toThrow(reason)
  })

  test('a cut request is refused, and a damaged one is refused or is data', () => {
    fc.assert(
      fc.property(value, fc.nat(), fc.nat(255), (sent, place, byte) => {
        const bytes = encodeRequest({ id: 1, kind: 'edit', sent })
        expect(() => decodeRequest(bytes.subarray(0, place % bytes.length))).toThrow(/request/)
        bytes[place % bytes.length] = byte
        let outcome = 'data'
        try {
          expect(valueToText(decodeRequest(bytes))).not.toContain('"__proto__":')
        } catch (error) {
          outcome = error.message
        }
        expect(outcome).toMatch(/^(data$|the request is malformed|a request takes up to)/)
      }),
    )
  })
})

const put = (entity, each, data) => {
  entity.add(each)
  entity.set(each, data)
}

/** Each is given the room, two of its entities, a value and a number. */
const CHANGES = {
  spawn: ({ world }, _a, _b, data) => world.spawn(Pair({ a: data })),
  destroy: (_, a) => a.destroy(),
  tag: (_, a) => a.add(Tag),
  field: (_, a, _b, data) => put(a, Pair, { b: data }),
  number: (_, a, _b, _data, n) => put(a, Pair, { a: n / 7 }),
  whole: (_, a, _b, data) => put(a, Bag, data),
  inPlace: (_, a, _b, data) => a.get(Bag)?.items?.push?.(data),
  vector: (_, a, _b, _data, n) => put(a, Aim, { at: new Vector3(n, -0, NaN) }),
  remove: (_, a, _b, _data, n) => a.remove(Object.values(TRAITS)[n % 5]),
  relate: (_, a, b, _data, n) => a !== b && a.add(Object.values(RELATIONS)[n % 5](b)),
  owe(_, a, b, data) {
    a.add(RELATIONS.owes(b))
    a.set(RELATIONS.owes(b), { sum: data })
  },
  part: (_, a, _b, _data, n) => a.remove(Object.values(RELATIONS)[n % 5]('*')),
  world: ({ world }, _a, _b, data) => put(world, Pair, { a: data }),
  leaveWorld: ({ world }) => world.remove(Pair),
  origin: ({ nodes }, _a, _b, _data, n) => (nodes.origins = new Map(nodes.origins).set(1 + (n % 5), `/Coin:${n}`)),
  forget: ({ nodes }) => (nodes.origins = new Map([...nodes.origins].slice(1))),
  tick: (room) => room.runTick(),
  restart: (room, _a, _b, _data, n) => n % 4 === 0 && room.restart(),
}
const change = fc.tuple(fc.constantFrom(...Object.keys(CHANGES)), fc.nat(20), fc.nat(20), value, fc.nat(99))

function makeChange(room, [name, a, b, data, number]) {
  if (room.ids.list.ids.length === 0) room.world.spawn()
  const { ids } = room.ids.list
  CHANGES[name](room, room.ids.get(ids[a % ids.length]), room.ids.get(ids[b % ids.length]), data, number)
}

describe('updates', () => {
  test("a replica has the room's dump after each update, and so has one that joins late or skips some", async () => {
    const scene = (world) => [1, 2, 3, 4].forEach(() => world.spawn(Bag))
    const { room, game, writer, take } = await roomAndFollower(scene)
    const late = await follower()
    onTestFinished(() => late.game.dispose())
    const round = fc.tuple(fc.array(change, { maxLength: 12, size: 'max' }), fc.boolean())
    fc.assert(
      fc.property(fc.array(round, { minLength: 1, maxLength: 5 }), (rounds) => {
        room.restart()
        for (const [changes, catchesUp] of rounds) {
          for (const each of changes) makeChange(room, each)
          const dump = room.dump()
          const origins = new Map(room.nodes.origins)
          expect(take(writer.changes())).toBe('')
          expect([game.dump(), game.nodes.origins]).toEqual([dump, origins])
          if (!catchesUp) continue
          // The whole update is of the last changes, whatever has happened since.
          room.world.spawn(Tag)
          expect(late.take(writer.whole())).toBe('')
          expect([late.game.dump(), late.game.nodes.origins]).toEqual([dump, origins])
        }
      }),
      { numRuns: 60 },
    )
  })

  test('what the hash cannot tell apart comes through too: -0, kinds of value, and classes', async () => {
    const items = [-0, 7n, new Map([[1, new Set([undefined])]]), Int16Array.of(-2), new Date(5)]
    const { room, game, update } = await roomAndFollower((world) => {
      const trail = [new Vector3(1, 0, 0), new Vector3(0, 3, 4)]
      world.spawn(Pair, Bag({ items }), Aim({ at: new Vector3(3, 0, 4), trail }), Tint(new Color(0xff0000)))
    })
    const here = entityById(game.world, 1)
    expect(here.get(Bag).items).toStrictEqual(items)
    expect([here.get(Aim).at.length(), here.get(Aim).trail[1].length()]).toEqual([5, 5])
    expect([here.get(Aim).turn.clone().w, here.get(Tint).getHexString()]).toEqual([1, 'ff0000'])

    entityById(room.world, 1).set(Pair, { a: -0 })
    entityById(room.world, 1).set(Aim, { at: { name: 'no vector' } })
    expect(update()).toBe('')
    expect(here.get(Pair).a).toBe(-0)
    expect(here.get(Aim).at).toStrictEqual({ name: 'no vector' })
  })

  test('only what changed is written, local traits stay, and a local write lasts for one update', async () => {
    const Local = trait({ mesh: () => new Mesh() })
    const { room, game, replica, writer, take, update } = await roomAndFollower((world) => {
      for (let i = 0; i < 3; i++) world.spawn(Pair, Aim, Bag)
    })
    const [first, second, third] = [1, 2, 3].map((id) => entityById(game.world, id))
    first.add(Local)
    const { mesh } = first.get(Local)
    const { trail } = first.get(Aim)
    const changed = vi.fn()
    for (const each of [Pair, Aim, Bag]) game.world.onChange(each, changed)

    entityById(room.world, 1).get(Aim).at.x = 2
    update()
    take(writer.whole())
    expect(changed.mock.calls).toEqual([[first]])
    expect([first.get(Aim).trail === trail, first.get(Local).mesh === mesh]).toEqual([true, true])

    expect(replica.overwritten).toEqual([])
    first.set(Pair, { a: 9 })
    second.add(Tag, RELATIONS.likes(first))
    third.destroy()
    expect(() => game.world.spawn(Local)).toThrow('a replica cannot spawn an entity')
    expect(game.dump().hash).not.toBe(room.dump().hash)
    expect(update()).toBe('')
    expect(game.dump()).toEqual(room.dump())
    expect(replica.overwritten).toEqual(['tag', 'pair', 'bag', 'aim', 'likes'])
  })

  test('a mesh follows the room through its own vectors, once a trait holds them', async () => {
    const { room, game, replica, update } = await roomAndFollower((world) => world.spawn(Aim, Tint))
    const mesh = new Mesh()
    entityById(game.world, 1).set(Aim, { at: mesh.position, turn: mesh.quaternion })
    entityById(game.world, 1).set(Tint, mesh.material.color)
    const there = entityById(room.world, 1)
    for (const x of [1, 2]) {
      there.get(Aim).at.x = x
      there.get(Aim).turn.setFromAxisAngle(new Vector3(1, 0, 0), x / 2)
      there.get(Tint).r = x / 4
      expect([update(), replica.overwritten]).toEqual(['', []])
      expect([mesh.position.x, mesh.rotation.x, mesh.material.color.r]).toEqual([x, expect.closeTo(x / 2), x / 4])
    }
  })

  test('what a replica cannot show is told, and the rest is shown', async () => {
    const { room, game, replica, writer, take, update } = await roomAndFollower((world) => world.spawn(Pair, Bag))
    const there = entityById(room.world, 1)
    there.set(Bag, { items: [new Mesh()] })
    there.set(Pair, { a: 1 })
    expect(update()).toMatch(/trait "bag" holds a Mesh, which cannot be copied/)
    expect(game.dump().entities).toEqual({ 1: { pair: { a: 1, b: '' } } })
    there.set(Bag, { items: [] })
    there.add(RELATIONS.owes(there, { sum: new Mesh() }))
    expect(update()).toMatch(/^the room's trait "owes" holds a Mesh/)
    there.remove(RELATIONS.owes(there))
    expect(update()).toBe('')

    const Secret = trait({ code: 1 })
    const forget = registerTrait('secret', Secret)
    there.add(Secret)
    const bytes = writer.changes()
    forget()
    expect(take(bytes)).toMatch(/trait "secret" is not registered here/)
    const forgetOther = registerTrait('secret', trait({ key: 1 }))
    expect(take(writer.whole())).toMatch(/"secret" is { code }, and here it is { key }/)
    forgetOther()
    expect(update()).toBe('')

    const Knows = relation({ store: { since: 0 } })
    const forgetKnows = registerTrait('knows', Knows)
    there.add(Knows(there))
    writer.changes()
    forgetKnows()
    const forgetBare = registerTrait('knows', relation())
    expect(take(writer.whole())).toMatch(/"knows" is a relation with { since }, and here it is a relation\./)
    forgetBare()

    const stopHook = game.world.onChange(Pair, (entity) => entity.add(Tag))
    there.set(Pair, { a: 2 })
    expect(update()).toMatch(/does not have the room's hash, and differs in "tag"\./)
    stopHook()
    const stopThrowing = game.world.onAdd(Aim, () => {
      throw new Error('no aim')
    })
    there.add(Aim)
    expect(update()).toMatch(/threw while an update was written: no aim/)
    stopThrowing()
    update()
    expect([replica.problem, game.dump()]).toEqual(['', room.dump()])
  })

  test('an update that is cut, damaged or out of turn is refused, or is written without a throw', async () => {
    const { room, replica, writer } = await roomAndFollower((world) => world.spawn(Pair, Tag))
    const before = replica.state
    const kept = structuredClone(before)
    room.world.spawn(Bag, Transform, RELATIONS.owes(entityById(room.world, 1)))
    room.nodes.origins = new Map([[2, '/Coin:0']])
    entityById(room.world, 1).set(Pair, { a: 1 })
    const updates = [writer.changes(), writer.whole()]
    for (const bytes of updates) {
      for (let end = 0; end < bytes.length; end++)
        expect(() => decodeUpdate(before, bytes.subarray(0, end))).toThrow(RangeError)
      expect(() => decodeUpdate(before, Uint8Array.of(...bytes, 0))).toThrow('after its end')
    }
    expect(() => decodeUpdate(before, writer.changes())).toThrow('update 3 does not follow 1')

    const damaged = fc
      .tuple(fc.constantFrom(...updates), fc.nat(), fc.nat(255))
      .map(([bytes, place, byte]) => bytes.with(place % bytes.length, byte))
    let refused = 0
    const read = (bytes) => {
      try {
        return decodeUpdate(before, bytes).state
      } catch {
        refused++
        return before
      }
    }
    fc.assert(
      fc.property(fc.oneof(damaged, fc.uint8Array()), (bytes) => {
        replica.show(read(bytes))
        expect(replica.problem).not.toMatch(/threw/)
      }),
      { numRuns: 500 },
    )
    expect(refused).toBeGreaterThan(250)
    expect(structuredClone(before)).toEqual(kept)
  })

  test('an update that lies about a length, an entity or a target is refused', () => {
    const claim = new ByteWriter()
    for (const number of [1, 1, 0, 0, 0, 2 ** 31]) claim.whole(number)
    expect(() => decodeUpdate(EMPTY_STATE, claim.bytes)).toThrow('out of range')

    const ids = Int32Array.of(1)
    const read = (table) => () =>
      decodeUpdate(EMPTY_STATE, encodeUpdate(EMPTY_STATE, { ...EMPTY_STATE, ids, tables: new Map([['a', table]]) }))
    const related = (target) => ({ ...emptyTable(true, ['']), ids, columns: [[valueToText([{ target }])]] })
    expect(read({ ...emptyTable(false, []), ids: Int32Array.of(2) })).toThrow('on an entity that is not alive')
    expect(read({ ...emptyTable(false, ['x']), ids, columns: [['["nothing"]']] })).toThrow('malformed')
    expect(read(related(2))).toThrow('a target that is not alive')
    expect(read(related(1))).not.toThrow()
  })

  test('1,000 entities of which 100 move in x and z take under 2.5 kB, and still ones almost nothing', async () => {
    const { room, writer } = await roomAndFollower((world) => {
      for (let i = 0; i < 1000; i++) world.spawn(Transform({ x: i }), Bag)
    })
    expect(writer.changes().length).toBeLessThan(40)
    for (let id = 10; id <= 1000; id += 10) entityById(room.world, id).set(Transform, { x: id / 7, z: id / 3 })
    expect(writer.changes().length).toBeLessThan(2500)
  })
})
