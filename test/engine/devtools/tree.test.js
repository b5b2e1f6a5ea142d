import fc from 'fast-check'
import { createWorld, trait } from 'koota'
import { Group, Scene } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { failureIn } from '../../../console/remote/driver/failure.ts'
import { Results } from '../../../console/remote/mcp/results.ts'
import { unfoldedListing } from '../../../engine/devtools/listing.ts'
import { publish } from '../../../engine/devtools/publish.ts'
import { hierarchy, rowOfObject } from '../../../engine/devtools/tree-rows.ts'
import { componentNamesUnder } from '../../../engine/scene-subject/component-names.ts'
import { addSceneWorld } from '../../../engine/scene-subject/default-store.ts'
import { store } from '../games.js'
import { mesh, openScene } from './workbench.js'

const clock = vi.hoisted(() => ({ ms: 0 }))
vi.mock('../../../engine/time/real-time.ts', async (original) => ({ ...(await original()), realNow: () => clock.ms }))

const group = (name) => Object.assign(new Group(), { name })

/** A scene of many objects, which counts how often one of them is looked at. */
function openCrowd(count) {
  const opened = { ...openScene(), reads: 0 }
  for (let i = 0; i < count; i++) {
    const rock = group(`rock${i}`)
    const { children } = rock
    opened.scene.add(Object.defineProperty(rock, 'children', { get: () => (opened.reads++, children) }))
  }
  opened.readsOf = (work) => {
    opened.reads = 0
    work()
    return opened.reads
  }
  return opened
}

test.each([
  '#tag',
  '12',
  '#12',
  'a/b',
  'a/b/material',
  'two words',
  'say "hi"',
  "it's; // not",
  'a\\b',
  'one\ntwo',
  '$&',
])('a row named %j is completed, selected, edited and reverted', async (name) => {
  const object = mesh(name)
  const { say, editor } = openScene(mesh('tag'), mesh('a'), object)
  editor.edit('select ')
  editor.tab()
  editor.choose(editor.choices.indexOf(name.replace('\n', '\\n')))
  const word = editor.text.slice('select '.length).trim()
  await say(`select ${word}; set ${word} opacity 0.5`)
  expect([store().selectedId, object.material.opacity]).toEqual([`o${object.id}`, 0.5])
  store().resetProps(`${name}/material`)
  expect(object.material.opacity).toBe(1)
  expect((await say('tree')).split('\n')).toHaveLength(4)
})

test('an id comes before a name, and a name in its own letter case before others', async () => {
  const [first, upper, lower, unused] = [mesh('first'), mesh('Box'), mesh('box'), mesh('o999999')]
  const { say } = openScene(first, upper, lower, unused, mesh(`o${first.id}`))
  expect(await say(`select o${first.id}; select #first; select box; select Box; select o999999`)).toBe(
    'first\nfirst\nbox\nBox\no999999',
  )
  await expect(say('select BOX')).rejects.toThrow('2 rows are named "BOX"')
})

test('an error keeps a name with a line break whole, on one line', async () => {
  const { run } = openScene(group('upper\nlower'))
  expect((await run('hide "upper\\nlower"')).text).toBe('hide: hide is off for upper\\nlower: Nothing draws it')
  expect((await run('hide upper')).text).toContain('Did you mean "upper\\nlower"?')
  expect(() => store().select('no\nsuch')).toThrow('no row has the id "no\\nsuch".')
  expect(failureIn('echo a; give 5', 'a\ngive: no room\nfor 5')).toBe('give: no room\\nfor 5')
  expect(failureIn('echo a; nope', 'a\nunknown verb "nope"')).toBe('unknown verb "nope"')
})

test('copy as prop leaves text as it is', async () => {
  const { say } = openScene()
  const Note = trait({ tags: () => ['a'], text: '', sizes: () => [0], box: () => ({ label: '', n: 0 }) })
  const world = createWorld()
  onTestFinished(() => world.destroy())
  world.spawn(Note)
  onTestFinished(addSceneWorld(world, { Note }))
  await say(String.raw`set Note tags ["1,2","\",3"]; set Note text 4,-5; set Note sizes [6,-7]`)
  await say('set Note box {"label":"8,9","n":1}')
  expect(await say('props Note')).toBe(
    String.raw`tags={["1,2","\",3"]} text={"4,-5"} sizes={[6, -7]} box={{"label":"8,9","n":1}}`,
  )
})

test('verbs, picks and the panel see a change at once', async () => {
  const { scene, say, read } = openScene(mesh('old'))
  await say('tree')
  const [fresh, part] = [mesh('fresh'), mesh('part')]
  scene.add(fresh.add(part))
  expect(rowOfObject(part).parent.node).toMatchObject({ name: 'fresh', children: [{ id: `o${part.id}` }] })
  expect(read('tree').join()).toMatch(/4 rows.*fresh/)
  fresh.name = 'renamed'
  expect(await say('select renamed; search part')).toMatch(/^renamed\nfound 1 row/)
  scene.remove(fresh)
  expect(rowOfObject(part)).toBeUndefined()
  await expect(say(`select o${part.id}`)).rejects.toThrow('no row has the id')
})

test("the store's tree is the same array until the scene changes, and then the revision goes up", () => {
  const { scene } = openScene(mesh('crate'))
  const { tree } = store()
  clock.ms += 1000
  publish()
  const { revision } = store()
  expect(store().tree).toBe(tree)
  scene.add(mesh('barrel'))
  clock.ms += 1000
  publish()
  expect(store().revision).toBe(revision + 1)
  expect(store().tree[0].children.map(({ name }) => name)).toEqual(['crate', 'barrel'])
})

