import type { Hud, PanelUi } from 'wirehud'

export const OWN_FONT_TEXT = 'Привет, Καλημέρα'
const DIM = 0x8b98a5
const UNITS = { length: 100_000, at: (i: number) => `unit ${i}, hp ${(i * 37) % 100}` }

export function addPanels(hud: Hud): void {
  const sine: number[] = []
  const saw: number[] = []
  hud.clock.onTick((dt, tick) => {
    sine.push(Math.sin(tick * dt * 8))
    saw.push((tick % 25) / 25)
    if (sine.length > 120) sine.shift()
    if (saw.length > 120) saw.shift()
  })

  const rows = (ui: PanelUi): void => {
    ui.status(`tick ${hud.clock.tickCount}`)
    ui.text('Text wraps at the width of its panel, and takes a colour.', DIM)
    ui.value('value', 12480)
    ui.value('not measured', null)
    ui.value('with a swatch', 'on', { swatch: 0x57d98a })
    ui.pair('pair', 0.25, 3.5)
    ui.bar('bar', saw.at(-1) ?? 0, 1, { digits: 2 })
    ui.graph(saw, { max: 1, span: 120 })
    ui.plot('plot', [
      { name: 'sine', samples: sine },
      { name: 'saw', samples: saw },
    ])
    ui.table(
      ['table', 'count', 'hp'],
      [
        ['scouts', 12, 40],
        ['tanks', 3, 450],
      ],
    )
  }

  const state = {
    tab: 'edit' as 'edit' | 'text',
    clicks: 0,
    god: true,
    fog: 0.35,
    mass: 72.5,
    name: 'Ada',
    weather: 'rain' as 'sun' | 'rain' | 'snow',
    tint: 0xffa04d,
    spawn: { x: 1, y: 2.5, z: -3 },
    unit: 2,
  }
  const editTab = (ui: PanelUi): void => {
    if (ui.button('button')) state.clicks++
    ui.tooltip('A tooltip belongs to the row before it.')
    ui.value('clicks', state.clicks)
    state.god = ui.toggle('toggle', state.god)
    state.fog = ui.slider('slider', state.fog, 0, 1)
    state.mass = ui.number('number', state.mass, { min: 0, step: 0.5 })
    state.name = ui.textField('textField', state.name)
    state.weather = ui.choice('choice', state.weather, ['sun', 'rain', 'snow'])
    state.tint = ui.color('color', state.tint)
    state.spawn = ui.vector('vector', state.spawn)
    ui.section('section', () => {
      const branches = (): void => {
        ui.tree('player', () => ui.value('hp', 40), { open: true })
        ui.tree('enemies', () => ui.value('alive', 15))
      }
      ui.tree('tree', branches, { open: true })
    })
    state.unit = ui.list('list', state.unit, UNITS)
  }
  const textTab = (ui: PanelUi): void => {
    ui.value('own font', OWN_FONT_TEXT)
    ui.text('Type font to load it.', DIM)
    // The system's fonts differ from machine to machine.
    if (ui.golden) return
    ui.value('Japanese', 'こんにちは世界')
    ui.value('emoji', '🐉 🔥 👩‍🚀')
  }

  hud.panel('rows', rows, { on: true, help: 'Each kind of row' })
  hud.panel(
    'widgets',
    (ui) => {
      state.tab = ui.tabs('tabs', state.tab, ['edit', 'text'])
      if (state.tab === 'edit') editTab(ui)
      else textTab(ui)
    },
    { on: true, corner: 'top-right', help: 'Each widget' },
  )
}
