import fc from 'fast-check'
import { expect, test } from 'vitest'
import { clickByName } from '../../overlay-gl/ui/panels/click-by-name.ts'
import { setUp } from './screen.js'

/** One panel at the top left. Its controls run from x = 107 to 254, and widget row n has its middle at y = 42 + 20 n. */
function open(build, options) {
  const screen = setUp()
  const { interaction, paint, runner, panels } = screen
  panels.add('p', build, { on: true, ...options })
  paint()
  const drag = (from, to, touch = false) => {
    interaction.down(...from, touch)
    interaction.move(...to)
    paint()
    interaction.up(...to)
    paint()
  }
  const type = (text) => {
    interaction.focus.typed.text = text
    interaction.focus.release(true)
    paint()
  }
  return {
    ...screen,
    drag,
    type,
    click: (...at) => drag(at, at),
    named: (...args) => clickByName(runner, panels.list, ...args),
  }
}

test('a button is true once for each click, also for two between frames, and a read takes none', () => {
  let count = 0
  const { interaction, paint, read, drag } = open((ui) => ui.button('go') && count++)
  for (let i = 0; i < 2; i++) {
    interaction.down(100, 42, true)
    interaction.up(100, 42)
  }
  read('p')
  expect(count).toBe(0)
  for (let i = 0; i < 4; i++) paint()
  drag([100, 42], [100, 300])
  expect(count).toBe(2)
})

test('two widgets of one label are told apart', () => {
  const values = [false, false]
  open((ui) => values.forEach((value, i) => (values[i] = ui.toggle('on', value)))).click(100, 62)
  expect(values).toEqual([false, true])
})

test('numbers follow a drag in clean steps, stay in range, and take typed text', () => {
  const state = { fog: 0.123456, mass: 1, at: { x: 0, y: 0, z: 0 } }
  const { at } = state
  const { drag, click, type, read } = open((ui) => {
    state.fog = ui.slider('fog', state.fog, 0, 1)
    state.mass = ui.number('mass', state.mass, { step: 0.1, min: 0 })
    state.at = ui.vector('at', state.at)
  })
  expect([state.fog, state.at === at]).toEqual([0.123456, true])
  drag([120, 42], [134, 400])
  drag([150, 62], [157, 62])
  drag([180, 82], [150, 82])
  expect(state).toEqual({ fog: 0.3, mass: 1.7, at: { x: 0, y: -0.3, z: 0 } })
  drag([120, 42], [700, 42])
  drag([150, 62], [0, 62])
  expect([state.fog, state.mass, at.y]).toEqual([1, 0, 0])
  click(150, 62)
  type('2,5')
  expect([state.mass, read('p')[3]]).toEqual([0, expect.stringContaining('decimal comma')])
  click(150, 62)
  type(' 2.5 ')
  expect([state.mass, read('p').length]).toEqual([2.5, 4])
})

test('a choice opens, and closes on a pick', () => {
  let sky = 'day'
  const { click, read } = open((ui) => (sky = ui.choice('sky', sky, ['day', 'dusk', 'night'])))
  click(150, 42)
  expect(read('p')).toEqual(['p', 'sky day', '> day', 'dusk', 'night'])
  click(150, 52 + 40)
  expect(read('p')).toEqual(['p', 'sky night'])
})

test('a list of 100,000 rows asks for as many items and paints as many quads as one of 30', () => {
  const cost = (length) => {
    let asked = 0
    const { paint } = open((ui) => ui.list('l', -1, { length, at: () => String(asked++ % 8) }))
    asked = 0
    return [paint().filter(({ y }) => y >= 52).length, asked]
  }
  expect(cost(100_000)).toEqual(cost(30))
  expect(cost(30)[1]).toBe(8)
})

test('a list scrolls by wheel, finger and bar, and a click picks the row in sight', () => {
  let picked = -1
  const { interaction, click, drag, paint, named, read } = open(
    (ui) => (picked = ui.list('l', picked, { length: 100_000, at: String })),
  )
  interaction.wheel(100, 60, 160)
  paint()
  click(100, 60)
  expect(picked).toBe(10)
  drag([100, 150], [100, 70], true)
  expect(picked).toBe(10)
  click(100, 60)
  expect(picked).toBe(15)
  drag([250, 60], [250, 500])
  click(100, 175)
  expect(picked).toBe(99_999)
  named('l', '500')
  expect(read('p')).toContain('> 500')
})

