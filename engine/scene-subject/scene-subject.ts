import type { Object3D } from 'three'
import type { Storage } from '../base/storage.ts'
import type { GameClock } from '../time/game-clock.ts'
import { hookedComponentNames } from './component-names.ts'
import { type BoundField, EditLedger } from './edit-ledger.ts'
import { KootaNodes } from './koota-nodes.ts'
import type { KootaWorld } from './koota-world.ts'
import { bindObject, objectCards } from './object-cards.ts'
import { ObjectNames } from './object-names.ts'
import { SceneHierarchy } from './scene-hierarchy.ts'
import { TreeCopy } from './tree-copy.ts'
import type { CameraControl } from '../devtools/capabilities.ts'
import { stage, unsupported } from '../devtools/current.ts'
import { cameraProblem } from '../devtools/debug-camera.ts'
import { splitCardId } from '../devtools/fields.ts'
import { setHidden } from '../devtools/hidden-objects.ts'
import type { OverlayLink } from '../devtools/overlay-link.ts'
import type { Stage } from '../devtools/stage.ts'
import type { Card, Edit, Mark, Subject, Ties, TreeNode } from '../devtools/subject.ts'

function isInside(object: Object3D, others: readonly Object3D[]): boolean {
  let up = object.parent
  while (up && !others.includes(up)) up = up.parent
  return up !== null
}

/** The scene graph of a game that is not on the engine, and the koota worlds that it has handed over. */
export class SceneSubject implements Subject {
  readonly name = 'scene'
  readonly tick = null
  readonly camera: CameraControl = {
    get problem() {
      return cameraProblem(stage()?.camera)
    },
  }
  readonly #link: OverlayLink
  readonly #hierarchy: SceneHierarchy
  readonly #copy = new TreeCopy(() => this.hierarchy())
  readonly #ledger = new EditLedger()
  #worlds: readonly KootaNodes[] = []
  #worldsAdded = 0

  constructor(link: OverlayLink) {
    this.#link = link
    const names = new ObjectNames(() => link.componentNames() ?? hookedComponentNames(this.roots()))
    this.#hierarchy = new SceneHierarchy(names)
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

  cards({ id }: Pick<TreeNode, 'id'>): Card[] {
    const object = this.objectOf(id)
    return object ? objectCards(id, object) : (this.hierarchy().worldOf(id)?.cards(id) ?? [])
  }

  marksOf(nodeId: string): Mark[] {
    if (this.#ledger.entries.length === 0) return []
    return this.#ledger.marksOf(nodeId, this.#boundFields(nodeId))
  }

  submit(edit: Edit): void {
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
        return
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
    return [...new Set(scenes)].filter((scene) => !isInside(scene, scenes))
  }

  ties(): Ties {
    return { systems: [], relations: {} }
  }

  #bind(cardId: string, field: string): BoundField {
    const [id, key] = splitCardId(cardId)
    const object = this.objectOf(id)
    const binding = object ? bindObject(object, key, field) : this.hierarchy().worldOf(id)!.bind(id, key, field)
    return { cardId, field, binding }
  }

  #boundFields(id: string): BoundField[] {
    return this.cards({ id }).flatMap((card) => card.fields.map(({ name }) => this.#bind(card.id, name)))
  }

  #remove(id: string): void {
    this.objectOf(id)?.removeFromParent()
    this.hierarchy().worldOf(id)?.entityOf(id)?.destroy()
    this.#changed()
  }

  #changed(): void {
    this.#copy.expire()
    this.#hierarchy.expire()
  }
}
