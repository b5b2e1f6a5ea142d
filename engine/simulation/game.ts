import { createWorld, type Entity, type World } from 'koota'
import type { Object3D } from 'three'
import type { Dump } from '../devtools/reports.ts'
import type { Stage } from '../devtools/stage.ts'
import { quote } from '../base/text.ts'
import { isRelation } from '../base/trait-names.ts'
import { wrapMethod } from '../base/wrap-method.ts'
import { ClockScheduler } from '../time/clock-scheduler.ts'
import { GameClock, MAX_TICK_RATE, type TickSource } from '../time/game-clock.ts'
import { registerBuiltIns } from './built-ins.ts'
import { keepDeleted, restoreDeleted } from './deletions.ts'
import { dumpOf } from './dump.ts'
import { EntityIds } from './entity-ids.ts'
import { GameInput } from './input.ts'
import { applyEdit, type WorldEdit, type JournalEntry } from './journal.ts'
import { checkKoota } from './koota.ts'
import { Modals } from './modals.ts'
import { allOrNothing } from './moment.ts'
import { Physics } from './physics.ts'
import { createRandom, type Random } from './random.ts'
import type { Rapier } from './rapier.ts'
import { ComponentNodes } from './component-nodes.ts'
import { Schedule, scheduled, type Systems } from './schedule.ts'
import { engineSystems } from './engine-systems.ts'
import { type Terrain, terrainOf } from './terrain.ts'
import { Ground, Seat } from './traits.ts'
import { Views } from './views.ts'
import { captureWorld, type WorldFrame } from './world-frame.ts'

export interface GameOptions {
  /** Presets are kept under it. */
  readonly name?: string | undefined
  /** A whole number of up to 32 bits. The default is 1. */
  readonly seed?: number | undefined
  readonly systems?: Systems | undefined
  /** Ticks a second. The default is 60. */
  readonly tickRate?: number | undefined
}

/** @internal */
export interface TickObserver {
  before?(): void
  after?(): void
}

const UNWATCHED = { advanced() {}, tickStarted() {}, tickEnded() {}, badElapsed() {}, changed() {} }

const ASYNC_SCENE = 'a scene that is an async function cannot be restarted. Load its files before createHeadlessGame'

function checkSeed(seed: number): void {
  if (!Number.isInteger(seed) || Math.abs(seed) >= 2 ** 32)
    throw new RangeError(`seed takes a whole number of up to 32 bits, got ${quote(seed)}`)
}

function newWorld(): World {
  try {
    return createWorld()
  } catch (cause) {
    throw new Error('koota has room for 16 worlds at once. Call dispose() on games that are done with.', { cause })
  }
}

/** One running game: a koota world, a Rapier world, and the fixed tick that moves them. */
export class Game implements TickSource {
  readonly name: string
  readonly world: World
  readonly input = new GameInput()
  readonly random: Random
  readonly timers = new ClockScheduler()
  readonly modals = new Modals(() => this.changed())
  tickDuration: number
  /** Pauses, scales and paces its ticks. Under an overlay, this is the overlay's clock. */
  clock: GameClock
  seed: number
  sceneName = 'Scene'
  tickCount = 0
  disposed = false

  /** @internal */ readonly ids: EntityIds
  /** @internal */ readonly physics: Physics
  /** @internal */ readonly schedule = new Schedule()
  /** @internal */ readonly nodes: ComponentNodes
  /** @internal */ readonly views: Views
  /** @internal */ readonly ownClock: GameClock
  /** @internal In a room, each player's keys, by its number. */
  readonly playerInputs = new Map<number, GameInput>()
  /** @internal Every change of keys and every edit since the start. */
  journal: JournalEntry[] = []
  /** @internal */ observers: readonly TickObserver[] = []
  /** @internal Each is called after every tick and edit. */
  readonly watchers = new Set<() => void>()
  /** @internal Called when the clock or the modals change, and when the game is disposed of. */
  changed: () => void = () => {}
  /** @internal Runs work that changes the world, and has the components rendered before it returns. */
  flush: (work: () => void) => void = (work) => work()
  /** @internal Fills an empty world. */
  populate: () => unknown = () => {}
  /** @internal Whether `populate` cannot fill the world before it returns. */
  sceneIsAsync = false
  /** @internal Whether React components fill the world. */
  hasComponents = false
  /** @internal The tick during which the scene was last loading, and so could spawn at any time. */
  loadedAt: number | null = 0
  /** @internal The ids that were spawned outside the scene, the ticks and the edits. A restart does not spawn them again. */
  strays = new Set<number>()
  /** @internal What its components are drawn with. */
  stage: (() => Stage) | null = null
  /** @internal True while the scene waits for its files. */
  loading = false
  /** @internal Set on a replica, whose room runs the ticks and makes the edits. */
  sendEdit: ((edit: WorldEdit) => void) | null = null
  /** @internal Whether a tick has begun and was stopped between two systems. */
  midTick = false
  stop = ''
  /** Above 0 inside the scene, a tick or an edit. */
  #changing = 0
  readonly #context
  readonly #resetTimers = this.timers.save()

