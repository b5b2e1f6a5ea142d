// The debugger's panel and keys on a real session, over a recording that is written by hand.
import { onTestFinished, vi } from 'vitest'
import { Storage } from '../../engine/base/storage.ts'
import { keep } from '../../engine/debugger/kept-value.ts'
import { PLUGIN } from '../../engine/debugger/plugin-link.ts'
import { DebugSession } from '../../engine/debugger/session/index.ts'
import { addDebuggerPanel } from '../../overlay-gl/features/debugger/panel/index.ts'
import { clickByName } from '../../overlay-gl/ui/panels/click-by-name.ts'
import { setUp } from './screen.js'

const LIMITS = { depth: 2, fields: 16, values: 64 }
export const LONG_TEXT = 'a name that is far too long for one row of the panel'

export const settle = () => new Promise((resolve) => setTimeout(resolve))

/** `frame` calls `bounce`, whose lines 10 to 12 are recorded. The stop is at line 11. */
function record() {
  const script = { path: 'src/ball.ts', text: '\n'.repeat(20), sites: [] }
  const statement = (line, call, caller, scopes) => {
    const variables = Object.entries(scopes).flatMap(([scope, values]) =>
      Object.entries(values).map(([name, value]) => ({ name, scope, value: keep(value, LIMITS) })),
    )
    const site = { script, line, column: 1, names: variables.map(({ name }) => name) }
    script.sites.push(site)
    return { site, call, caller, variables, hit: false, underWay: false, world: null }
  }
  const ball = { name: LONG_TEXT, velocity: { y: -5 }, trail: Array.from({ length: 130 }, (_, i) => i) }
  const bounce = { name: 'bounce', suspended: false }
  const caller = statement(3, { name: 'frame', suspended: false }, null, { local: { seconds: 0.5 } })
  const inBounce = (line, local) => statement(line, bounce, caller, { local, module: { GRAVITY: 9.8 } })
  const statements = [caller, inBounce(10, { ball }), inBounce(11, { ball, fall: -5 })]
  ball.velocity.y = 4
  statements.push(inBounce(12, { ball, fall: -5, rise: 4 }))
  return { script, recording: { statements, start: 2, cut: false, missedHits: 0 } }
}

/** `link` replaces what the plugin leaves in the page, and `above` is a panel earlier in the same column. */
export function openDebugger({ link, above } = {}) {
  const { script, recording } = record()
  const recorder = {
    scripts: new Map([[script.path, script]]),
    arm() {},
    finish: () => recording,
    thrown: () => recording,
  }
  const session = new DebugSession(recorder, new Storage(null, '', () => {}))
  const host = { hold() {}, run: vi.fn(), step: vi.fn(async () => {}) }
  session.connect(host)
  globalThis[PLUGIN] = link === undefined ? { debugger: session } : link

  const screen = setUp()
  const { panels, runner, switches, interaction } = screen
  const keyboard = {}
  const binds = new Set()
  const view = { show: vi.fn(async () => {}) }
  const isBound = (chord) => binds.has(chord)
  const favour = () => (screen.layout.favoured = panels.get('debugger'))
  if (above) panels.add('above', above, { on: true, corner: 'top-right' })
  const feature = addDebuggerPanel({
    cursor: runner.cursor,
    switches,
    keyboard,
    view,
    isBound,
    favour,
    repaint() {},
  })
  panels.add('debugger', feature.panels.debugger, { width: 44, corner: 'top-right' })
  onTestFinished(() => {
    feature.dispose?.()
    delete globalThis[PLUGIN]
  })

  const paint = (size = [1280, 720]) => screen.paint(...size)
  paint()
  const widget = (label) => {
    const { memory } = panels.get('debugger')
    return [...memory.widgets.descendants(memory.lastRun)].find((each) => each.label === label)
  }
  const boxOf = (label) => {
    const { x, y, width, height } = runner.cursor.surface.hits.regionOf(widget(label))
    return { x, y, width, height }
  }
  const read = () => screen.read('debugger')
  /** The middle of the visible row of a list that starts with `text`. */
  const rowAt = (list, text) => {
    paint()
    const rows = read().slice(read().findIndex((row) => row.startsWith(list)) + 1)
    const index = rows.findIndex((row) => row.replace(/^[> ▸▾]*/, '').startsWith(text))
    const { x, y, width } = boxOf(list)
    return [x + width / 2, y + 16 * index + 8]
  }
  return {
    ...screen,
    session,
    recording,
    host,
    keyboard,
    binds,
    view,
    paint,
    read,
    boxOf,
    rowAt,
    hit: async () => {
      recorder.events.started()
      await session.settled()
      await settle()
    },
    click: async (name, typed) => {
      clickByName(runner, panels.list, `debugger/${name}`, typed)
      await settle()
    },
    clickRow: async (list, text) => {
      const at = rowAt(list, text)
      interaction.down(...at, false)
      interaction.up(...at)
      paint()
      await settle()
    },
    tipAt: (at) => {
      interaction.move(...at)
      return interaction.tip
    },
    /** Returns whether the debugger took it. */
    key: (code, { altGraph = false, ...more } = {}) =>
      keyboard.shortcut({ code, key: code, repeat: false, getModifierState: () => altGraph, ...more }),
  }
}