test('a panel with widgets scrolls where it does not fit, and a row out of sight takes no click', () => {
  const clicked = []
  const { interaction, paint, click } = open((ui) => {
    for (let i = 0; i < 100; i++) if (ui.button(`b${i}`)) clicked.push(i)
  })
  interaction.wheel(100, 100, 1e6)
  expect(paint().every(({ y, height }) => y >= 8 && y + height <= 592)).toBe(true)
  click(100, 580)
  click(100, 596)
  click(100, 18)
  expect([clicked, paint().length < 12]).toEqual([[99], true])
})

test('a panel with no room takes it from the others when its title is clicked', () => {
  const rows = (ui) => Array.from({ length: 25 }, () => ui.text('x'))
  const { panels, paint, click } = open(rows)
  panels.add('q', rows, { on: true })
  const heights = () =>
    paint()
      .filter(({ rgb }) => rgb === 0x0d1117)
      .map(({ height }) => height)
  expect(heights()).toEqual([428, 20])
  click(100, 450)
  expect(heights()).toEqual([20, 428])
})

test('widgets are found by name, and a wrong name or value says why', () => {
  const state = { tint: 0, name: '', tab: 'a' }
  const { named } = open((ui) => {
    state.tab = ui.tabs('tab', state.tab, ['a', 'b'])
    ui.section('look', () => (state.tint = ui.color('tint', state.tint)))
    ui.tree('more', () => (state.name = ui.textField('name', state.name)))
    ui.tree('again', () => ui.button('tint'), { open: true })
    if (ui.button('break')) throw new Error('broke')
  })
  expect(() => named('name', 'x')).toThrow('Open its section first')
  expect(() => named('tint')).toThrow('fits 2 widgets: p/look/tint, p/again/tint')
  expect(() => named('tab', 'c')).toThrow('tab takes one of a, b, got "c"')
  expect(() => named('break')).toThrow('broke')
  for (const args of [
    ['MORE'],
    ['p/name', ' Ада '],
    ['tab', 'B'],
    ['look/tint', 'red'],
    ['look/tint'],
    ['green', '16'],
  ])
    named(...args)
  expect(state).toEqual({ tint: 0xff1000, name: ' Ада ', tab: 'b' })
})

test('still rows are painted the same without being run, until they are due', () => {
  let runs = 0
  const { paint, runner } = open((ui) => {
    ui.still(() => ui.value('runs', ++runs > 0))
    ui.value('after', 2)
  })
  const fresh = paint()
  runner.cursor.steady = true
  paint()
  const before = runs
  expect([paint(), runs]).toEqual([fresh, before])
  runner.refreshAll()
  paint()
  expect(runs).toBe(before + 1)
})

test('whatever the pointer does, every value stays valid and no panel throws', () => {
  const at = fc.tuple(fc.integer({ min: 0, max: 280 }), fc.integer({ min: 30, max: 300 }))
  const step = fc.tuple(fc.constantFrom('down', 'move', 'up', 'wheel', 'cancel'), at, fc.boolean())
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const s = { fog: 0.5, tint: 0, sky: 'a', tab: 'a', row: -1 }
      const { interaction, paint, read } = open((ui) => {
        s.tab = ui.tabs('tab', s.tab, ['a', 'b', 'c'])
        s.fog = ui.slider('fog', s.fog)
        s.tint = ui.color('tint', s.tint)
        s.sky = ui.choice('sky', s.sky, ['a', 'b'])
        ui.section('s', () => (s.row = ui.list('l', s.row, [1, 2, 3, 4, 5], { rows: 3 })))
      })
      for (const [kind, [x, y], flag] of steps) {
        interaction[kind](x, y, kind === 'wheel' ? x - 140 : flag)
        paint()
      }
      expect(read('p')[0]).toBe('p')
      expect(s.fog >= 0 && s.fog <= 1 && s.tint >= 0 && s.tint <= 0xffffff && s.row >= -1 && s.row < 5).toBe(true)
      expect(s.tab + s.sky).toMatch(/^[abc][ab]$/)
    }),
  )
})
