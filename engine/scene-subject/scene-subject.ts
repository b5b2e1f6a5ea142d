import type { Object3D } from 'three'
import type { Storage } from '../base/storage.ts'
import type { GameClock } from '../time/game-clock.ts'
import { hookedComponentNames } from './component-names.ts'
import { type BoundField, EditLedger } from './cards/edit-ledger.ts'
import { KootaNodes } from './koota-nodes.ts'
import type { KootaWorld } from './koota-world.ts'
import { instanceIn } from './cards/instance-cards.ts'
import { partsOf } from './cards/object-cards.ts'
import type { Part } from './cards/part.ts'
import { removeObject } from './removals.ts'
import { type ComponentNames, ObjectNames } from './object-names.ts'
import { SceneBodies } from './scene-bodies.ts'
import { SceneBreaks } from './scene-breaks.ts'
import { isWithin, SceneHierarchy } from './scene-hierarchy.ts'
import type { ScenePage } from './scene-page.ts'
import { ScenePlayer } from './scene-player.ts'
import { SceneReader } from './scene-reader.ts'
import { TreeCopy } from './tree-copy.ts'
import type { CameraControl, KeyHolder, Timeline } from '../devtools/capabilities.ts'
import { stage, unsupported } from '../devtools/current.ts'
import { cameraProblem } from '../devtools/debug-camera.ts'
import { splitCardId } from '../devtools/fields.ts'
import { setHidden } from '../devtools/hidden-objects.ts'
import type { OverlayLink } from '../devtools/overlay-link.ts'
import { pickOfSelection } from '../devtools/selection.ts'
import type { Stage } from '../devtools/stage.ts'
import type { Card, Edit, Mark, Reversal, Subject, Ties, TreeNode } from '../devtools/subject.ts'

/** The scene graph of a game that is not on the engine, and the koota worlds that it has handed over. */
export class SceneSubject implements Subject {
  readonly name = 'scene'
  readonly tick = null
  readonly camera: CameraControl = {
    get problem() {
      return cameraProblem(stage()?.camera)
    },
  }
  /** The overlay lends these, since they need its frames and its page. */
  timeline?: Timeline
  keys?: KeyHolder
  page: ScenePage | null = null
  readonly state: SceneReader
  readonly player: ScenePlayer
  readonly breaks: SceneBreaks
  readonly bodies: SceneBodies
  readonly #link: OverlayLink
  readonly #hierarchy: SceneHierarchy
  readonly #copy = new TreeCopy(() => this.hierarchy())
  readonly #ledger = new EditLedger()
  #worlds: readonly KootaNodes[] = []
  #worldsAdded = 0

  constructor(link: OverlayLink) {
    this.#link = link
    const names = new ObjectNames(() => this.componentNames())
    this.#hierarchy = new SceneHierarchy(names)
    this.bodies = new SceneBodies(link.gameState?.physics, (id) => this.objectOf(id))
    this.state = new SceneReader(this)
    this.player = new ScenePlayer(link.clock, this.state, () => this.page)
    this.breaks = new SceneBreaks(link.clock, this.state, () => this.page)
  }

  get storage(): Storage {
    return this.#link.storage
  }

  get clock(): GameClock {
    return this.#link.clock
  }

  get version(): number {
    return this.#copy.version
  }

  get marksVersion(): unknown {
    return this.#ledger.entries
  }

  get worlds(): readonly KootaNodes[] {
    return this.#worlds
  }

  componentNames(): ComponentNames | null {
    return this.#link.componentNames() ?? hookedComponentNames(this.roots())
  }

  stage(): Stage | null {
    return this.#link.stage()
  }

  addWorld(world: KootaWorld, traits: Readonly<Record<string, unknown>>): () => void {
    const nodes = new KootaNodes(`k${this.#worldsAdded++}`, world, traits)
    this.#worlds = [...this.#worlds, nodes]
    this.#changed()
    return () => {
      this.#worlds = this.#worlds.filter((other) => other !== nodes)
      this.#changed()
    }
  }

  refresh(): void {
    this.#copy.expire()
  }

  tree(): readonly TreeNode[] {
    return this.#copy.read()
  }

  hierarchy(): SceneHierarchy {
    this.#hierarchy.setRoots(this.roots(), this.#worlds)
    return this.#hierarchy
  }

  has(id: string): boolean {
    return this.hierarchy().has(id)
  }

