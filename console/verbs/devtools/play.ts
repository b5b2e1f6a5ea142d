import { ANGLE_NAMES, type Shot, viewNames } from '../../../engine/devtools/shots.ts'
import { capability, subject, subjectIfAny } from '../../../engine/devtools/current.ts'
import { continueInSlices } from '../../../engine/devtools/long-run.ts'
import { countText, plural } from '../../../engine/base/text.ts'
import { toJson } from '../../../engine/base/detach.ts'
import type { Destination } from '../../../engine/devtools/capabilities.ts'
import type { Dump, StepResult, WalkResult } from '../../../engine/devtools/reports.ts'
import { checkSteps, DEFAULT_STEPS } from '../../../engine/time/stepping.ts'
import type { WordsWanted } from '../../argument-types.ts'
import type { Registry } from '../../registry.ts'
import { fileName, pngBlob, type SaveFile } from '../../files.ts'
import { expressionWords } from './expression-words.ts'
import { ROW, store, whenAnswered } from './row-argument.ts'
import { shownState } from './shown-state.ts'

const MAX_DUMP_LINES = 200

export const EXPRESSION = {
  type: 'rest',
  help: 'as in object("ship").position.y < 0, or count(pickup) == 0',
  complete: expressionWords,
} as const
const PLACE = {
  type: 'rest',
  help: 'x z, a region, a path or a row',
  complete: (typed: readonly string[], wanted?: WordsWanted) => [...viewNames(), ...ROW.complete(typed, wanted)],
} as const

function destinationOf(text: string): Destination {
  const numbers = text.split(/[\s,]+/).map(Number)
  return numbers.length > 1 && numbers.every(Number.isFinite) ? numbers : text
}

/** `tick > 5 within 60` is `tick > 5` and 60. */
function withLimit(text: string): [string, number] {
  const found = /\swithin\s+(\d+)$/.exec(text)
  const most = found ? Number(found[1]) : DEFAULT_STEPS
  checkSteps(most)
  return [text.slice(0, found?.index).trim(), most]
}

/** How a run of up to `most` ticks has ended. */
function after({ steps, modal, stopped }: StepResult, most: number, cancelled: boolean): string {
  const reasons = [
    modal !== undefined && `the modal "${modal}" is open`,
    stopped,
    cancelled && `stopped before ${countText(most)}`,
  ]
  return [`after ${plural(steps, 'tick')}`, ...reasons.filter(Boolean)].join(': ')
}

/** The store's `walkTo`, in slices that leave the page responsive. */
async function walkTo(destination: Destination, most: number): Promise<{ data: WalkResult; cancelled: boolean }> {
  const walk = most > 0 && subject().player?.beginWalk?.(destination)
  if (!walk) return { data: await store().walkTo({ destination, steps: most }), cancelled: false }
  return continueInSlices(subject().clock, most, walk, () => false)
}

function dumpText({ tick, entities, world, hash, omitted = 0 }: Dump): string {
  const ids = Object.keys(entities)
  const count = ids.length + omitted
  return [
    `tick ${tick}, ${plural(count, 'entity', 'entities')}, hash ${hash}`,
    ...ids.slice(0, MAX_DUMP_LINES).map((id) => `${id} ${toJson(entities[id])}`),
    ...(count > MAX_DUMP_LINES ? [`${countText(count - MAX_DUMP_LINES)} more`] : []),
    `world ${toJson(world)}`,
  ].join('\n')
}

/** A reply, and what an expression has to say of itself. */
export const withNotes = (text: string, ...notes: (string | undefined)[]): string =>
  notes.some(Boolean) ? `${text}. ${notes.filter(Boolean).join(' ')}` : text

