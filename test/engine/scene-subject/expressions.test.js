import fc from 'fast-check'
import { createWorld, trait } from 'koota'
import { BoxGeometry, Euler, Mesh, MeshPhysicalMaterial, Quaternion, Vector3 } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { complete } from '../../../console/completion.ts'
import { addSceneWorld } from '../../../engine/scene-subject/default-store.ts'
import { evaluate, named, openGame, store } from './plain-game.js'

function expectValues(values) {
  for (const [expression, value] of Object.entries(values))
    expect([expression, evaluate(expression)]).toEqual([expression, value])
}

function expectErrors(messages) {
  for (const [expression, message] of Object.entries(messages))
    expect(() => evaluate(expression), expression).toThrow(message)
}

test("object reads an object by its name or its id, with three's own accessors", () => {
  const ship = named('ship', new Mesh(new BoxGeometry(), new MeshPhysicalMaterial({ clearcoat: 0.5, color: 0xff0000 })))
  const fleet = named('fleet').add(ship, named('coin'), named('coin'))
  openGame(fleet)
  ship.position.set(1, 2, 3)
  ship.rotation.y = 7
  fleet.position.x = 10
  ship.userData = { hp: 3, leader: fleet, aim: new Euler(1, 2, 3), turn: new Quaternion(), bag: new Set(['a']) }
  expectValues({
    'object("ship").position': { x: 1, y: 2, z: 3 },
    [`object("o${ship.id}").rotation.y`]: 7,
    'object("ship").quaternion.w': Math.cos(3.5),
    'object("ship").worldPosition.x': 11,
    'object("ship").material.clearcoat + object("ship").material.color.r': 1.5,
    'object("fleet").children.length': 3,
    'object("fleet").children[0] == object("ship") && object("ship").parent == object("fleet")': true,
    'object("ship").userData.leader.position.x': 10,
    'object("ship").userData.aim': { x: 1, y: 2, z: 3, order: 'XYZ' },
    'object("ship").userData.turn.w + object("ship").userData.bag.size': 2,
    'objects("coin").length': 2,
    'object("PerspectiveCamera").fov': 50,
    '!object("boss") && object("boss").position.y == undefined && !object("ship").userData.hit': true,
    'distance(object("ship"), object("fleet"))': Math.sqrt(14),
  })
  expect(evaluate('object("ship")')).toMatchObject({ id: `o${ship.id}`, children: 0, userData: { hp: 3 } })
  expectErrors({
    'object("coin")': `2 objects are named "coin". Use an id, such as o${fleet.children[1].id}, o${fleet.children[2].id}`,
    'object("ship").postion': 'Did you mean "position"',
    'object("ship").position > 3': 'Name one field',
    'finite(object("ship").position)': 'finite takes numbers. Name one field',
    'max(objects("coin"))': 'max takes numbers. Name one field',
    'object(ship)': 'For an object, write object("ship")',
    'count(coin)': 'objects("coin").length',
  })
})

test('world positions agree with three, and reading them updates no matrix', () => {
  const part = fc.double({ min: -9, max: 9, noNaN: true })
  const vector = fc.tuple(part, part, part)
  const chain = [named('a'), named('b'), named('c')]
  openGame(chain[0].add(chain[1].add(chain[2])))
  fc.assert(
    fc.property(fc.array(fc.tuple(vector, vector, vector), { minLength: 3, maxLength: 3 }), (poses) => {
      for (const [i, pose] of poses.entries())
        ['position', 'rotation', 'scale'].forEach((key, k) => chain[i][key].set(...pose[k]))
      const before = chain[2].matrixWorld.toArray()
      const read = evaluate('object("c").worldPosition')
      expect(chain[2].matrixWorld.toArray()).toEqual(before)
      expect(chain[2].getWorldPosition(new Vector3()).distanceTo(read)).toBeLessThan(1e-9)
    }),
  )
})

test("no expression runs the game's getters or methods, reaches a prototype, or gives out the game's own value", () => {
  const calls = []
  const trap = (name) => () => calls.push(name)
  const booby = (object) =>
    Object.defineProperties(object, {
      getter: { get: trap('getter'), enumerable: true },
      ...Object.fromEntries(
        ['toString', 'valueOf', 'toJSON', 'map', 'flat', 'method', Symbol.toPrimitive, Symbol.iterator].map((key) => [
          key,
          { value: trap(key), enumerable: true },
        ]),
      ),
    })
  const data = booby({ n: 1, list: booby([1, 2]), table: booby(new Map([[1, 2]])), floats: booby(new Float32Array(2)) })
  data.self = data
  data.proxy = new Proxy({ n: 2 }, { get: trap('proxy') })
  const ship = named('ship')
  ship.userData = data
  openGame(ship).expose('data', () => data)
  const keys = 'n list table floats self proxy getter method toString length constructor __proto__ prototype userData'
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 4, depthSize: 'xlarge' },
      fc.constantFrom('data', 'data.list', 'object("ship")', 'object("ship").userData', 'dump', 'world.exposed', '0'),
      fc.tuple(tie('term'), fc.constantFrom(...keys.split(' '))).map(([a, key]) => `(${a}).${key}`),
      fc.tuple(tie('term'), tie('term')).map(([a, b]) => `(${a})[${b}]`),
      fc.tuple(tie('term'), fc.constantFrom('+', '<', '==', '??'), tie('term')).map((parts) => `(${parts.join(' ')})`),
      fc.tuple(fc.constantFrom('-', 'sum', 'abs', 'object', 'distance'), tie('term')).map(([f, a]) => `${f}(${a})`),
    ),
  }))
  let answers = 0
  fc.assert(
    fc.property(term, (text) => {
      let value
      try {
        value = evaluate(text)
        answers++
      } catch (error) {
        expect([error.message.slice(0, 14), error.cause.constructor]).toEqual(['bad expression', Error])
      }
      // It would throw on a function or a Proxy.
      expect(structuredClone(value)).toEqual(value)
      expect(calls).toEqual([])
    }),
    { numRuns: 1000 },
  )
  expect(answers).toBeGreaterThan(200)
  expectValues({ 'data.proxy.n + sum(data.list) + data.table[0][1]': 7, 'data.self.self == data': true })
  expectErrors({
    'data.getter': '"getter" is a getter',
    'data.constructor': 'no field "constructor"',
    'object("ship").__proto__': 'no field "__proto__"',
    'object("ship").updateMatrix': 'no field "updateMatrix"',
  })
})