test('each scene that reaches the canvas is a root, and a part of one is not listed again', async () => {
  const [hand, gun] = [group('hand'), mesh('gun')]
  const { scene, stage, say } = openScene(hand)
  stage.scenes = [scene, Object.assign(new Scene(), { name: 'weapon' }).add(gun), hand]
  expect((await say('tree')).replace(/ +o\d+/g, '')).toBe('Scene\n  hand\nweapon\n  gun')
  expect(rowOfObject(gun).parent.node.kind).toBe('scene')
})

test('the panel lists what a plain walk of the unfolded rows lists', () => {
  const { scene } = openScene()
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 40, size: 'max' }), (plan) => {
      const objects = [scene.clear()]
      const open = new Set(objects)
      for (const [parent, unfolded] of plan) {
        const object = new Group()
        objects[parent % objects.length].add(object)
        objects.push(object)
        if (unfolded) open.add(object)
        if (parent % 3 === 0 || unfolded) store().unfold(`o${object.id}`, unfolded)
      }
      const walk = (object, depth) => [
        [object.id, depth],
        ...(open.has(object) ? object.children.flatMap((child) => walk(child, depth + 1)) : []),
      ]
      const expected = walk(scene, 0)
      const rows = unfoldedListing(hierarchy())
      expect(Array.from(rows, (_, i) => [rows.itemAt(i).id, rows.depthAt(i)])).toEqual(expected)
      expect(objects.map((object) => rows.indexOf(object))).toEqual(
        objects.map((object) => expected.findIndex(([id]) => id === object.id)),
      )
    }),
    { numRuns: 40 },
  )
})

test('in a large scene a paint reads a part of it, and a pick and a repeated hint read none', async () => {
  const { scene, say, read, editor, readsOf } = openCrowd(20_000)
  await say('select rock19999')
  expect(read('tree').join()).toMatch(/20,001 rows.*> +rock19999/)
  const paint = () => {
    clock.ms += 16
    return read('tree').join()
  }
  const late = scene.add(mesh('late')).children.at(-1)
  expect(readsOf(() => store().select(rowOfObject(late).node.id))).toBe(0)
  expect(paint()).toMatch(/> +late/)
  for (let frame = 0; frame < 40; frame++) expect(readsOf(paint)).toBeLessThan(2100)
  expect(paint()).toContain('tree 20,002 rows')

  editor.edit('select ro')
  expect(editor.hint).toBe('ck0')
  expect(readsOf(() => editor.hint)).toBe(0)
  editor.edit('set rock7 pos')
  expect([editor.hint, readsOf(() => editor.hint)]).toEqual([' <value…>', 0])
})

test('a search of a large scene follows its changes, and its count is marked while it changes', async () => {
  const { scene, say, read } = openCrowd(10_000)
  await say('search rock999')
  const paints = (count, change) =>
    Array.from({ length: count }, () => {
      change?.()
      clock.ms += 16
      return read('tree').join()
    })
  expect(paints(1)[0]).toContain('rows 12 items')
  // Each removal moves the later children up, which must not hide one from the search.
  const changing = paints(20, () => scene.remove(scene.children[0]))
  expect(changing.filter((text) => !text.includes('rows 12 items'))).toEqual([])
  expect(changing.at(-1)).toMatch(/^tree about 9,9\d\d rows/)
  scene.add(group('rock999 again'))
  expect(paints(20).at(-1)).toMatch(/^tree 9,982 rows.*again/)
})

test('a hierarchy 3,000 deep is listed, searched, selected and sent over MCP', async () => {
  const { scene, say, run, read } = openScene()
  let last = scene
  for (let i = 1; i <= 3000; i++) last = last.add(group(`link${i}`)).children[0]
  const reply = await run('tree')
  expect(reply.text).toMatch(/\[199\] link199 +o\d+\n2,801 more\..*\nThe data stops after 100 levels$/)
  expect(JSON.stringify(reply.data)).toContain('"name":"link99","kind":"object","children":[],"childrenLeftOut":1')
  expect(new Results().of(reply)[0].text).toMatch(/^\{"ok":true,"text":"Scene/)
  expect(await say('tree link2999')).toContain('  link3000')
  await say('select link3000; set link3000 position 1 2 3')
  expect(read('tree').join()).toMatch(/3,001 rows.*> +link3000/)
  expect(read('inspector')).toContain('parent link2999')
  expect(await say('search link3000')).toContain('found 1 row')
  expect(read('tree').join()).toContain('rows 3,001 items')
  expect(store().tree).toBe(store().tree)
})

test('search lists ids that a long tree leaves out, and not the parents of its matches', async () => {
  const { scene, say } = openScene()
  for (let i = 0; i < 300; i++) scene.add(group(`rock${i}`))
  const chest = group('chest')
  scene.add(group('island').add(chest))
  expect(await say('tree')).toMatch(/103 more\..*search <name>$/)
  expect(await say('search CHE')).toBe(`found 1 row\nchest  o${chest.id}`)
  const [heading, ...rows] = (await say('search rock')).split('\n')
  expect([heading, rows.length]).toEqual(['found 300 rows. To see them all, type: overlay tree', 20])
  expect(await say('search ship')).toBe('found 0 rows')
})

test('component names are read from a React tree of any depth', () => {
  const objects = Array.from({ length: 10_000 }, () => new Group())
  function Link() {}
  const root = objects.reduce(
    (child, object) => ({ type: Link, memoizedProps: {}, child: { type: 'group', stateNode: { object }, child } }),
    null,
  )
  expect([...componentNamesUnder([root]).values()]).toEqual(objects.map(() => 'Link'))
})