export function addPlayVerbs(registry: Registry, save: SaveFile): void {
  const saved = (name: string, png: string): unknown => {
    const file = fileName(name, '.png')
    save(file, pngBlob(png))
    return { text: `saved ${file}`, data: { file, png } }
  }
  registry.add({
    name: 'dump',
    help: "The game's objects or entities and their hash, or the value of an expression",
    args: { expression: { ...EXPRESSION, optional: true } },
    run: ({ expression }) => {
      const { state, note } = shownState()
      if (expression === undefined) {
        const data = state.dump()
        return { text: note ? `${dumpText(data)}\n${note}` : dumpText(data), data }
      }
      const probe = state.probe(expression)
      const data = probe.read()
      return { text: withNotes(toJson(data), note, probe.note), data }
    },
  })
  registry.add({
    name: 'until',
    help: 'Pause, then run ticks until an expression holds: up to 3,600, or the number after "within"',
    args: { expression: EXPRESSION },
    run: async ({ expression }) => {
      const [condition, most] = withLimit(expression)
      const until = capability('player').beginUntil(condition)
      const { data, cancelled } = await continueInSlices(subject().clock, most, until, ({ held }) => held)
      const text = `${data.held ? 'it holds' : 'it does not hold'} ${after(data, most, cancelled)}`
      return { text: withNotes(text, data.note), data }
    },
  })
  registry.add({
    name: 'walk',
    help: 'Pause, then run ticks while the hero walks to a place: up to 3,600, or the number after "within"',
    args: { place: PLACE },
    run: async ({ place }) => {
      const [to, most] = withLimit(place)
      const { data, cancelled } = await walkTo(destinationOf(to), most)
      return {
        text: `${data.arrived ? 'arrived' : 'stopped'} at ${data.at.x.toFixed(2)} ${data.at.z.toFixed(2)} ${after(data, most, cancelled)}`,
        data,
      }
    },
  })
  registry.add({
    name: 'goto',
    help: 'Send the hero to a place, and leave the clock as it is',
    args: { place: PLACE },
    run: async ({ place }) => {
      const { modal } = await store().walkTo({ destination: destinationOf(place), steps: 0 })
      if (modal !== undefined) throw new Error(`the modal "${modal}" is open`)
      return `the hero is on its way to ${place}${store().paused ? ', once the game resumes' : ''}`
    },
  })
  registry.add({
    name: 'dismiss',
    help: 'Close the topmost modal',
    // Whether it closes is up to the game's `onClose`.
    run: () => whenAnswered(store().closeModal, () => 'told the topmost modal to close'),
  })
  registry.add({
    name: 'restart',
    help: 'Start the game over, on its seed or on another',
    args: { seed: { type: 'integer', optional: true } },
    run: ({ seed }) => {
      store().restart(seed)
      return `restarted on ${seed === undefined ? 'the same seed' : `seed ${seed}`}`
    },
  })
  registry.add({
    name: 'map',
    help: 'Preview a registered map. Left out, go back to the game',
    args: { name: { type: 'string', optional: true, complete: () => subjectIfAny()?.maps?.names ?? [] } },
    run: ({ name }) => {
      store().previewMap(name ?? null)
      return name === undefined ? 'back in the game, from its start' : `previewing ${name}. Type map to go back`
    },
  })
  registry.add({
    name: 'capture',
    help: 'Save the scene alone as a PNG, from a view of the map or framed on a row',
    args: {
      subject: {
        type: 'string',
        optional: true,
        complete: (typed: readonly string[], wanted?: WordsWanted) => ['all', ...PLACE.complete(typed, wanted)],
      },
      angle: { type: 'enum', values: ANGLE_NAMES, optional: true },
      zoom: { type: 'number', min: 0.01, optional: true },
    },
    run: ({ subject, angle, zoom }) => {
      const isView = subject === undefined || (angle === undefined && viewNames().includes(subject))
      return saved(subject ?? 'scene', store().capture(isView ? subject : ({ subject, angle, zoom } as Shot)))
    },
  })
  registry.add({
    name: 'capture from',
    help: 'Save the scene alone as a PNG, from an eye to a target',
    args: { eye: 'vector', target: 'vector', fov: { type: 'number', default: 40 } },
    run: ({ eye, target, fov }) =>
      saved('scene', store().capture({ eye: [eye.x, eye.y, eye.z], target: [target.x, target.y, target.z], fov })),
  })
}
