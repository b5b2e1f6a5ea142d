import type { Entity, Relation } from 'koota'
import type { Object3D } from 'three'
import type { OverlayLink } from '../devtools/overlay-link.ts'
import { get, set } from '../devtools/state.ts'
import type { Storage } from '../base/storage.ts'
import { type Card, fieldsOf, type Relations, type Subject, type TreeNode } from '../devtools/subject.ts'
import { quote } from '../base/text.ts'
import { didYouMean } from '../base/suggest.ts'
import { behaviours, propsOf, titleOf } from '../simulation/behaviours.ts'
import { dumpEntity, type EntityDump } from '../simulation/dump.ts'
import type { Game } from '../simulation/game.ts'
import { traitOn } from '../simulation/journal.ts'
import { mapNamed, maps } from '../simulation/maps.ts'
import { navEdges } from '../simulation/navigation.ts'
import type { Marks } from '../simulation/component-nodes.ts'
import { nearestHero } from '../simulation/steering-systems.ts'
import { traitNames } from '../base/trait-names.ts'
import { ChaseTrait, Hero, Route, Transform } from '../simulation/traits.ts'
import { WORLD_ID, worldEntityOf } from '../simulation/world-frame.ts'
import { realNow } from '../time/real-time.ts'
import { Breaks } from './breaks.ts'
import { CAMERA_ID, GameTree, SCENE_ID } from './game-tree.ts'
import { joinOverlay } from './join-overlay.ts'
import { Play } from './game-player.ts'
import { Recorder } from './recorder.ts'
import { Replays } from './replay.ts'

/** A running game with more entities may spawn on every tick, so panels get a tree that is up to this old. */
const LARGE_TREE = 500
const LARGE_TREE_MS = 500

/** A game on the engine, as the store sees it. The scene's row holds the world's own traits. */
export class GameSubject implements Subject {
  readonly game: Game
  readonly play: Play
  readonly recorder: Recorder
  readonly breaks: Breaks
  readonly replays: Replays
  /** Where presets go: the storage it was given, else the overlay's, else its own. */
  readonly storage: Storage | null
  readonly ownStorage: Storage
  readonly navEdges = navEdges
  /** True while panels run. */
  painting = false
  readonly #tree: GameTree
  #last = { tree: [] as readonly TreeNode[], readMs: 0 }
  #leave: (() => void) | null = null

  constructor(game: Game, storage: Storage, given: boolean) {
    this.game = game
    this.storage = given ? storage : null
    this.ownStorage = storage
    this.#tree = new GameTree(game)
    this.play = new Play(game)
    this.recorder = new Recorder(game)
    this.breaks = new Breaks(game)
    this.replays = new Replays(game, this.recorder, this.breaks)
  }

  get name(): string {
    return this.game.name
  }

  get version(): number {
    return this.#tree.version
  }

  get marks(): Marks {
    return this.game.rows.marks
  }

  set marks(marks: Marks) {
    this.game.rows.marks = marks
  }

  get hasCamera(): boolean {
    return this.game.stage !== null && [...this.game.rows.all].some(({ kind }) => kind === 'camera')
  }

  get behaviourNames(): string[] {
    return [...behaviours.keys()]
  }

  get mapNames(): string[] {
    return [...maps.keys()]
  }

  /** The walk that each walker has ahead of it, from where it stands. */
  get routes(): { id: number; hero: boolean; points: number[] }[] {
    return this.game.world.query(Route, Transform).map((entity) => {
      const { x, y, z } = entity.get(Transform)!
      return {
        id: this.game.ids.idOf(entity)!,
        hero: entity.has(Hero),
        points: [x, y, z, ...entity.get(Route)!.points],
      }
    })
  }

