import { expect, test } from 'vitest'
import { openDesk } from './desk.js'

/** As released. Every later release must open this, so it is never edited. */
const VERSION_1 = {
  'wirehud.history': '{"version":1,"data":["step 5","hi"]}',
  'wirehud.binds': '{"version":1,"data":{"ctrl+g":"overlay gpu toggle"}}',
  'wirehud.aliases': '{"version":1,"data":{"hi":"echo привет"}}',
  'wirehud.variables': '{"version":1,"data":{"at":"1,2.5,-3"}}',
}
const AT = { name: 'at', type: 'vector', default: { x: 0, y: 0, z: 0 }, persist: true }

function type({ prompt }, line) {
  prompt.editor.edit(line)
  prompt.submit()
}

test('version 1 opens whole', async () => {
  const desk = openDesk(new Map(Object.entries(VERSION_1)))
  desk.variables.add(AT)
  expect((await desk.run('hi; bind; at')).text).toBe('привет\nctrl+g  overlay gpu toggle\nat = 1,2.5,-3')
  expect([desk.prompt.editor.history, desk.notices.size]).toEqual([['step 5', 'hi'], 0])
})

test('version 1 is what is written', async () => {
  const desk = openDesk()
  desk.variables.add(AT)
  await desk.run('bind CTRL+G overlay gpu toggle; alias hi echo привет; at 1 2.5 -3')
  for (const line of ['step 5', 'hi', 'hi']) type(desk, line)
  expect(Object.fromEntries(desk.items)).toEqual(VERSION_1)
})

test("two tabs keep each other's work", async () => {
  const items = new Map()
  const [one, two] = [openDesk(items), openDesk(items)]
  type(one, 'bind a echo 1')
  type(two, 'bind b echo 2')
  const later = openDesk(items)
  expect([(await later.run('bind')).data, later.prompt.editor.history.length]).toEqual([
    { a: 'echo 1', b: 'echo 2' },
    2,
  ])
})

test.each([
  ['{"version":1,"data":{"a":"ec', 'cannot be read'],
  ['null', 'cannot be read'],
  ['{"version":1,"data":{"a":5}}', 'cannot be read'],
  ['{"version":2,"data":[]}', 'came from a newer wirehud'],
])('%s is warned of and left as it is, until forget', async (text, why) => {
  const desk = openDesk(new Map([['wirehud.binds', text]]))
  expect(desk.notices.get('storage')).toContain(`the stored binds ${why}`)
  expect((await desk.run('bind g echo; alias a echo; bind')).data).toEqual({ g: 'echo' })
  expect([desk.items.get('wirehud.binds'), desk.items.has('wirehud.aliases')]).toEqual([text, true])
  await desk.run('forget binds; bind h echo')
  expect([desk.items.get('wirehud.binds'), desk.notices.size]).toEqual(['{"version":1,"data":{"h":"echo"}}', 0])
})
