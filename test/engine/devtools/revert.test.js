import fc from 'fast-check'
import { createWorld, trait } from 'koota'
import { Color, Matrix4, MeshBasicMaterial, MeshStandardMaterial, Vector3 } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { Hero, registerTrait, SpinTrait, Transform, Walker } from 'wirehud/engine'
import { frameDrawn } from '../../../engine/devtools/frame.ts'
import { addSceneWorld } from '../../../engine/scene-subject/default-store.ts'
import { start, store } from '../games.js'
import {
  anyNumber,
  Brain,
  buildScene,
  deepState,
  differences,
  setSomeField,
  Stats,
  triple,
  typedNumber,
} from './edited-scenes.js'
import { mesh, openConsole, openScene } from './workbench.js'

const step = fc.record({
  kind: fc.constantFrom(...'set set set set revert card hide show frame swap remove save apply'.split(' ')),
  node: fc.nat(8),
  index: fc.nat(90),
  numbers: triple(typedNumber),
})

test('after any edits of a scene and its koota world, reverts in any order put back every value', () => {
  const { scene } = openScene()
  const world = createWorld()
  onTestFinished(() => world.destroy())
  onTestFinished(addSceneWorld(world, { Stats, Brain }))
  const steps = fc.array(step, { minLength: 1, maxLength: 30, size: 'max' })
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7, 8], { minLength: 9 })
  fc.assert(
    fc.property(triple(anyNumber), fc.constantFrom('XYZ', 'ZYX', 'YXZ'), steps, order, (numbers, euler, todo, last) => {
      const { objects, materials, others } = buildScene(numbers, euler)
      scene.clear().add(...objects)
      const entities = [
        world.spawn(Stats({ points: numbers[0], home: objects[0].position }), Brain),
        world.spawn(Stats({ points: numbers[1], home: objects[2].scale })),
      ]
      const ids = [...objects.map(({ id }) => `o${id}`), ...entities.map((entity) => `k0.${entity}`)]
      const read = () => {
        scene.updateMatrixWorld()
        const traits = entities.flatMap((entity) => [...Object.values(entity.get(Stats)), entity.get(Brain)])
        const state = deepState([objects, materials, traits, others()])
        for (const path of ['', '.2', '.3']) state.delete(path)
        return state
      }
      const before = read()
      let saved = false
      const run = ({ kind, node, index, numbers: typed }) => {
        const id = ids[node]
        const object = objects[node]
        if (kind === 'remove' && object) {
          if (object.parent) scene.remove(object)
          else scene.add(object)
        }
        if (kind === 'revert' && (!object || object.parent)) store().resetProps(id)
        if (object && !object.parent) return
        if (kind === 'set') setSomeField(id, index, typed)
        if (kind === 'card')
          store().resetProps(
            store()
              .cards(id)
              .at(index % store().cards(id).length).id,
          )
        if (['hide', 'show'].includes(kind) && !store().readDisabledActions(id)[kind]) store()[kind](id)
        if (kind === 'swap') objects[0].material = materials[index % 3]
        if (kind === 'frame') {
          scene.updateMatrixWorld()
          frameDrawn()
        }
        if (kind === 'save' || (kind === 'apply' && saved)) {
          if (!objects[0].parent || !numbers.every(Number.isFinite)) return
          store().select(ids[0])
          store()[`${kind}Preset`]('kept')
          saved = true
        }
      }
      todo.forEach(run)

      objects[0].material = materials[0]
      scene.clear().add(...objects)
      for (const node of last) {
        if (store().hiddenIds.includes(ids[node])) store().show(ids[node])
        store().resetProps(ids[node])
      }
      expect(differences(before, read())).toEqual([])
      expect(ids.map((id) => store().copyAsProp(id)).join('')).toBe('')
      for (const entity of entities) entity.destroy()
    }),
  )
})

const Odd = trait({
  level: 0,
  name: 'a',
  list: () => [1],
  aim: () => new Vector3(),
  deep: () => ({ at: new Vector3() }),
})
registerTrait('odd', Odd)

test('on the engine too, and a replay of the edits and reverts ends in the same state with the same edits', async () => {
  let numbers = [0, 0, 0]
  const game = await start({
    scene: (world) =>
      world.spawn(Odd({ level: numbers[0], list: [...numbers], aim: new Vector3(...numbers) }), SpinTrait),
  })
  const read = () => [Odd, SpinTrait].map((each) => game.world.queryFirst(Odd).get(each))
  fc.assert(
    fc.property(triple(anyNumber), fc.array(step, { maxLength: 12 }), (initial, todo) => {
      numbers = initial
      store().restart()
      const before = read()
      for (const { kind, index, numbers: typed } of todo) {
        if (kind === 'set') setSomeField(1, index, typed)
        else if (kind === 'revert') store().resetProps(1)
        else if (kind === 'card') store().resetProps('1/odd')
      }
      const [edited, edits] = [read(), store().copyAsProp(1)]
      expect(edited[0].deep.at).toBeInstanceOf(Vector3)
      expect(store().playReplay(store().saveReplay()).ok).toBe(true)
      expect([read(), store().copyAsProp(1)]).toStrictEqual([edited, edits])
      store().resetProps(1)
      expect([read(), store().copyAsProp(1)]).toStrictEqual([before, ''])
    }),
    { numRuns: 60 },
  )
})