test('an exposed name is read only when it is named, in full, and comes before a built-in word', () => {
  const { expose } = openGame()
  expose('broken', () => null.hp)
  expose('heights', () => Array.from({ length: 5000 }, (_, i) => i))
  expose('time', () => 99)
  expectValues({ 'max(heights)': 4999, 'heights[4000] + heights.length': 9000, time: 99, 'dump.time': 0 })
  expectErrors({ broken: 'the reader of "broken" threw', heigths: 'Did you mean "heights"' })
  expect(evaluate('heights').at(-1)).toBe('… 4,000 more')
  expect(store().dump().world.exposed).toMatchObject({ time: 99, broken: { error: expect.stringContaining('threw') } })
})

test("a game's koota world has count, first, all and its traits' names, and gains no query", () => {
  openGame()
  const traits = { Position: trait({ x: 0, y: 0, z: 0 }), Enemy: trait(), Round: trait({ n: 0 }), Unused: trait() }
  const world = createWorld(traits.Round({ n: 4 }))
  onTestFinished(() => world.destroy())
  const gone = world.spawn(traits.Position)
  const hero = world.spawn(traits.Position({ x: 1 }))
  world.spawn(traits.Position({ x: 4, y: 4 }), traits.Enemy)
  gone.destroy()
  addSceneWorld(world, traits)
  const known = world.traits.size
  expectValues({
    'count(Position) * 100 + count(Enemy) * 10 + count(Unused)': 210,
    'count()': 2,
    'all(Position.x)': [1, 4],
    'Position.x + Round.n + world.Round.n': 9,
    'first(Enemy)': { Position: { x: 4, y: 4, z: 0 }, Enemy: {} },
    'distance(first(Enemy), first(Position))': 5,
    [`entities["k0.${hero}"].Enemy`]: undefined,
  })
  expectErrors({ 'count(Enemi)': 'Did you mean "Enemy"', 'Position.w': 'no field "w"' })
  expect(world.traits.size).toBe(known)
  const { entities, hash } = store().dump()
  expect(entities[`k0.${hero}`]).toEqual({ Position: { x: 1, y: 0, z: 0 } })
  hero.set(traits.Position, { x: 2 })
  expect(store().dump().hash).not.toBe(hash)
})

test('the hash is the same for a scene that is built again, and covers the objects that a dump leaves out', () => {
  const build = () => {
    const objects = Array.from({ length: 5200 }, (_, i) => named(i === 5199 ? 'last' : '').translateX(i))
    const game = openGame(...objects)
    const material = new MeshPhysicalMaterial()
    game.expose('look', () => ({ material, object: objects[3] }))
    return { ...game, objects, dump: store().dump() }
  }
  const first = build()
  first.close()
  const { dump, objects } = build()
  expect(dump.hash).toBe(first.dump.hash)
  expect([Object.keys(dump.entities).length, dump.omitted]).toEqual([5000, 202])
  expect(dump.entities[`o${objects[5199].id}`]).toMatchObject({ object: { name: 'last' }, position: { x: 5199 } })
  expect(dump.entities[`o${objects[5198].id}`]).toBeUndefined()
  objects[5198].scale.y = 2
  expect(store().dump().hash).not.toBe(dump.hash)
})

test('dump suggests the nearest name, and Tab offers names and fields', async () => {
  const { run, expose, verbs } = openGame(named('Ship'), named('shield'), named(''))
  expose('hp', () => 3)
  expect(await run('dump object("shp").position')).toMatchObject({
    ok: true,
    text: 'undefined. No object is named "shp". Did you mean "Ship"?',
  })
  const offered = (line) => complete(verbs, line).words
  expect(offered('until h')).toEqual(['hp'])
  expect(offered('break when hp > 1 && obj')).toEqual(['object("Ship")', 'object("shield")'])
  expect(offered('dump object("Ship").p')).toEqual(['object("Ship").position'])
  expect(offered('dump physics.aw')).toEqual(['physics.awake'])
})
