import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Registry } from '../../console/registry.ts'
import { Runner } from '../../console/runner.ts'
import { testPrompt } from './prompt.js'

test.each([
  ['give sword', { item: 'sword', count: 1 }],
  ['GIVE "Magic Hat" +3', { item: 'magic hat', count: 3 }],
  ['teleport 1 -2.5 3e1 red', { to: { x: 1, y: -2.5, z: 30 }, tint: 0xff0000 }],
  ['teleport 1,2,3 #0f0', { to: { x: 1, y: 2, z: 3 }, tint: 0x00ff00 }],
  ['teleport (1, 2, 3) 0x0000ff', { to: { x: 1, y: 2, z: 3 }, tint: 0x0000ff }],
  ['gravity −.5 OFF', { scale: -0.5, on: false }],
  ['say Ada hello   there // a comment', { who: 'Ada', text: 'hello   there' }],
  ['Replay Save run1', { file: 'run1' }],
])('%s', async (line, data) => {
  expect(await testPrompt().run(line)).toMatchObject({ ok: true, data })
})

test.each([
  ['gvie sword', 'unknown verb "gvie". Did you mean "give"?'],
  ['constructor', 'unknown verb "constructor". Type help for the list.'],
  ['__proto__', 'unknown verb "__proto__". Type help for the list.'],
  ['replay', 'replay needs one of: save, stop'],
  [
    'give',
    'give: item is missing. It takes one of sword, shield, magic hat. Usage: give <sword|shield|magic hat> [count]',
  ],
  ['give swrod', 'give: item takes one of sword, shield, magic hat, got "swrod". Did you mean "sword"?'],
  ['give sword five', 'give: count takes a whole number from 1 up to 99, got "five".'],
  ['give sword 1e99', 'give: count takes a whole number from 1 up to 99, got "1e99".'],
  ['give sword 1 2', 'give: "2" is one argument too many. Usage: give <sword|shield|magic hat> [count]'],
  [
    'gravity 0,5',
    'gravity: scale takes a number, got "0,5". Write a decimal point, not a decimal comma, and no thousands separator.',
  ],
  ['gravity 0x10', 'gravity: scale takes a number, got "0x10".'],
  ['gravity 1 constructor', 'gravity: on takes on or off, got "constructor".'],
  ['teleport 1 2', 'teleport: to takes three numbers, as 1 2 3 or 1,2,3, got "1 2".'],
  ['teleport 1,5 2 3', expect.stringContaining('decimal comma')],
  ['say "Ada', 'the quote at column 5 is never closed'],
  ['x'.repeat(1e6), 'the line has 1,000,000 characters, and the limit is 4,096'],
  [undefined, 'a command line is a string, got undefined'],
])('bad input %#', async (line, text) => {
  expect(await testPrompt().run(line)).toEqual({ ok: false, text, data: undefined })
})

test('statements wait for each other and stop at the first failure', async () => {
  const prompt = testPrompt()
  prompt.verbs.add({ name: 'slow', run: () => new Promise((resolve) => setTimeout(resolve, 5, 'done')) })
  prompt.verbs.add({ name: 'fail', run: () => Promise.reject(new Error('no')) })
  expect(await prompt.run('slow; give sword; fail; give shield')).toMatchObject({
    ok: false,
    text: 'done\ngive\nfail: no',
  })
})

test('a verb that hangs does not hold up the next line, and a verb can run a line', async () => {
  const prompt = testPrompt()
  prompt.verbs.add({ name: 'hang', run: () => new Promise(() => {}) })
  prompt.verbs.add({ name: 'nest', run: () => prompt.run('give shield') })
  void prompt.run('hang')
  expect((await prompt.run('nest')).data.item).toBe('shield')
})

test('a line from inside a tick waits for it, and lines keep their order', async () => {
  let busy = true
  const prompt = testPrompt(() => busy)
  const ran = []
  prompt.verbs.add({ name: 'note', args: { n: 'integer' }, run: ({ n }) => void ran.push(n) })
  const first = prompt.run('note 1')
  busy = false
  const second = prompt.run('note 2')
  expect(ran).toEqual([])
  await Promise.all([first, second])
  expect(ran).toEqual([1, 2])
})

test.each([
  ['step 5; respawn', ['step', 'respawn'], []],
  ['step system', [], ['step system']],
  ['respawn; tree', [], ['respawn', 'tree']],
])('%s waits for the other verbs only if it could mean one of them', async (line, atOnce, later) => {
  const [verbs, ran] = [new Registry(), []]
  const add = (name) =>
    verbs.add({ name, args: { n: { type: 'integer', default: 1 } }, run: () => void ran.push(name) })
  for (const name of ['step', 'respawn']) add(name)
  const loadVerbs = () => Promise.resolve().then(() => ['step system', 'tree'].map(add))
  const reply = new Runner(verbs, { busy: () => false, loadVerbs }).run(line)
  expect(ran.splice(0)).toEqual(atOnce)
  expect([(await reply).ok, ran]).toEqual([true, later])
})

test('a verb hides one of its name until it is undone', async () => {
  const prompt = testPrompt()
  const undo = prompt.verbs.add({ name: 'Give', run: () => 'mine' })
  expect((await prompt.run('give')).text).toBe('mine')
  undo()
  expect((await prompt.run('give sword')).text).toBe('give')
})

test('help is made from the declarations', async () => {
  expect((await testPrompt().run('help give')).text.split('\n')).toEqual([
    'give <sword|shield|magic hat> [count]',
    'Help of give',
    '  item   one of sword, shield, magic hat',
    '  count  a whole number from 1 up to 99; 1 if left out',
  ])
})

test.each([
  [{ name: 'two;words', run() {} }, 'cannot name a verb'],
  [{ name: 'a' }, 'needs a run function'],
  [{ name: 'a', args: { x: 'float' }, run() {} }, 'has type "float"'],
  [{ name: 'a', args: { x: 'rest', y: 'number' }, run() {} }, 'must come last'],
  [{ name: 'a', args: { x: { type: 'number', optional: true }, y: 'number' }, run() {} }, 'must be optional too'],
])('a bad declaration throws at set-up: %#', (definition, message) => {
  expect(() => testPrompt().verbs.add(definition)).toThrow(message)
})

test('no line makes it reject', async () => {
  const part = fc.oneof(
    fc.constantFrom('give', 'teleport', 'say', 'help', 'replay', ' ', ';', '"', '1', ','),
    fc.string(),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(part), async (parts) => {
      expect(await testPrompt().run(parts.join(' '))).toMatchObject({
        ok: expect.any(Boolean),
        text: expect.any(String),
      })
    }),
  )
})