  cards({ id }: Pick<TreeNode, 'id'>, wanted = ''): Card[] {
    const parts = this.#partsOf(id, wanted)
    if (!parts) return this.hierarchy().worldOf(id)?.cards(id) ?? []
    const [transform, ...others] = parts.map(({ key, props, ...card }): Card => ({
      ...card,
      id: `${id}/${key}`,
      kind: 'object',
      fields: props.map(({ field }) => field),
    }))
    return [transform, ...this.bodies.cards(id, this.objectOf(id)!, instanceIn(wanted)), ...others]
  }

  marksOf(nodeId: string): Mark[] {
    if (this.#ledger.entries.length === 0) return []
    return this.#ledger.marksOf(nodeId, this.#boundFields(nodeId))
  }

  submit(edit: Edit): Reversal | undefined {
    switch (edit.kind) {
      case 'set':
        return this.#ledger.write(this.#bind(edit.cardId, edit.field), edit.value)
      case 'revert': {
        const fields = this.#boundFields(splitCardId(edit.cardId)[0]).filter(({ cardId }) => cardId === edit.cardId)
        return this.#ledger.revert(edit.cardId, fields)
      }
      case 'setVisible': {
        const object = this.objectOf(edit.nodeId)
        if (object) setHidden(object, !edit.visible)
        return undefined
      }
      case 'delete':
        return this.#remove(edit.nodeId)
      case 'addBehaviour':
        throw unsupported()
    }
  }

  objectOf(id: string): Object3D | undefined {
    return this.#hierarchy.knownObject(id)
  }

  nodeIdOf(object: Object3D): string {
    return this.#hierarchy.idOf(object)
  }

  /** A group that is also drawn by itself is listed once, inside its scene. */
  roots(): Object3D[] {
    const stage = this.stage()
    const scenes = stage ? (stage.scenes ?? [stage.scene]) : []
    return [...new Set(scenes)].filter((scene) => !isWithin(scene.parent, scenes))
  }

  ties(): Ties {
    return { systems: [], relations: {} }
  }

  /** Undefined for a node that is no three.js object. */
  #partsOf(id: string, wanted: string): Part[] | undefined {
    const object = this.objectOf(id)
    if (!object) return undefined
    const stage = this.stage()
    const pick = pickOfSelection()
    const picked = pick?.object === object ? pick.instance : null
    const editedKeys = this.#ledger.entries.flatMap(({ cardId }) =>
      cardId.startsWith(`${id}/`) ? splitCardId(cardId)[1] : [],
    )
    return partsOf(object, {
      instance: Number.isNaN(instanceIn(wanted)) ? (picked ?? NaN) : instanceIn(wanted),
      editedInstances: editedKeys.map(instanceIn),
      // Most games never add their camera to the scene.
      camera: object === stage?.scene && !isWithin(stage.camera.parent, [object]) ? stage.camera : undefined,
    })
  }

  #bind(cardId: string, field: string): BoundField {
    const [id, key] = splitCardId(cardId)
    return this.#boundFields(id, key).find((bound) => bound.cardId === cardId && bound.field === field)!
  }

  #boundFields(id: string, wanted = ''): BoundField[] {
    const parts = this.#partsOf(id, wanted)
    if (parts) {
      return parts.flatMap(({ key, props }) =>
        props.flatMap(({ field, bind }) =>
          bind ? { cardId: `${id}/${key}`, field: field.name, binding: bind() } : [],
        ),
      )
    }
    const world = this.hierarchy().worldOf(id)
    return (world?.cards(id) ?? []).flatMap((card) =>
      card.fields.map(({ name }) => ({ cardId: card.id, field: name, binding: world!.bind(id, card.name, name) })),
    )
  }

  #remove(id: string): Reversal {
    const object = this.objectOf(id)
    const inScene = (each: Object3D): boolean => this.has(this.nodeIdOf(each))
    return this.#changing(object ? removeObject(object, inScene) : this.hierarchy().worldOf(id)!.destroy(id))
  }

  /** Call after a change of the tree. The reversal that it returns does so too. */
  #changing(reversal: Reversal): Reversal {
    this.#changed()
    return { ...reversal, apply: () => this.#changing(reversal.apply()) }
  }

  #changed(): void {
    this.#copy.expire()
    this.#hierarchy.expire()
  }
}
