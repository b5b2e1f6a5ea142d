import { capability } from '../../../engine/devtools/current.ts'
import { countText, plural } from '../../../engine/base/text.ts'
import { inspect } from '../../../engine/base/inspect.ts'
import { type LookBack, lookBack, NOT_KEPT, type SceneChange } from '../../../engine/devtools/look-back.ts'
import type { Change, Changes, Dump } from '../../../engine/devtools/reports.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { FLIP, onOff, switched } from '../switch-argument.ts'
import { EXPRESSION } from './play.ts'
import { store } from './row-argument.ts'

const FRAME = { type: 'integer', min: 0, help: '0 is the oldest that is kept' } as const

const valueText = (value: unknown): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(5))) : inspect(value, 24)

function ownerOf(change: Change | SceneChange): string {
  if ('name' in change) return change.name
  return change.id === 0 ? 'world' : `#${change.id}`
}

export function changeCells(change: Change): [string, string] {
  const what = `${ownerOf(change)} ${change.field}`.trim()
  if ('event' in change) return [what, change.event]
  const before = valueText(change.before)
  const after = valueText(change.after)
  const tiny = before === after && typeof change.after === 'number'
  return [
    what,
    tiny ? `${before} by ${(Number(change.after) - Number(change.before)).toExponential(0)}` : `${before} > ${after}`,
  ]
}

export function changesText({ list, count }: Changes): string {
  return count === 0
    ? 'nothing changed'
    : table(list.map(changeCells)) + (count > list.length ? `\n${countText(count - list.length)} more` : '')
}

function seekText({ shown, count, scrubbing, shortened }: LookBack, { tick, hash }: Dump): string {
  const lines = [`frame ${shown} of 0 to ${count - 1}, tick ${tick}, hash ${hash}`, scrubbing && NOT_KEPT, shortened]
  return lines.filter(Boolean).join('\n')
}

function plotAdvice(expression: string): string {
  if (store().recordedFrames === 0) return '. To record it, type: edit'
  if (!lookBack()?.series(expression).every(Number.isNaN)) return ''
  const probe = capability('state').probe(expression)
  probe.read()
  return `. It is a number in no recorded frame. ${probe.note}`.trimEnd()
}

export function addTimelineVerbs(registry: Registry): void {
  const rewind = async (frame: number): Promise<unknown> => {
    const wentBack = await store().rewind(frame)
    if (wentBack) return wentBack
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
      const scene = lookBack()
      const text = `tick ${data.tick}, hash ${data.hash}`
      return scene ? scene.painted().then(() => ({ text: seekText(scene, data), data })) : { text, data }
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
      return `the timeline plots ${expression}${plotAdvice(expression)}`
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
    help: 'Put the world back by n recorded frames',
    args: { n: { type: 'integer', min: 1, default: 1 } },
    run: ({ n }) => {
      const scene = lookBack()
      if (scene) return scene.goBack(n)
      const kept = store().recordedFrames - 1
      if (kept >= 0 && n > kept) throw new Error(`the recording goes back ${plural(kept, 'tick')}`)
      return rewind(kept - n)
    },
  })
}