  tree(): readonly TreeNode[] {
    const { tree, readMs } = this.#last
    const large = tree.length > 0 && this.game.ids.list.ids.length > LARGE_TREE
    if (this.painting && large && !this.game.clock.paused && realNow() - readMs < LARGE_TREE_MS) return tree
    return (this.#last = { tree: this.#tree.read(), readMs: realNow() }).tree
  }

  has(id: string): boolean {
    if (id === SCENE_ID || id === CAMERA_ID) return true
    const [entity, name] = [this.game.ids.get(parseInt(id)), id.split('/')[1]]
    return entity !== undefined && (name === undefined || traitOn(entity, name) !== undefined)
  }

  hasEnded(id: number): boolean {
    return id < this.game.ids.next && this.game.ids.get(id) === undefined
  }

  cards(row: TreeNode): Card[] {
    const entity = this.#entityOf(row)
    if (entity === undefined) return []
    const leaves = row.children.filter(({ kind }) => kind === 'behaviour')
    const tunable = leaves.map(({ id, name, props = {} }): Card => {
      const key = id.split('/')[1]
      const behaviour = behaviours.get(key)!
      const { trait, description, wiki, source, ranges } = behaviour
      const fields = fieldsOf(entity.get(trait)).filter((field) => propsOf(behaviour).includes(field.name))
      const callbacks = fieldsOf(props).filter((field) => field.type === 'function' && !(field.name in trait.schema))
      const prop = key === 'walker' && row.kind === 'player' ? 'movement' : undefined
      return {
        id,
        name,
        kind: 'behaviour',
        description,
        wiki,
        source,
        prop,
        fields: [...fields.map((field) => ({ ...field, ...ranges?.[field.name] })), ...callbacks],
      }
    })
    const plain = [...new Set(traitNames.values())].sort().flatMap((name): Card[] => {
      const trait = leaves.some(({ id }) => id === `${row.id}/${name}`) ? undefined : traitOn(entity, name)
      return trait ? [{ id: `${row.id}/${name}`, name, kind: 'trait', fields: fieldsOf(entity.get(trait)) }] : []
    })
    return [...tunable, ...plain]
  }

  traitsOf(row: TreeNode): EntityDump {
    return (row.kind !== 'camera' && dumpEntity(this.game.capture(), row.entityId ?? WORLD_ID)) || {}
  }

  write(cardId: string, field: string, value: unknown): void {
    const [row, trait] = cardId.split('/')
    this.game.edit({ kind: 'set', id: row === SCENE_ID ? WORLD_ID : Number(row), trait, field, value })
  }

  remove({ entityId }: TreeNode): void {
    this.game.edit({ kind: 'delete', id: entityId! })
  }

  objectOf(id: string): Object3D | undefined {
    return this.game.views.objects.get(Number(id))?.object
  }

  rowOf(object: Object3D): string | undefined {
    return this.game.views.idOf.get(object)?.toString()
  }

  roots(): Object3D[] {
    const { views, ids } = this.game
    this.game.placeObjects()
    const inside = ({ parent }: Object3D): boolean => parent !== null && (views.idOf.has(parent) || inside(parent))
    const roots = [...views.objects]
      .filter(([id, { object }]) => ids.get(id) !== undefined && !inside(object))
      .map(([, { object }]) => object)
    for (const root of roots) root.updateWorldMatrix(true, true)
    return roots
  }

  ties(row: TreeNode): { systems: string[]; relations: Partial<Relations> } {
    const { world, ids, schedule } = this.game
    const idOf = (entity: Entity): string => String(ids.idOf(entity))
    const hero = world.queryFirst(Hero)
    const followed =
      hero !== undefined &&
      [...this.game.rows.all].some(({ kind }) => kind === 'camera') &&
      !get().freeCamera &&
      !get().focusedId
    if (row.kind === 'camera') return { systems: ['camera'], relations: followed ? { follows: idOf(hero) } : {} }
    const entity = this.#entityOf(row)!
    const relations: Partial<Relations> = followed && entity === hero ? { followedBy: CAMERA_ID } : {}
    const [chase, at] = [entity.get(ChaseTrait), entity.get(Transform)]
    const chased = chase && at && nearestHero(world, at, chase.range)
    if (chased !== undefined) relations.chases = idOf(chased)
    for (const [relation, name] of traitNames) {
      const targets = 'schema' in relation ? [] : entity.targetsFor(relation as Relation)
      if (targets.length > 0) relations.targets = { ...relations.targets, [name]: targets.map(idOf) }
    }
    const systems = schedule.systems.filter((system) => system.touches(entity)).map(({ name }) => name)
    if (this.game.stage && this.objectOf(row.id)) systems.push('render')
    return { systems: relations.followedBy ? [...systems, 'camera'] : systems, relations }
  }

  behaviourOptions(id: number): { name: string; summary: string }[] {
    const entity = this.game.ids.get(id)!
    const lacking = [...behaviours].filter(([, { trait, addable = true }]) => addable && !entity.has(trait))
    return lacking.map(([name, { description = '' }]) => ({ name, summary: description }))
  }

  addBehaviour(id: number, name: string): void {
    const names = this.behaviourOptions(id).map((option) => option.name)
    const trait = names.find((other) => other === name || titleOf(other) === name)
    if (!trait)
      throw new Error(
        `#${id} cannot take ${quote(name)}.${didYouMean(String(name), names) || ` It can take: ${names.join(', ')}`}`,
      )
    this.game.edit({ kind: 'add', id, trait })
  }

  restart(seed?: number): void {
    this.game.restart(seed)
    this.recorder.clear()
    this.breaks.rearm()
  }

  previewMap(name: string | null): void {
    if (name !== null) mapNamed(name)
    if (!this.game.stage) throw new Error('a map is previewed by <Game>, on a canvas')
    set({ previewedMap: name })
    this.restart()
  }

  /** Puts the game on an overlay's clock, or with null back on its own. */
  join(link: OverlayLink | null): void {
    this.#leave?.()
    this.#leave = link && joinOverlay(this.game, link, this.recorder)
  }

  dispose(): void {
    this.recorder.setOn(false)
    this.breaks.dispose()
    this.join(null)
    this.#tree.dispose()
    this.game.input.muted = false
  }

  #entityOf({ kind, entityId }: TreeNode): Entity | undefined {
    return kind === 'scene' ? worldEntityOf(this.game.world) : this.game.ids.get(entityId!)
  }
}
