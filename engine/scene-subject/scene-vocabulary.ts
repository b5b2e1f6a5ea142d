import { didYouMean } from '../base/suggest.ts'
import { quote } from '../base/text.ts'
import { Absences } from '../expressions/absences.ts'
import type { ObjectViewer } from '../expressions/game-value.ts'
import type { Reader, Vocabulary } from '../expressions/interpreter.ts'
import { ComputedView, noSuchField, notKept, type View } from '../expressions/view.ts'
import { exposedNames, exposedValue, physicsValue, splitValues } from './game-values.ts'
import type { KootaNodes } from './koota-nodes.ts'
import { checkTraitIn, entitiesWith, EntityView, traitNamesIn, traitValue, worldHolders } from './koota-values.ts'
import type { SceneMoment } from './moment.ts'
import { ObjectFinder } from './object-finder.ts'
import type { ComponentNames } from './object-names.ts'
import { objectViewer } from './object-view.ts'
import { dumpObject, dumpScene, dumpWorld } from './scene-dump.ts'

/** What expressions need of a game beyond one moment of its scene. */
export interface SceneGame {
  readonly worlds: readonly KootaNodes[]
  componentNames(): ComponentNames | null
}

const CLOCK_WORDS = ['tick', 'time', 'dt'] as const
const BUILT_IN_WORDS = [...CLOCK_WORDS, 'hash', 'entities', 'world', 'dump', 'physics']

const recordedValues = (moment: SceneMoment): SceneMoment['values'] | null => (moment.present ? null : moment.values)

/** The names of one expression over a three.js game. An exposed name comes before a trait, and that before our own. */
export class SceneVocabulary implements Vocabulary<SceneMoment> {
  readonly absences = new Absences()
  /** Whether the expression has used `tick` or `time`. */
  readsClock = false
  /** Whether it has read three.js objects. */
  readsObjects = false
  readonly #game: SceneGame
  readonly #finder: ObjectFinder

  constructor(game: SceneGame) {
    this.#game = game
    this.#finder = new ObjectFinder(() => game.componentNames(), this.absences)
  }

  word(name: string): Reader<SceneMoment> {
    const traits = traitNamesIn(this.#game.worlds)
    if (name !== 'dump' && exposedNames().includes(name)) return (moment) => this.#exposed(moment, name)
    if (name !== 'dump' && traits.includes(name)) return (moment) => this.#firstTrait(moment, name)
    if (name === 'tick' || name === 'time') this.readsClock = true
    if (BUILT_IN_WORDS.includes(name)) return (moment) => this.#builtIn(moment, name)
    const advice = didYouMean(name, [...exposedNames(), ...traits, ...BUILT_IN_WORDS])
    throw new Error(
      `${quote(name)} is not exposed, and is no trait.${advice || ` For an object, write object(${quote(name)}). For a value of the game's, call hud.expose`}`,
    )
  }

  checkTrait(name: string): void {
    checkTraitIn(this.#game.worlds, name)
  }

  count(moment: SceneMoment, trait: string | undefined): number {
    if (this.#game.worlds.length === 0) throw new Error('count needs a koota world. Call hud.world(world, traits)')
    return entitiesWith(this.#worldsOf(moment), trait).length
  }

  first(moment: SceneMoment, trait: string): unknown {
    const [held] = entitiesWith(this.#worldsOf(moment), trait)
    return held && new EntityView(held, this.#viewer(moment))
  }

  all(moment: SceneMoment, trait: string): unknown[] {
    const viewer = this.#viewer(moment)
    return entitiesWith(this.#worldsOf(moment), trait).map((held) => traitValue(held, trait, viewer))
  }

  object(moment: SceneMoment, name: string): unknown {
    this.readsObjects = true
    const object = this.#finder.one(moment, name)
    return object && this.#viewer(moment)(object)
  }

  objects(moment: SceneMoment, name: string): unknown[] {
    this.readsObjects = true
    return this.#finder.all(moment, name).map(this.#viewer(moment))
  }

  #viewer(moment: SceneMoment): ObjectViewer {
    const view = objectViewer(moment, this.absences)
    return (object) => {
      this.readsObjects = true
      return view(object)
    }
  }

  #worldsOf(moment: SceneMoment): readonly KootaNodes[] {
    if (!moment.present) throw notKept('koota worlds')
    return this.#game.worlds
  }

  #exposed(moment: SceneMoment, name: string): unknown {
    return exposedValue(name, recordedValues(moment), this.#viewer(moment), this.absences)
  }

  /** A trait's name alone is that trait of the world, or else of the first entity that has it. */
  #firstTrait(moment: SceneMoment, name: string): unknown {
    const own = this.#worldTrait(moment, name)
    if (own !== undefined) return own
    const [held] = entitiesWith(this.#worldsOf(moment), name)
    return held && traitValue(held, name, this.#viewer(moment))
  }

  #worldTrait(moment: SceneMoment, name: string): unknown {
    const values = worldHolders(this.#worldsOf(moment)).map((held) => traitValue(held, name, this.#viewer(moment)))
    return values.find((value) => value !== undefined)
  }

  #builtIn(moment: SceneMoment, name: string): unknown {
    const clockWord = CLOCK_WORDS.find((word) => word === name)
    if (clockWord) return moment[clockWord]
    const worlds = moment.present ? this.#game.worlds : []
    if (name === 'physics') return physicsValue(recordedValues(moment), this.absences)
    if (name === 'world') {
      return new ComputedView(
        (key) => this.#worldField(moment, key),
        () => dumpWorld(moment, worlds),
      )
    }
    const dump = (): ReturnType<typeof dumpScene> => {
      this.readsObjects = true
      return dumpScene(moment, worlds)
    }
    if (name === 'hash') return dump().hash
    if (name === 'dump') return new ComputedView((key) => this.#builtIn(moment, key), dump)
    if (name !== 'entities') throw noSuchField(name, BUILT_IN_WORDS)
    return new ComputedView(
      (id) => this.#entity(moment, id),
      () => dump().entities,
    )
  }

  #worldField(moment: SceneMoment, key: string): unknown {
    if (key === 'physics') return this.#builtIn(moment, key)
    if (key === 'exposed') {
      const field = (name: string): unknown => {
        if (!exposedNames().includes(name)) throw noSuchField(name, exposedNames())
        return this.#exposed(moment, name)
      }
      return new ComputedView(field, () => structuredClone(splitValues(moment.values).exposed ?? {}))
    }
    const traits = traitNamesIn(this.#game.worlds)
    if (!traits.includes(key)) throw noSuchField(key, ['exposed', 'physics', ...traits])
    return this.#worldTrait(moment, key)
  }

  /** What the dump has under a row's id. */
  #entity(moment: SceneMoment, id: string): View | object | undefined {
    if (/^o\d+$/.test(id)) {
      this.readsObjects = true
      const object = this.#finder.one(moment, id)
      return object && dumpObject(object, moment.stateOf(object)!)
    }
    if (!/^k\d+\.-?\d+$/.test(id))
      throw new Error(`entities are found by their row's id, as in entities.o12 or entities["k0.3"]. Got ${quote(id)}`)
    for (const nodes of this.#worldsOf(moment)) {
      const entity = nodes.entityOf(id)
      if (entity !== undefined) return new EntityView({ nodes, entity }, this.#viewer(moment))
    }
    return undefined
  }
}
