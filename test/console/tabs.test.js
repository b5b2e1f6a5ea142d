import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadHistory, storeInHistory } from '../../console/history.ts'
import { isText, Storage } from '../../engine/base/storage.ts'
import { isFields, StoredMap } from '../../engine/base/stored-map.ts'
import { openDesk } from './desk.js'

/** A site's storage as Chromium has it: a copy in each tab, and writes that reach the others only on `sync`. */
function site(saved = {}) {
  const copies = []
  let writes = []
  let waits = []
  const apply = (items, [key, text]) => (text === undefined ? delete items[key] : (items[key] = text))
  const methods = {
    getItem(key) {
      return this[key] ?? null
    },
    setItem(key, text) {
      apply(this, writes[writes.push([key, text]) - 1])
    },
    removeItem(key) {
      this.setItem(key, undefined)
    },
  }
  const sync = () => {
    for (const items of [saved, ...copies]) for (const write of writes) apply(items, write)
    writes = []
  }
  return {
    saved,
    sync,
    /** Lets time pass until nothing waits. */
    settle: async () => {
      for (sync(); waits.length > 0; sync()) {
        const due = waits
        waits = []
        for (const resolve of due) resolve()
        await new Promise(setImmediate)
      }
    },
    open: () => {
      const items = Object.assign(Object.create(methods), saved)
      copies.push(items)
      const delay = () => new Promise((resolve) => waits.push(resolve))
      const storage = new Storage(() => items, 'wirehud', expect.unreachable, delay)
      const map = (part, check) => new StoredMap(storage, part, check)
      return { items, storage, aliases: map('aliases', isText), panels: map('panels', isFields) }
    },
  }
}

const entries = (map) => Object.fromEntries(map.entries)

test('however far their copies lag, three tabs lose no entry, removal, field or line', async () => {
  const action = fc.record({ tab: fc.nat(2), name: fc.nat(2), value: fc.nat(3), lag: fc.nat(9) })
  const property = fc.asyncProperty(fc.array(action, { maxLength: 40, size: 'max' }), async (actions) => {
    const { open, sync, settle, saved } = site()
    const tabs = [open(), open(), open()]
    const wanted = { aliases: {}, panels: {}, lines: [] }
    for (const [i, { tab, name, value, lag }] of actions.entries()) {
      const key = `${tab}.${name}`
      tabs[tab].aliases.set(key, value ? `echo ${value}` : undefined)
      wanted.aliases[key] = value ? `echo ${value}` : undefined
      tabs[tab].panels.assign('gpu', { [tab]: value })
      wanted.panels.gpu = { ...wanted.panels.gpu, [tab]: value }
      storeInHistory(tabs[tab].storage, `line ${i}`)
      wanted.lines.push(`line ${i}`)
      if (lag < 2) sync()
      if (lag === 0) await settle()
    }
    for (const pass of [async () => sync(), settle]) {
      await pass()
      const { aliases, panels, storage } = open()
      const lines = loadHistory(storage).sort((a, b) => a.slice(5) - b.slice(5))
      expect({ aliases: entries(aliases), panels: entries(panels), lines }).toEqual(wanted)
    }
    // What is left is all that the first release reads.
    expect(Object.keys(saved).filter((key) => key.includes('#'))).toEqual([])
    expect(JSON.parse(saved['wirehud.aliases'] ?? '{"data":{}}').data).toEqual(wanted.aliases)
  })
  await fc.assert(property, { numRuns: 300 })
})

/** As released. Every later release must open this, so it is never edited. */
const NOTES_1 = {
  'wirehud.aliases': '{"version":1,"data":{"gone":"echo 0","edited":"echo by hand"}}',
  'wirehud.aliases#1.77': '{"version":1,"data":[{},{"lost":"echo 1"}]}',
  'wirehud.aliases#2.77': '{"version":1,"data":[{"gone":"echo 0"},{}]}',
  'wirehud.aliases#3.5': '{"version":1,"data":[{},{"edited":"echo 2"}]}',
  'wirehud.history': '{"version":1,"data":["a"]}',
  'wirehud.history#1.5': '{"version":1,"data":"b"}',
}

test('notes bring back what was overwritten, but not over a later edit, and damaged ones are skipped', () => {
  const damaged = ['{', 'null', '{"version":1,"data":[1,2]}', '{"version":1,"data":[{},{"__proto__":"x"}]}']
  const more = Object.fromEntries(damaged.map((text, i) => [`wirehud.aliases#9.${i}`, text]))
  const { aliases, storage } = site({ ...NOTES_1, ...more }).open()
  expect([...aliases.entries].flat()).toEqual(['edited', 'echo by hand', 'lost', 'echo 1', '__proto__', 'x'])
  expect(loadHistory(storage)).toEqual(['a', 'b'])
})

test('a tab of the first release, which leaves no notes, does not destroy a new entry', async () => {
  const { open, settle, saved } = site()
  const [current, old] = [open(), open()]
  current.aliases.set('new', 'echo 1')
  old.items.setItem('wirehud.aliases', '{"version":1,"data":{"old":"echo 2"}}')
  await settle()
  expect(saved).toEqual({ 'wirehud.aliases': '{"version":1,"data":{"old":"echo 2","new":"echo 1"}}' })
})

test('forget takes the notes too', () => {
  const { open, sync, saved } = site({ ...NOTES_1 })
  const { storage, aliases } = open()
  storage.forget('aliases')
  aliases.set('a', 'echo')
  sync()
  expect([entries(open().aliases), 'wirehud.aliases#2.77' in saved]).toEqual([{ a: 'echo' }, false])
})

class CountedItems extends Map {
  writes = 0
  full = false

  set(key, text) {
    if (this.full) throw new DOMException('', 'QuotaExceededError')
    this.writes++
    return super.set(key, text)
  }
}

test('what a full storage refused is stored once there is room, and the notice stays until then', async () => {
  const desk = openDesk(new CountedItems())
  await desk.run('alias a echo 1; alias b echo 2')
  desk.items.full = true
  await desk.run('alias c echo 3; unalias a')
  expect(desk.notices.get('storage')).toContain('storage is full')
  expect((await openDesk(desk.items).run('alias')).data).toEqual({ a: 'echo 1', b: 'echo 2' })
  desk.items.full = false
  await desk.run('echo')
  expect([(await openDesk(desk.items).run('alias')).data, desk.notices.size]).toEqual([{ b: 'echo 2', c: 'echo 3' }, 0])
})

test('reset all on 1,000 variables takes two writes', async () => {
  const desk = openDesk(new CountedItems())
  for (let i = 0; i < 1000; i++)
    desk.variables.add({ name: `v${i}`, type: 'number', default: 0, persist: true }).variable.set(1)
  await desk.run('echo')
  expect(Object.keys(JSON.parse(desk.items.get('wirehud.variables')).data)).toHaveLength(1000)
  await desk.run('reset all')
  expect([desk.items.get('wirehud.variables'), desk.items.writes]).toEqual(['{"version":1,"data":{}}', 4])
})