  /** @internal */
  constructor(rapier: Rapier, { name = 'game', seed = 1, systems = [], tickRate = 60 }: GameOptions) {
    checkSeed(seed)
    if (!(tickRate > 0 && tickRate <= MAX_TICK_RATE))
      throw new RangeError(`tickRate takes ticks a second, up to ${MAX_TICK_RATE}, got ${quote(tickRate)}`)
    const own = scheduled(systems)
    registerBuiltIns()
    this.name = name
    this.seed = seed
    this.tickDuration = 1 / tickRate
    this.random = createRandom(seed)
    this.world = checkKoota(newWorld())
    this.ids = new EntityIds(this.world)
    this.physics = new Physics(rapier, this.tickDuration)
    this.nodes = new ComponentNodes(this.ids)
    this.views = new Views(this.world, this.ids)
    this.ids.onStart = (id) => {
      if (this.#changing === 0 && !this.loading && this.tickCount !== this.loadedAt) this.strays.add(id)
    }
    this.ids.onEnd = (id) => this.nodes.byId.get(id)?.lifeChanged()
    this.schedule.systems = [...engineSystems(this), ...own]
    this.#context = {
      dt: this.tickDuration,
      tick: 0,
      random: this.random,
      input: this.input,
      inputOf: (hero: Entity) => this.inputOf(hero),
      timers: this.timers,
    }
    this.ownClock = new GameClock(tickRate, UNWATCHED)
    this.clock = this.ownClock
    this.clock.source = this
    wrapMethod(this.world, 'destroy', (destroy) => () => {
      if (this.disposed) return
      this.disposed = true
      this.changed()
      this.nodes.clear()
      this.physics.state.free()
      destroy()
    })
  }

  get hold(): string {
    if (this.disposed) return 'the game was disposed'
    if (this.loading) return 'the scene is loading'
    // A tick that was stopped half-way is allowed to finish.
    return this.modals.pausing && !this.midTick ? `the modal ${quote(this.modals.pausing.title)} is open` : ''
  }

  /** @internal */
  get terrain(): Terrain | null {
    const map = this.world.queryFirst(Ground)?.get(Ground)?.map
    return map ? terrainOf(map) : null
  }

  /** @internal */
  inputOf(hero: Entity): GameInput {
    return this.playerInputs.get(hero.get(Seat)?.player ?? 0) ?? this.input
  }

  /** The height of the map's ground, or 0 with no map. */
  groundAt(x: number, z: number): number {
    return this.terrain?.heightAt(x, z) ?? 0
  }

  /** Has `object` follow the entity's Transform in `placeObjects`, and stand for it in picks. Returns the undo. */
  setObject(entity: Entity, object: Object3D): () => void {
    const id = this.ids.idOf(entity)
    if (id === undefined) throw new Error('setObject takes a living entity of this game')
    return this.views.add(id, object)
  }

  /** Call before rendering. Puts each object between its last two ticks, by how much of the next has built up. */
  placeObjects(): void {
    this.views.sync(this.clock.paused || this.hold ? 1 : this.clock.interpolation)
  }

  dump(): Dump {
    return dumpOf(this.capture(), this.tickCount)
  }

  /** Starts over at tick 0, with a new scene. If the scene throws, the game stays as it was. */
  restart(seed: number = this.seed): void {
    checkSeed(seed)
    this.checkRestart()
    allOrNothing(this, () => this.startOver(seed))
  }