test('a colour that is brighter than white is shown as it is, and comes back', async () => {
  const sun = mesh('sun', new MeshBasicMaterial({ color: new Color(6, 2, 0.5) }))
  const { say, read } = openScene(sun)
  const rgb = () => sun.material.color.toArray()
  await say('select sun; preset save bright')
  expect(read('inspector')).toContain('color (HDR) 6 2 0.50')
  await say('set sun color blue')
  expect([rgb(), read('inspector')]).toEqual([[0, 0, 1], expect.arrayContaining(['color #0000ff'])])
  await say('revert')
  expect(rgb()).toEqual([6, 2, 0.5])
  expect(await say('set sun color 3 0 0.25; props')).toBe('material.color = 3,0,0.25 (linear)\ncolor={[3, 0, 0.25]}')
  await say('set sun color rgb(1, 2, 3); preset apply bright')
  expect(rgb()).toEqual([6, 2, 0.5])
})

test.each(['revert a; revert b', 'revert b; revert a', 'revert a', 'revert b/material'])(
  'an edit of a shared material shows on each of its meshes, and ends with "%s"',
  async (line) => {
    const material = new MeshBasicMaterial({ color: 0x336699 })
    const { say } = openScene(mesh('a', material), mesh('b', material))
    expect(await say('set a color red; props b')).toContain('color={0xff0000}')
    expect(await say('set b color lime; props a')).toContain('color={0x00ff00}')
    expect(await say(line)).toContain('reverted material.color')
    expect([material.color.getHex(), await say('props a')]).toEqual([0x336699, 'nothing of it is edited'])
  },
)

test('a revert reaches a material that was swapped out, and an object that has left the scene', async () => {
  const crate = mesh('crate')
  const { say, read } = openScene(crate)
  const first = crate.material
  await say('select crate; set crate opacity 0.5')
  crate.material = new MeshStandardMaterial({ opacity: 0.8 })
  expect([await say('props'), read('inspector').join()]).toEqual([
    'nothing of it is edited',
    expect.stringContaining('replaced an edited part'),
  ])
  expect(await say('revert')).toBe('reverted material.opacity')
  expect([first.opacity, crate.material.opacity]).toEqual([1, 0.8])
  await say(`set crate position 1 2 3; delete crate; revert o${crate.id}`)
  expect(crate.position.toArray()).toEqual([0, 0, 0])
})

test('a hand-made matrix is shown and edited in place, and a revert leaves what was not edited to the game', async () => {
  const [placed, moving] = [mesh('placed'), mesh('moving')]
  placed.matrixAutoUpdate = false
  placed.matrix.makeScale(2, 2, 2).setPosition(5, 0, 0)
  const { say, read } = openScene(placed, moving)
  await say('select placed')
  expect(read('inspector')).toEqual(expect.arrayContaining(['position 5 0 0', 'scale 2 2 2']))
  await say('set placed position 1 1 1; set moving position 4 4 4')
  expect(placed.matrix).toEqual(new Matrix4().makeScale(2, 2, 2).setPosition(1, 1, 1))
  moving.scale.x = 3
  moving.updateMatrix()
  moving.matrixAutoUpdate = false
  await say('revert moving')
  expect(moving.matrix).toEqual(new Matrix4().makeScale(3, 1, 1))
})

test('show gives an object the visibility that the game gave it, and so does the end of the overlay', async () => {
  const [ghost, door] = [mesh('ghost'), mesh('door')]
  ghost.visible = door.visible = false
  const { say, withdraw } = openScene(ghost, door)
  expect(await say('hide ghost; show ghost')).toContain('its own visible is off')
  await say('hide ghost; hide door')
  door.visible = true
  frameDrawn()
  expect([ghost.visible, door.visible]).toEqual([false, false])
  withdraw()
  expect([ghost.visible, door.visible]).toEqual([false, true])
})

test('an edit is still an edit after its replay', async () => {
  await start({ scene: (world) => world.spawn(Transform, SpinTrait({ speed: 3 })) })
  const { say } = openConsole()
  await say('set 1 spin.speed 7; replay save; replay play')
  expect(await say('props 1; revert 1; dump entities[1].spin.speed')).toBe('speed={7}\nreverted spin.speed\n3')
  expect(await say('replay save; replay play; props 1')).toMatch(/nothing of it is edited$/)
})

test.each(['focus 1; unfocus', 'focus 1', 'focus 1; freecam off', 'focus 1; freecam; freecam', 'focus 1; restart'])(
  'the hero walks after "freecam on; %s"',
  async (line) => {
    const game = await start({ scene: (world) => world.spawn(Hero, Walker, Transform) })
    game.setObject(game.world.queryFirst(Hero), mesh('hero'))
    game.stage = () => ({})
    const mountCamera = () => game.nodes.mount({ kind: 'camera' }, null)
    mountCamera()
    const { say } = openConsole()
    const x = () => {
      store().step(0.1)
      return game.world.queryFirst(Hero).get(Transform).x
    }
    await say('freecam on; keys d')
    expect(x()).toBe(0)
    await say(line)
    expect(x()).toBeGreaterThan(0)
  },
)
