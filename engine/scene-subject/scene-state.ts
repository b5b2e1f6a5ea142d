// What a recording of the overlay's scene needs in order to be dumped and plotted.
import { overlayScene } from '../devtools/current.ts'
import type { Dump } from '../devtools/reports.ts'
import { compileExpression } from '../expressions/interpreter.ts'
import type { SceneMoment } from './moment.ts'
import { dumpScene } from './scene-dump.ts'
import type { SceneSubject } from './scene-subject.ts'
import { type SceneGame, SceneVocabulary } from './scene-vocabulary.ts'

const NO_GAME: SceneGame = { worlds: [], componentNames: () => null }

const linkedGame = (): SceneGame => (overlayScene() as SceneSubject | null) ?? NO_GAME

/** A recorded frame's dump has no koota entities. */
export function dumpMoment(moment: SceneMoment): Dump {
  return dumpScene(moment, moment.present ? linkedGame().worlds : [])
}

/**
 * Throws on a mistake that can be seen without a frame. An object that is absent is searched for once in each list
 * that `objects` returns, so recorded frames with the same objects should return the same list.
 */
export function compileForScene(expression: string): (moment: SceneMoment) => unknown {
  return compileExpression(expression, new SceneVocabulary(linkedGame()))
}
