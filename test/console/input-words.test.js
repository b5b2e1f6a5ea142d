import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../console/parser.ts'
import { gamepadLine, keysLine, mouseLine } from '../../console/remote/driver/input-lines.ts'
import { BUTTONS, readGamepad, readPress } from '../../console/verbs/devtools/input-words.ts'

test('a press has a point, a button, both or neither', () => {
  expect(readPress('')).toEqual({ point: null, button: 0 })
  expect(readPress('Right')).toEqual({ point: null, button: 2 })
  expect(readPress('middle 3.5,4')).toEqual({ point: [3.5, 4], button: 1 })
  expect(() => readPress('3')).toThrow('Give x and y')
  expect(() => readPress('3 4x')).toThrow('y takes a number')
  expect(() => readPress('3 4 rihgt')).toThrow('Did you mean "right"?')
  expect(() => readPress('1 '.repeat(100_000))).toThrow('up to 32 words')
})

test('the words of a gamepad have their places in the standard layout', () => {
  const { pad, buttons, axes } = readGamepad('A rt=0.5 start right ly=-1 rx=0.25 pad=2')
  expect([pad, axes]).toEqual([2, [0, -1, 0.25, 0]])
  expect(buttons).toEqual([1, 0, 0, 0, 0, 0, 0, 0.5, 0, 1, 0, 0, 0, 0, 0, 1, 0])
  expect(() => readGamepad('lx')).toThrow('as in lx=1')
  expect(() => readGamepad('a=-1')).toThrow('from 0 up to 1')
  expect(() => readGamepad('pad=4')).toThrow('up to 3')
  expect(() => readGamepad('jump')).toThrow('"jump" is no button or axis')
})

const wordsAfter = (line, count) =>
  parse(line)
    .statements[0].slice(count)
    .map(({ text }) => text)
    .join(' ')

test('the verbs read back the lines that the fixture and MCP write', () => {
  const pixels = fc.double({ min: 0, max: 5000, noNaN: true })
  fc.assert(
    fc.property(pixels, pixels, fc.nat(4), fc.double({ min: 0, max: 1, noNaN: true }), (x, y, button, value) => {
      expect(readPress(wordsAfter(mouseLine('click', [x, y, BUTTONS[button]]), 2))).toEqual({ point: [x, y], button })
      const { axes, buttons } = readGamepad(wordsAfter(gamepadLine({ ry: value, b: true, a: false }), 1))
      expect([axes[3], buttons[0], buttons[1]]).toEqual([value, 0, 1])
    }),
  )
})

test('no name of a key or a control can add a statement to its line', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a; "\'\\\n#/'.split('')) })
  fc.assert(
    fc.property(name, (word) => {
      for (const line of [keysLine([word]), gamepadLine({ [word]: 1 }), mouseLine('down', [word])])
        expect(parse(line).statements).toHaveLength(1)
    }),
  )
})
