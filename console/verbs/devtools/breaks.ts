import { plural } from '../../../engine/base/text.ts'
import { pluginLink } from '../../../engine/debugger/plugin-link.ts'
import { capability } from '../../../engine/devtools/current.ts'
import type { Stop } from '../../../engine/devtools/state.ts'
import { frameText, pagePlaces } from '../../../engine/places/places.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { breakpointText, debugState, stopText } from '../debug-state.ts'
import { onOff, SWITCH, switched } from '../switch-argument.ts'
import { EXPRESSION, withNotes } from './play.ts'
import { store } from './row-argument.ts'
import { changesText } from './timeline.ts'

/** Chromium's stacks begin with the message, and other browsers' do not. */
function reasonOf({ text, stack = '' }: Stop): string {
  return stack.includes(text) ? stack : `${text}\n${stack}`.trimEnd()
}

/** With the Vite plugin, the stack has the game's own calls, at their lines in the source. */
async function placedReasonOf(stop: Stop): Promise<string> {
  const places = pagePlaces()
  const frames = (await places?.answered(() => places.stackOf({ stack: stop.stack, message: stop.text }))) ?? []
  return frames.length > 0 ? [stop.text, ...frames.map(frameText)].join('\n    ') : reasonOf(stop)
}

export function addBreakVerbs(registry: Registry): void {
  registry.add({
    name: 'break when',
    help: 'Pause on each tick that turns an expression true',
    args: { expression: EXPRESSION },
    run: ({ expression }) => {
      store().breakWhen(expression)
      const probe = capability('state').probe(expression)
      const state = probe.read() ? 'holds now, and waits until it turns true again' : 'is set'
      return withNotes(`break ${store().breaks.length} ${state}`, probe.note, probe.breakNote)
    },
  })
  registry.add({
    name: 'break errors',
    help: 'Pause on an uncaught error, or at a system that throws',
    args: { state: SWITCH },
    run: ({ state }) => {
      store().setBreakOnErrors(switched(store().breakOnErrors, state))
      return `break on errors ${onOff(store().breakOnErrors)}`
    },
  })
  registry.add({
    name: 'break nonfinite',
    help: 'Pause when a transform gets NaN or an infinity, and name it',
    args: { state: SWITCH },
    run: ({ state }) => {
      const already = store().setBreakOnNonFinite(switched(store().breakOnNonFinite, state))
      const note = already ? `Already now, ${already.text}. Only a new one stops the game.` : ''
      return withNotes(`break on transforms that are not finite ${onOff(store().breakOnNonFinite)}`, note)
    },
  })
  registry.add({
    name: 'breaks',
    help: 'List the breaks, and say where the game is stopped',
    run: async () => {
      const session = pluginLink()?.debugger
      if (session) await session.settled()
      const { breaks, breakOnErrors, breakOnNonFinite, stopped } = store()
      const rows = [
        ...breaks.map((expression, i) => [String(i + 1), expression]),
        ...(session?.breakpoints ?? []).map((breakpoint) => ['at', breakpointText(breakpoint)]),
        ['errors', onOff(breakOnErrors)],
        ['nonfinite', onOff(breakOnNonFinite)],
      ]
      const stop = stopped
        ? `\nstopped at tick ${stopped.tick}: ${[stopped.system, await placedReasonOf(stopped)].filter(Boolean).join(': ')}`
        : ''
      const atLine = session?.stop ? `\n${stopText(session.stop)}` : ''
      const data = {
        breaks,
        breakOnErrors,
        breakOnNonFinite,
        stopped,
        ...(session && { debugger: debugState(session) }),
      }
      return { text: table(rows) + stop + atLine, data }
    },
  })
  registry.add({
    name: 'breaks clear',
    help: 'Clear one break. Left out, all',
    args: { number: { type: 'integer', min: 1, optional: true } },
    run: ({ number }) => {
      const { breaks, breakOnErrors, breakOnNonFinite } = store()
      store().clearBreaks(number && number - 1)
      if (number) return `cleared break ${number}: ${breaks[number - 1]}`
      const session = pluginLink()?.debugger
      const count = breaks.length + (session?.clearBreakpoints().length ?? 0)
      session?.breakNext(false)
      const others = [breakOnErrors && 'errors', breakOnNonFinite && 'transforms that are not finite'].filter(Boolean)
      return `cleared ${plural(count, 'break')}${others.map((other) => `, and the break on ${other}`).join('')}`
    },
  })
  registry.add({
    name: 'step system',
    help: 'Pause, run the next system of a tick, and list what it changed',
    run: () => {
      const data = store().stepSystem()
      return { text: `${data.system}\n${changesText(data.changes)}`, data }
    },
  })
}
