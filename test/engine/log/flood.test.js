import { expect, onTestFinished, test, vi } from 'vitest'
import { formatLog } from '../../../engine/log/log-format.ts'
import { pageLog } from '../../../engine/log/page-log.ts'

const clock = vi.hoisted(() => ({ ms: 0 }))
vi.mock('../../../engine/base/real-now.ts', () => ({ realNow: () => clock.ms }))

function capture() {
  const spies = ['log', 'error'].map((level) => vi.spyOn(console, level).mockImplementation(() => {}))
  const release = pageLog.capture()
  onTestFinished(() => {
    release()
    for (const spy of spies) spy.mockRestore()
    pageLog.ring.clear()
  })
  return spies
}

test('a flood takes few stack traces, says so, and keeps values as they were', () => {
  const [log] = capture()
  const sources = []
  pageLog.listeners.add(({ source }) => sources.push(source))
  const enemy = { hp: 0, at: { x: 1 } }
  for (; enemy.hp < 1000; enemy.hp++) console.log('enemy', enemy)
  console.error('boom')
  clock.ms += 16
  console.log('later', enemy)
  expect(pageLog.ring.lines.slice(-3)).toMatchObject([
    { text: 'enemy {hp: 999, at: [Object]}', source: '(flood)' },
    { text: 'boom', source: 'flood.test.js' },
    { text: 'later {hp: 1000, at: {x: 1}}', source: 'flood.test.js' },
  ])
  expect([sources.indexOf('(flood)'), log.mock.calls.length]).toEqual([201, 1001])
})

test('a flood of one line is one line with its count', () => {
  capture()
  for (let i = 0; i < 1000; i++) console.log('again')
  expect(pageLog.ring.lines).toMatchObject([{ text: 'again', source: 'flood.test.js', count: 1000 }])
})

function scanned(target, ms) {
  const counted = { scans: 0 }
  const ownKeys = () => {
    counted.scans++
    clock.ms += ms
    return Reflect.ownKeys(target)
  }
  return [new Proxy(target, { ownKeys }), counted]
}

test('an object that is slow to scan is never listed', () => {
  const [huge, counted] = scanned({ a: 1 }, 50)
  for (let i = 0; i < 9; i++) expect(formatLog([huge])).toBe('{… too slow to list}')
  expect(counted.scans).toBe(2)
})

test('a large object is listed once, and its values are read each time', () => {
  const cells = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`c${i}`, i]))
  const [large, counted] = scanned(cells, 0)
  expect(formatLog([large])).toMatch(/^\{c0: 0, .* 1,990 more\}$/)
  const { scans } = counted
  cells.c0 = 7
  expect(formatLog([large])).toMatch(/^\{c0: 7, .* 1,990 more, by its keys when first printed\}$/)
  expect(counted.scans).toBe(scans)
})
