import type { Object3D } from 'three'
import type { Condition, Probe, StateReader } from '../devtools/capabilities.ts'
import type { Dump } from '../devtools/reports.ts'
import type { Stage } from '../devtools/stage.ts'
import { compileExpression } from '../expressions/interpreter.ts'
import type { GameClock } from '../time/game-clock.ts'
import { exposedNames, presentValues } from './game-values.ts'
import { traitNamesIn } from './koota-values.ts'
import type { SceneMoment } from './moment.ts'
import { presentObjects } from './present-objects.ts'
import { dumpScene } from './scene-dump.ts'
import { type SceneGame, SceneVocabulary } from './scene-vocabulary.ts'

export interface LiveScene extends SceneGame {
  readonly clock: GameClock
  roots(): Object3D[]
  stage(): Stage | null
}

export interface SceneProbe extends Probe {
  /** Whether it has read three.js objects, which a game may move only when it draws. */
  readonly readsObjects: boolean
}

const STANDING_CLOCK = "This game's ticks count only in steps, so tick and time stand still while it runs."

/** Reads the present of a three.js game. */
export class SceneReader implements StateReader {
  readonly #scene: LiveScene

  constructor(scene: LiveScene) {
    this.#scene = scene
  }

  get words(): string[] {
    return [...exposedNames(), ...traitNamesIn(this.#scene.worlds)]
  }

  moment(): SceneMoment {
    const scene = this.#scene
    const { tickCount, time, tickDuration } = scene.clock
    let values: SceneMoment['values'] | undefined
    return {
      ...presentObjects([...scene.roots(), scene.stage()?.camera]),
      tick: tickCount,
      time,
      dt: tickDuration,
      get values() {
        values ??= presentValues()
        return values
      },
    }
  }

  dump(): Dump {
    return dumpScene(this.moment(), this.#scene.worlds)
  }

  evaluate(expression: string): unknown {
    return this.probe(expression).read()
  }

  probe(condition: Condition): SceneProbe {
    if (typeof condition === 'function') return { read: () => condition(this.dump()), note: '', readsObjects: true }
    const { clock } = this.#scene
    const vocabulary = new SceneVocabulary(this.#scene)
    const read = compileExpression(condition, vocabulary)
    return {
      read: () => read(this.moment()),
      get note() {
        return vocabulary.absences.note
      },
      get breakNote() {
        return vocabulary.readsClock && !clock.driven ? STANDING_CLOCK : ''
      },
      get readsObjects() {
        return vocabulary.readsObjects
      },
    }
  }
}