  /** @internal */
  checkRestart(): void {
    this.checkIdle()
    if (this.sendEdit) throw new Error('a replica cannot restart, since its room runs the game. Restart the room')
    if (this.sceneIsAsync) throw new Error(ASYNC_SCENE)
  }

  /** @internal A restart that checks nothing, and puts nothing back. */
  startOver(seed: number): void {
    this.abandonTick()
    this.nodes.clear()
    for (const id of this.ids.list.ids) this.ids.get(id)?.destroy()
    for (const trait of this.capture().tables.keys()) if (!isRelation(trait)) this.world.remove(trait)
    this.seed = seed
    this.ids.next = 1
    this.tickCount = 0
    this.journal = []
    this.random.reseed(seed)
    this.#resetTimers()
    this.input.restore([])
    this.physics.restore()
    this.modals.set([])
    this.strays = new Set()
    this.loadedAt = this.hasComponents ? 0 : null
    this.#asChange(() => {
      if (this.populate() instanceof Promise) throw new Error(ASYNC_SCENE)
    })
    this.commit(() => {})
  }

  /** Frees the koota world and Rapier's memory. */
  dispose(): void {
    this.world.destroy()
  }

  /** @internal */
  capture(last?: WorldFrame): WorldFrame {
    if (this.disposed) throw new Error('the game was disposed')
    this.nodes.settle()
    return captureWorld(this.world, this.ids, last)
  }

  /** @internal */
  checkIdle(): void {
    if (this.disposed) throw new Error('the game was disposed')
    if (this.schedule.running)
      throw new Error(`this cannot be done inside a tick, as system "${this.schedule.running.name}" tried to`)
  }

  /** @internal */
  edit(edit: WorldEdit): void {
    this.checkIdle()
    if (this.sendEdit) return this.sendEdit(edit)
    // A modal's onClose may restart the game, and the edit then belongs to the run that has ended.
    const { journal } = this
    if (edit.kind === 'restore') restoreDeleted(this, edit.id)
    else if (edit.kind === 'delete') keepDeleted(this, edit, () => this.commit(() => applyEdit(this, edit)))
    else this.commit(() => applyEdit(this, edit))
    journal.push({ tick: this.tickCount, edit })
  }

  /** @internal Runs a tick, or the rest of one, or `most` of its systems. Returns the last system's name. */
  runTick(most = Infinity): string {
    this.stop = ''
    if (this.sendEdit) return ''
    if (!this.midTick) this.#beginTick()
    let last = ''
    this.commit(() => {
      last = this.schedule.run(this.world, this.#context, most)
      if (!this.schedule.finished) return
      this.midTick = false
      this.schedule.next = 0
      this.tickCount++
    })
    for (let i = 0; !this.midTick && i < this.observers.length; i++) this.observers[i].after?.()
    return last
  }

  /** @internal Gives up the rest of a stopped tick, since the world is about to be replaced. */
  abandonTick(): void {
    this.schedule.release()
    this.schedule.next = 0
    this.midTick = false
    this.stop = ''
  }

  /** @internal Returns a function that puts back how far a stopped tick has come, and the keys that it has seen. */
  saveTick(): () => void {
    const { midTick, stop, loadedAt } = this
    const { next } = this.schedule
    const restoreInput = this.input.save()
    return () => {
      Object.assign(this, { midTick, stop, loadedAt })
      this.schedule.next = next
      restoreInput()
    }
  }

  /** @internal Runs work that changes the world. Whatever React does in answer is done when it returns. */
  commit(work: () => void): void {
    this.#asChange(() =>
      this.flush(() => {
        work()
        for (const watcher of this.watchers) watcher()
      }),
    )
    this.nodes.settle()
  }

  clockChanged(): void {
    this.changed()
  }

  #asChange(work: () => void): void {
    this.#changing++
    try {
      work()
    } finally {
      this.#changing--
    }
  }

  #beginTick(): void {
    this.nodes.settle()
    for (let i = 0; i < this.observers.length; i++) this.observers[i].before?.()
    this.midTick = true
    this.#context.tick = this.tickCount
    this.views.keepPoses()
    if (this.input.sample()) this.journal.push({ tick: this.tickCount, keys: this.input.keys })
  }
}
