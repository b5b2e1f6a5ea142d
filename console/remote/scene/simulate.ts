import type { DevtoolsState, Dump } from '../../../engine/index.ts'
import { writeOut } from '../driver/write-out.ts'
import { withScene } from './scene-loader.ts'

export interface SimulateOptions {
  scene: string
  seconds?: number
  until?: string
  keys?: string
  seed?: number
  record?: string
}

export interface SimulateResult extends Dump {
  /** Whether the condition, if there is one, came to hold, and no system threw. */
  ok: boolean
  held?: boolean
  modal?: string
  errors: string[]
}

const errorsIn = ({ log }: DevtoolsState): string[] => [
  ...new Set(log.filter(({ level }) => level === 'error').map(({ text }) => text)),
]

export function simulate({ scene, seconds, until, keys = '', seed, record }: SimulateOptions): Promise<SimulateResult> {
  return withScene(scene, { seed }, async (store) => {
    store().holdKeys(...keys.split(/[\s,]+/).filter(Boolean))
    // With both, the seconds are the limit.
    const steps = seconds === undefined ? undefined : Math.round(seconds / (store().evaluate('dt') as number))
    const { held, modal }: { held?: boolean; modal?: string } =
      until === undefined ? store().step(seconds!) : await store().stepUntil({ until, steps })
    const errors = errorsIn(store())
    if (record) await writeOut(record, store().saveReplay(), '--record')
    return { ok: held !== false && errors.length === 0, held, modal, errors, ...store().dump() }
  })
}
