import { capability } from '../../../engine/devtools/current.ts'
import { countText, plural } from '../../../engine/base/text.ts'
import { inspect } from '../../../engine/base/inspect.ts'
import type { Change, Changes } from '../../../engine/devtools/reports.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { FLIP, onOff, SWITCH, switched } from '../switch-argument.ts'
import { EXPRESSION } from './play.ts'
import { store } from './row-argument.ts'

const FRAME = { type: 'integer', min: 0, help: '0 is the oldest that is kept' } as const

const valueText = (value: unknown): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(5))) : inspect(value, 24)

export function changeCells(change: Change): [string, string] {
  const what = `${change.id === 0 ? 'world' : `#${change.id}`} ${change.field}`
  if ('event' in change) return [what, change.event]
  const before = valueText(change.before)
  const after = valueText(change.after)
  const tiny = before === after && typeof change.after === 'number'
  return [
    what,
    tiny ? `${before} by ${(Number(change.after) - Number(change.before)).toExponential(0)}` : `${before} > ${after}`,
  ]
}

function changesText({ list, count }: Changes): string {
  return count === 0
    ? 'nothing changed'
    : table(list.map(changeCells)) + (count > list.length ? `\n${countText(count - list.length)} more` : '')
}

export function addTimelineVerbs(registry: Registry): void {
  const rewind = async (frame: number): Promise<unknown> => {
    await store().rewind(frame)
    const { tick, hash } = store().dump()
    return { text: `back at tick ${tick}, hash ${hash}`, data: { tick, hash } }
  }
  registry.add({
    name: 'edit',
    help: 'Switch edit mode: the inspector, picking in the game, and the recording',
    args: { state: FLIP },
    run: ({ state }) => {
      store().setEditing(switched(store().editing, state))
      return `edit mode ${onOff(store().editing)}`
    },
  })
  registry.add({
    name: 'seek',
    help: 'Pause, and show a recorded frame without moving the world. Left out, the present',
    args: { frame: { ...FRAME, optional: true } },
    run: ({ frame }) => {
      store().scrub(frame ?? null)
      const data = store().seek(frame ?? store().recordedFrames - 1)
      return { text: `tick ${data.tick}, hash ${data.hash}`, data }
    },
  })
  registry.add({
    name: 'changes',
    help: 'What changed in the tick before a recorded frame. Left out, the one that is shown',
    args: { frame: { ...FRAME, optional: true } },
    run: ({ frame = capability('timeline').shown }) => {
      const data = store().changes(frame)
      return { text: changesText(data), data }
    },
  })
  registry.add({
    name: 'plot',
    help: 'Have the timeline plot an expression. Left out, none',
    args: { expression: { ...EXPRESSION, default: '' } },
    run: ({ expression }) => {
      store().plot(expression)
      if (expression === '') return 'the timeline plots nothing'
      return `the timeline plots ${expression}${store().editing ? '' : '. To record it, type: edit'}`
    },
  })
  registry.add({
    name: 'rewind',
    help: 'Put the world back to a recorded frame. Left out, the one that is shown',
    args: { frame: { ...FRAME, optional: true } },
    run: ({ frame = capability('timeline').shown }) => rewind(frame),
  })
  registry.add({
    name: 'back',
    help: 'Put the world back by n ticks',
    args: { n: { type: 'integer', min: 1, default: 1 } },
    run: ({ n }) => {
      const kept = store().recordedFrames - 1
      if (kept >= 0 && n > kept) throw new Error(`the recording goes back ${plural(kept, 'tick')}`)
      return rewind(kept - n)
    },
  })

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
