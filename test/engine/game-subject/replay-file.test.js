import { readFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import fc from 'fast-check'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { CheckColumn, checkReader } from '../../../engine/game-subject/replay-checks.ts'
import { MAX_REPLAY_LENGTH, readReplay, writeReplay } from '../../../engine/game-subject/replay-file.ts'

const V1 = readFileSync(new URL('./replay-v1.json', import.meta.url), 'utf8')
const { format: _, version: __, ...FILE } = JSON.parse(V1)
const REFUSAL = /^(this is no wirehud replay|the replay (is|has)|a replay takes)/

const longFile = (count) => ({
  ...FILE,
  ticks: 100_000,
  hashes: { 100_000: '0' },
  fields: Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, `${'ABCD'.repeat(50_000)}AB`])),
})

test('110 fields that change on each of 100,000 ticks are written and read', () => {
  const text = writeReplay(longFile(110))
  expect(text.length).toBeGreaterThan(22_000_000)
  expect(Object.keys(readReplay(text).fields)).toHaveLength(110)
})

test('what the reader would refuse is not written', () => {
  const fields = Object.fromEntries(Array.from({ length: 20_000 }, (_, i) => [`f${i}`, 'AB(90)']))
  expect(() => writeReplay({ ...FILE, fields })).toThrow('too large to open: it has too many fields')
  expect(() => writeReplay({ ...FILE, scene: 'x'.repeat(MAX_REPLAY_LENGTH) })).toThrow('too large to open')
  expect(() => writeReplay({ ...FILE, scene: 5 })).toThrow('"scene" cannot be written')
})

test('a column gives back its checks, however long it is', () => {
  const runs = fc.array(fc.tuple(fc.nat(4095), fc.constantFrom(1, 1, 2, 4095, 4096)), { minLength: 1, maxLength: 5 })
  const property = fc.property(fc.nat(5000), runs, (zeros, given) => {
    const checks = given.flatMap(([check, times]) => Array(times).fill(check))
    const column = new CheckColumn(zeros)
    for (const check of checks) column.add(check)
    const all = [...Array(zeros).fill(0), ...checks]
    const next = checkReader(column.text(), all.length)
    return all.every((check) => next() === check)
  })
  fc.assert(property)
})

test('checks are taken exactly when they follow the grammar and add up', () => {
  const piece = fc.constantFrom('AB', 'A', '-_', '(', ')', '(2)', '(0)', '()', '(1234567)', '7', 'é', ' ')
  const property = fc.property(fc.array(piece, { maxLength: 5 }), fc.nat(6), (pieces, count) => {
    const text = pieces.join('')
    const runs = [...text.matchAll(/[\w-]{2}(?:\((\d{1,6})\))?/gy)]
    const whole = runs.map(([run]) => run).join('') === text
    const total = runs.reduce((sum, run) => sum + 1 + Number(run[1] ?? 0), 0)
    return (checkReader(text, count) !== null) === (whole && total === count)
  })
  fc.assert(property, { numRuns: 3000 })
})

test('any text that is written reads back, whatever brackets, quotes and backslashes it holds', () => {
  const text = fc.array(fc.constantFrom('"', '\\', '['.repeat(300), '}', ':', 'é')).map((parts) => parts.join(''))
  const property = fc.property(text, fc.oneof(text, fc.jsonValue()), (scene, value) => {
    const events = [{ tick: 0, edit: { kind: 'set', id: 1, trait: scene, field: 'a', value } }]
    expect(JSON.stringify(readReplay(writeReplay({ ...FILE, scene, events })).events)).toBe(JSON.stringify(events))
  })
  fc.assert(property)
})

test('a damaged file is read or refused in our words', () => {
  const spliced = fc
    .tuple(fc.nat(V1.length), fc.nat(20), fc.string({ unit: fc.constantFrom(...'[]{}",:\\(-1e'.split('')) }))
    .map(([at, cut, added]) => V1.slice(0, at) + added + V1.slice(at + cut))
  const value = fc.oneof(fc.jsonValue(), fc.constant({ toString: 1, valueOf: 1 }))
  const replaced = fc
    .tuple(fc.constantFrom('version', ...Object.keys(FILE)), value)
    .map(([key, given]) => JSON.stringify({ ...JSON.parse(V1), [key]: given }))
  const event = value.map((edit) => JSON.stringify({ ...JSON.parse(V1), events: [{ tick: 0, edit }] }))
  const property = fc.property(fc.oneof(spliced, replaced, event), (text) => {
    try {
      return [1, 2].includes(readReplay(text).version)
    } catch (error) {
      return REFUSAL.test(error.message)
    }
  })
  fc.assert(property, { numRuns: 2000 })
})

test('19 MB of any shape is refused within a heap of 512 MB', { timeout: 300_000 }, async () => {
  const entry = new URL('../../../engine/game-subject/replay-file.ts', import.meta.url).pathname
  const lib = { entry, formats: ['cjs'] }
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } })
  const script = `${output[0].code}
    const { parentPort, workerData } = require('node:worker_threads')
    const SHAPES = [
      () => '{"a":"' + 'AB'.repeat(9.5e6) + '"}',
      () => '['.repeat(9.5e6) + ']'.repeat(9.5e6),
      () => '[' + '[],'.repeat(6.3e6) + '0]',
      () => '[' + '{},'.repeat(6.3e6) + '0]',
      () => '[' + '"",'.repeat(6.3e6) + '0]',
      () => '[' + '0,'.repeat(9.5e6) + '0]',
      () => '{' + '"a":0,'.repeat(3.1e6) + '"a":0}',
    ]
    parentPort.postMessage(SHAPES.map((shape) => {
      try {
        exports.readReplay(workerData.replace(/"fields":.*/s, '"fields":') + shape() + '}')
      } catch (error) {
        return error.message
      }
    }))`
  const worker = new Worker(script, { eval: true, workerData: V1, resourceLimits: { maxOldGenerationSizeMb: 512 } })
  const messages = await new Promise((resolve, reject) => worker.on('message', resolve).on('error', reject))
  expect(messages).toEqual(Array(7).fill(expect.stringMatching(/^the replay is damaged/)))
})

test('only a file with the edits of an undo has version 2', () => {
  const versionWith = (kind) =>
    readReplay(writeReplay({ ...FILE, events: [{ tick: 0, edit: { kind, id: 1, trait: 'spin' } }] })).version
  expect(['delete', 'add', 'restore', 'remove'].map(versionWith)).toEqual([1, 1, 2, 2])
})
