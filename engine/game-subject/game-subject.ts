import type { Entity } from 'koota'
import type { Object3D } from 'three'
import { detach } from '../base/detach.ts'
import type { Storage } from '../base/storage.ts'
import { isRelation, traitNames } from '../base/trait-names.ts'
import type { CameraControl, KeyHolder, StateReader } from '../devtools/capabilities.ts'
import { overlayLink, overlayFlies } from '../devtools/current.ts'
import { fieldsOf } from '../devtools/fields.ts'
import { setHidden } from '../devtools/hidden-objects.ts'
import type { Stage } from '../devtools/stage.ts'
import { get } from '../devtools/state.ts'
import type { Card, Edit, Mark, Relations, Reversal, Subject, Ties, TreeNode } from '../devtools/subject.ts'
import { roomOf } from '../room/room-link.ts'
import { exposedNames } from '../scene-subject/game-values.ts'
import { behaviours, propsOf } from '../simulation/behaviours.ts'
import { entityIdOf, SCENE_ID } from '../simulation/field-edits.ts'
import type { Game } from '../simulation/game.ts'
import { traitOn } from '../simulation/journal.ts'
import { nearestHero } from '../simulation/steering-systems.ts'
import { ChaseTrait, Hero, Transform } from '../simulation/traits.ts'
import { entityAt, worldEntityOf } from '../simulation/world-frame.ts'
import type { GameClock } from '../time/game-clock.ts'
import { realNow } from '../time/real-time.ts'
import { GameBreaks } from './breaks.ts'
import { probeGame } from './expression.ts'
import { GameBodies } from './game-bodies.ts'
import { editGame, together, type Undoable } from './game-edits.ts'
import { GameEntities, placedRoots } from './game-entities.ts'
import { GameMaps } from './game-maps.ts'
import { GamePlayer } from './game-player.ts'
import { GameReplays } from './replay.ts'
import { CAMERA_ID, GameTree } from './game-tree.ts'
import { registeredNames } from './game-vocabulary.ts'
import { stateKeeper } from './kept-state.ts'
import { localCards, traitOfCard } from './local-traits.ts'
import { Recorder } from './recorder.ts'
import { ReplicaPlayer } from './replica-player.ts'
import { ReplicaRoom } from './replica-room.ts'

/** A running game with more entities may spawn on every tick, so panels get a tree that is up to this old. */
const LARGE_TREE = 500
const LARGE_TREE_MS = 500

const hasCameraNode = ({ nodes }: Game): boolean => [...nodes.all].some(({ kind }) => kind === 'camera')

/** The camera components read the store. They focus the camera, and fly it where no overlay can. */
function cameraControlOf(game: Game): CameraControl {
  return {
    get problem() {
      return game.stage && hasCameraNode(game) ? '' : 'No camera is mounted'
    },
    movesOwn: true,
    speed: 12,
    get heldKeys() {
      return game.input.held
    },
    setFree(on) {
      game.input.muted = on
    },
  }
}

/** A game on the engine, as the store sees it. The scene's node holds the world's own traits. */
export class GameSubject implements Subject {
  readonly room?: ReplicaRoom
  readonly timeline?: Recorder
  readonly breaks?: GameBreaks
  readonly camera: CameraControl
  readonly player: GamePlayer | ReplicaPlayer
  readonly keys: KeyHolder
  readonly replays?: GameReplays
  readonly state: StateReader
  readonly entities: GameEntities
  readonly maps: GameMaps
  readonly bodies: GameBodies
  readonly #game: Game
  readonly #storage: Storage
  readonly #storageWasGiven: boolean
  readonly #tree: GameTree
  #last = { tree: [] as readonly TreeNode[], readMs: 0 }
  #painting = false

  constructor(game: Game, storage: Storage, storageWasGiven: boolean) {
    this.#game = game
    this.#storage = storage
    this.#storageWasGiven = storageWasGiven
    this.#tree = new GameTree(game)
    const link = roomOf(game)
    if (link) {
      this.room = new ReplicaRoom(game, link)
      this.player = new ReplicaPlayer(game, this.room)
    } else {
      const breaks = new GameBreaks(game)
      this.breaks = breaks
      this.timeline = new Recorder(game, () => breaks.rearm())
      this.player = new GamePlayer(game, this.timeline, breaks)
      this.replays = new GameReplays(game, this.timeline, breaks)
    }
    this.bodies = new GameBodies(game, this.timeline)
    this.camera = cameraControlOf(game)
    this.keys = { hold: (keys) => game.input.hold(...keys) }
    this.state = {
      dump: () => game.dump(),
      evaluate: (expression) => probeGame(game, expression).read(),
      probe: (condition) => probeGame(game, condition),
      keep: stateKeeper(game),
      get words() {
        return [...exposedNames(), ...registeredNames()]
      },
    }
    this.entities = new GameEntities(game)
    this.maps = new GameMaps(game, () => this.player.restart())
  }

  get name(): string {
    return this.#game.name
  }

  /** The storage that it was given, else the overlay's, else its own. */
  get storage(): Storage {
    return this.#storageWasGiven ? this.#storage : (overlayLink()?.storage ?? this.#storage)
  }

  get clock(): GameClock {
    return this.#game.clock
  }

  get tick(): number {
    return this.#game.tickCount
  }

  get version(): number {
    return this.#tree.version
  }

  get marksVersion(): unknown {
    return this.#game.nodes.marks
  }

