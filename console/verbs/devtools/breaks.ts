import { plural } from '../../../engine/base/text.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { onOff, SWITCH, switched } from '../switch-argument.ts'
import { EXPRESSION } from './play.ts'
import { store } from './row-argument.ts'
import { changesText } from './timeline.ts'

export function addBreakVerbs(registry: Registry): void {
  registry.add({
    name: 'break when',
    help: 'Pause on each tick that turns an expression true',
    args: { expression: EXPRESSION },
    run: ({ expression }) => {
      store().breakWhen(expression)
      return `break ${store().breaks.length}${store().evaluate(expression) ? ' holds now, and waits until it turns true again' : ' is set'}`
    },
  })
  registry.add({
    name: 'break errors',
    help: 'Pause at a system that throws',
    args: { state: SWITCH },
    run: ({ state }) => {
      store().setBreakOnErrors(switched(store().breakOnErrors, state))
      return `break on errors ${onOff(store().breakOnErrors)}`
    },
  })
  registry.add({
    name: 'breaks',
    help: 'List the breaks, and say where the game is stopped',
    run: () => {
      const { breaks, breakOnErrors, stopped } = store()
      const rows = [...breaks.map((expression, i) => [String(i + 1), expression]), ['errors', onOff(breakOnErrors)]]
      const stop = stopped
        ? `\nstopped at tick ${stopped.tick}: ${[stopped.system, stopped.stack || stopped.text].filter(Boolean).join(': ')}`
        : ''
      return { text: table(rows) + stop, data: { breaks, breakOnErrors, stopped } }
    },
  })
  registry.add({
    name: 'breaks clear',
    help: 'Clear one break. Left out, all',
    args: { number: { type: 'integer', min: 1, optional: true } },
    run: ({ number }) => {
      const { breaks, breakOnErrors } = store()
      store().clearBreaks(number && number - 1)
      if (number) return `cleared break ${number}: ${breaks[number - 1]}`
      return `cleared ${plural(breaks.length, 'break')}${breakOnErrors ? ', and the break on errors' : ''}`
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
