import fc from 'fast-check'
import { expect, test } from 'vitest'
import { firstSteps } from '../../console/first-steps.ts'
import { PanelSwitches } from '../../console/panel-switches.ts'
import { addHelpVerbs } from '../../console/verbs/help.ts'
import { addOverlayVerbs } from '../../console/verbs/overlays.ts'
import { wrapLine } from '../../console/wrap-line.ts'
import { openDesk } from './desk.js'

function openHelp() {
  const desk = openDesk()
  const { verbs } = desk.prompt
  const switches = new PanelSwitches(() => {})
  addHelpVerbs(verbs, switches)
  addOverlayVerbs(verbs, switches)
  verbs.markBuiltIn()
  const text = async (line) => (await desk.run(line)).text
  const names = async (line) => (await desk.run(line)).data.map(({ name }) => name)
  return { ...desk, verbs, switches, text, names }
}

test('the data of help and of help all is every verb, by name', async () => {
  const { run, verbs, text } = openHelp()
  const all = verbs.all.map(({ name, usage, help }) => ({ name, usage, help }))
  expect([(await run('help')).data, (await run('help all')).data]).toEqual([all, all])
  const listed = await text('help ALL')
  for (const { usage } of all) expect(listed).toContain(`\n  ${usage} `)
})

test("a game's verbs and variables are listed as its own, also where one hides a built-in verb", async () => {
  const { run, verbs, variables, text, names } = openHelp()
  expect(await text('help game')).toContain('hud.verb')
  variables.add({ name: 'gravity', type: 'number', default: 9 })
  const undo = verbs.add({ name: 'echo', run() {} })
  await run('alias hi echo hi')
  expect(await text('help')).toMatch(/game +echo gravity\n +aliases +hi\n/)
  expect(await names('help scripts')).not.toContain('echo')
  undo()
  expect(await names('help game')).toEqual(['gravity'])
  expect(await names('help scripts')).toContain('echo')
})

test.each(['scripts', 'all', 'game'])('a verb named %s is still explained, before the subject', async (name) => {
  const { verbs, text, names } = openHelp()
  verbs.add({ name, help: 'Mine', args: { n: 'integer' }, run() {} })
  expect(await text(`help ${name}`)).toMatch(new RegExp(`^${name} <n>\nMine\n  n  a whole number\n\\w+: `))
  expect(await names(`help ${name}`)).toEqual([name])
})

test('help suggests a subject for a typo, and Tab completes one', async () => {
  const { prompt, text } = openHelp()
  expect(await text('help scirpts')).toBe('help: unknown verb or subject "scirpts". Did you mean "scripts"?')
  prompt.editor.edit('help scr')
  prompt.editor.tab()
  expect(prompt.editor.text).toBe('help scripts ')
})

test('a first step is offered only where it does what it says', () => {
  const { verbs, switches } = openHelp()
  const lines = () => firstSteps(verbs).map(([line]) => line)
  expect(lines()).toEqual(['overlay gpu', 'pause'])
  switches.add('inspector', '', false)
  verbs.add({ name: 'pause', run() {} })
  expect(lines()).toEqual(['overlay gpu', 'edit'])
})

test('wait and clear reply only where nothing else does, and clear leaves nothing printed', async () => {
  const { prompt, text } = openHelp()
  expect(await text('wait 2')).toBe('waited 2 frames')
  expect(prompt.scrollback.lines.at(-1).text).toBe('waited 2 frames')
  expect(await text('echo a; wait 2')).toBe('a')
  expect(await text('clear')).toBe('cleared the console')
  expect(prompt.scrollback.lines).toEqual([])
})

test("a table's last column wraps beside the others where there is room, and under them where there is not", () => {
  const shown = (line) => wrapLine(line, 40).map(({ text, indent }) => ' '.repeat(indent) + text)
  const help = 'Pause, then run exactly this many ticks of it'
  expect(shown(`step [n]  ${help}`)).toEqual(['step [n]  Pause, then run exactly this', '          many ticks of it'])
  expect(shown(`step [n]         ${help}`)).toEqual([
    'step [n]',
    '    Pause, then run exactly this many',
    '    ticks of it',
  ])
  expect(shown('pause            Stop the clock')).toEqual(['pause', '    Stop the clock'])
  expect(shown('whole frame      61')).toEqual(['whole frame      61'])
})

test('wrapping loses no character, and no row is too wide', () => {
  const line = fc.array(fc.constantFrom('a', 'word', ' ', '  ', '世'), { maxLength: 80, size: 'max' })
  fc.assert(
    fc.property(line, fc.integer({ min: 4, max: 80 }), (parts, cells) => {
      const rows = wrapLine(parts.join(''), cells)
      const letters = (texts) => texts.join('').replaceAll(' ', '')
      expect(letters(rows.map(({ text }) => text))).toBe(letters(parts))
      for (const { text, indent } of rows)
        expect(indent + text.replaceAll('世', 'xx').length).toBeLessThanOrEqual(cells)
    }),
  )
})