  /** Leaves out the edits of a trait that has since been removed. */
  marksOf(nodeId: string): Mark[] {
    const entity = entityAt(this.#game, entityIdOf(nodeId))
    return [...this.#game.nodes.marks].flatMap(([cardId, fields]) => {
      const [owner, trait] = cardId.split('/')
      if (owner !== nodeId || entity === undefined || !traitOfCard(this.#game, entity, trait)) return []
      return Object.entries(fields).map(([field, { value }]) => ({ cardId, field, value }))
    })
  }

  stage(): Stage | null {
    return this.#game.stage?.() ?? overlayLink()?.stage() ?? null
  }

  willPaint(): void {
    this.#painting = true
    queueMicrotask(() => {
      this.#painting = false
    })
  }

  tree(): readonly TreeNode[] {
    const { tree, readMs } = this.#last
    const large = tree.length > 0 && this.#game.ids.list.ids.length > LARGE_TREE
    if (this.#painting && large && !this.#game.clock.paused && realNow() - readMs < LARGE_TREE_MS) return tree
    this.#last = { tree: this.#tree.read(), readMs: realNow() }
    return this.#last.tree
  }

  has(id: string): boolean {
    if (id === SCENE_ID || id === CAMERA_ID) return true
    const entity = this.#game.ids.get(parseInt(id))
    const name = id.split('/')[1]
    return entity !== undefined && (name === undefined || traitOfCard(this.#game, entity, name) !== undefined)
  }

  cards(node: TreeNode): Card[] {
    const entity = this.#entityOf(node)
    if (entity === undefined) return []
    const leaves = node.children.filter(({ kind }) => kind === 'behaviour')
    const tunable = leaves.map(({ id, name, props = {} }): Card => {
      const key = id.split('/')[1]
      const behaviour = behaviours.get(key)!
      const { trait, description, wiki, source, ranges } = behaviour
      const fields = fieldsOf(entity.get(trait)).filter((field) => propsOf(behaviour).includes(field.name))
      const callbacks = fieldsOf(props).filter((field) => field.type === 'function' && !(field.name in trait.schema))
      const prop = key === 'walker' && node.kind === 'player' ? 'movement' : undefined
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
      const trait = leaves.some(({ id }) => id === `${node.id}/${name}`) ? undefined : traitOn(entity, name)
      return trait ? [{ id: `${node.id}/${name}`, name, kind: 'trait', fields: fieldsOf(entity.get(trait)) }] : []
    })
    const streamed = [...tunable, ...plain].map((card) => this.room?.edits.shown(card) ?? card)
    return [...streamed, ...this.bodies.cards(node.id), ...localCards(this.#game, entity, node.id)]
  }

  /** Whatever changes the world goes into the game's journal, and so into its replays. A replica sends it to its room. */
  submit(edit: Edit): Reversal | undefined {
    switch (edit.kind) {
      case 'set': {
        const [nodeId, trait] = edit.cardId.split('/')
        return this.#edit({ kind: 'set', id: entityIdOf(nodeId), trait, field: edit.field, value: edit.value })
      }
      case 'revert': {
        const { cardId } = edit
        const marks = Object.entries(this.#game.nodes.marks.get(cardId) ?? {})
        return together(
          marks.map(([field, { was }]) => this.submit({ kind: 'set', cardId, field, value: detach(was) })!),
        )
      }
      case 'setVisible': {
        const object = this.objectOf(edit.nodeId)
        if (object) setHidden(object, !edit.visible)
        return undefined
      }
      case 'addBehaviour': {
        const id = Number(edit.nodeId)
        return this.#edit({ kind: 'add', id, trait: this.entities.addableTrait(id, edit.name) })
      }
      case 'delete':
        return this.#edit({ kind: 'delete', id: Number(edit.nodeId) })
    }
  }

  objectOf(id: string): Object3D | undefined {
    return this.#game.views.objects.get(Number(id))?.object
  }

  nodeIdOf(object: Object3D): string | undefined {
    return this.#game.views.idOf.get(object)?.toString()
  }

  roots(): Object3D[] {
    return placedRoots(this.#game)
  }

  ties(node: TreeNode): Ties {
    const { world, ids, schedule } = this.#game
    const idOf = (entity: Entity): string => String(ids.idOf(entity))
    const hero = world.queryFirst(Hero)
    const flown = get().freeCamera && !overlayFlies()
    const followed = hero !== undefined && hasCameraNode(this.#game) && !flown && !get().focusedId
    if (node.kind === 'camera') return { systems: ['camera'], relations: followed ? { follows: idOf(hero) } : {} }
    const entity = this.#entityOf(node)!
    const relations: Partial<Relations> = followed && entity === hero ? { followedBy: CAMERA_ID } : {}
    const chase = entity.get(ChaseTrait)
    const at = entity.get(Transform)
    const chased = chase && at && nearestHero(world, at, chase.range)
    if (chased !== undefined) relations.chases = idOf(chased)
    for (const [relation, name] of traitNames) {
      const targets = isRelation(relation) ? entity.targetsFor(relation) : []
      if (targets.length > 0) relations.targets = { ...relations.targets, [name]: targets.map(idOf) }
    }
    const systems = schedule.systems.filter((system) => system.touches(entity)).map(({ name }) => name)
    if (this.#game.stage && this.objectOf(node.id)) systems.push('render')
    return { systems: relations.followedBy ? [...systems, 'camera'] : systems, relations }
  }

  dispose(): void {
    this.room?.dispose()
    this.timeline?.setRecording(false)
    this.breaks?.dispose()
    this.#tree.dispose()
    this.#game.input.muted = false
  }

  #edit(edit: Undoable): Reversal {
    return this.room ? this.room.edits.make(edit) : editGame(this.#game, edit)
  }

  #entityOf({ kind, entityId }: TreeNode): Entity | undefined {
    return kind === 'scene' ? worldEntityOf(this.#game.world) : this.#game.ids.get(entityId!)
  }
}
