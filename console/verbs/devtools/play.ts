import { ANGLE_NAMES, type Shot, viewNames } from '../../../engine/devtools/shots.ts'
import { subject, subjectIfAny } from '../../../engine/devtools/current.ts'
import { published } from '../../../engine/devtools/publish.ts'
import { traitNames } from '../../../engine/base/trait-names.ts'
import { countText, plural } from '../../../engine/base/text.ts'
import { toJson } from '../../../engine/base/detach.ts'
import type { Destination } from '../../../engine/devtools/capabilities.ts'
import type { StepResult, UntilResult, WalkResult } from '../../../engine/devtools/reports.ts'
import { checkSteps, DEFAULT_STEPS, runInSlices } from '../../../engine/time/stepping.ts'
import type { WordsWanted } from '../../argument-types.ts'
import type { Registry } from '../../registry.ts'
import { fileName, pngBlob, type SaveFile } from '../../files.ts'
import { ROW, store } from './row-argument.ts'

export const EXPRESSION = {
  type: 'rest',
  help: 'over the dump, as in count(pickup) == 0',
  complete: () => ['tick', 'time', 'entities', ...traitNames.values()],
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
function withLimit(text: string): [string, number | undefined] {
  const found = /\swithin\s+(\d+)$/.exec(text)
  return found ? [text.slice(0, found.index).trim(), Number(found[1])] : [text, undefined]
}

const after = ({ steps, modal, stopped }: StepResult): string =>
  `after ${plural(steps, 'tick')}${modal === undefined ? '' : `: the modal "${modal}" is open`}${stopped ? `: ${stopped}` : ''}`

/** The store's `stepUntil`, in slices that leave the page responsive. */
async function stepUntil(until: string, most = DEFAULT_STEPS): Promise<{ data: UntilResult; cancelled: boolean }> {
  checkSteps(most)
  // With no ticks to run, this only refuses a bad expression before anything has changed.
  let last = await store().stepUntil({ until, steps: 0 })
  const { ticks, cancelled } = await runInSlices(subject().clock, most, async (steps) => {
    last = await store().stepUntil({ until, steps })
    return { ticks: last.steps, finished: last.held || last.steps < steps || Boolean(last.stopped) }
  })
  return { data: { ...last, steps: ticks }, cancelled }
}

/** The store's `walkTo`, in the same slices. */
async function walkTo(destination: Destination, most = DEFAULT_STEPS): Promise<WalkResult> {
  checkSteps(most)
  const walk = most > 0 && subject().player?.beginWalk?.(destination)
  if (!walk) return store().walkTo({ destination, steps: most })
  let last = walk(0)
  const { ticks } = await runInSlices(subject().clock, most, (steps) => {
    last = published(() => walk(steps))
    return { ticks: last.steps, finished: last.steps < steps || Boolean(last.stopped) }
  })
  return { ...last, steps: ticks }
}

export function addPlayVerbs(registry: Registry, save: SaveFile): void {
  const saved = (name: string, png: string): unknown => {
    const file = fileName(name, '.png')
    save(file, pngBlob(png))
    return { text: `saved ${file}`, data: { file, png } }
  }
  registry.add({
    name: 'dump',
    help: "Every entity's registered traits and their hash, or the value of an expression",
    args: { expression: { ...EXPRESSION, optional: true } },
    run: ({ expression }) => {
      if (expression !== undefined) {
        const value = store().evaluate(expression)
        return { text: toJson(value), data: value }
      }
      const data = store().dump()
      const lines = Object.entries({ ...data.entities, world: data.world })
        .slice(0, 200)
        .map(([id, traits]) => `${id} ${toJson(traits)}`)
      return {
        text: [
          `tick ${data.tick}, ${plural(Object.keys(data.entities).length, 'entity', 'entities')}, hash ${data.hash}`,
          ...lines,
        ].join('\n'),
        data,
      }
    },
  })
  registry.add({
    name: 'until',
    help: 'Pause, then run ticks until an expression holds: up to 3,600, or the number after "within"',
    args: { expression: EXPRESSION },
    run: async ({ expression }) => {
      const [until, steps] = withLimit(expression)
      const { data, cancelled } = await stepUntil(until, steps)
      const text = `${data.held ? 'it holds' : 'it does not hold'} ${after(data)}`
      return { text: cancelled ? `${text}: stopped before ${countText(steps ?? DEFAULT_STEPS)}` : text, data }
    },
  })
  registry.add({
    name: 'walk',
    help: 'Pause, then run ticks while the hero walks to a place: up to 3,600, or the number after "within"',
    args: { place: PLACE },
    run: async ({ place }) => {
      const [to, steps] = withLimit(place)
      const data = await walkTo(destinationOf(to), steps)
      return {
        text: `${data.arrived ? 'arrived' : 'stopped'} at ${data.at.x.toFixed(2)} ${data.at.z.toFixed(2)} ${after(data)}`,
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
    run: () => {
      store().closeModal()
      // Whether it closes is up to the game's `onClose`.
      return 'told the topmost modal to close'
    },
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
