import { didYouMean, MAX_SUGGESTED_FROM } from '../base/suggest.ts'
import { quote } from '../base/text.ts'
import { subject } from '../devtools/current.ts'
import { forEachItem } from '../devtools/hierarchy.ts'
import type { TreeNode } from '../devtools/subject.ts'
import type { Absences } from '../expressions/absences.ts'
import type { ObjectViewer } from '../expressions/game-value.ts'
import { noSuchField, View } from '../expressions/view.ts'
import { ambiguousName, ObjectFinder } from '../scene-subject/object-finder.ts'
import { anglesOf, type ObjectMoment, objectViewer, xyz, xyzw } from '../scene-subject/object-view.ts'
import { presentObjects } from '../scene-subject/present-objects.ts'
import type { Game } from '../simulation/game.ts'
import { TRANSFORM_FIELDS } from '../simulation/pose.ts'
import { Transform } from '../simulation/traits.ts'
import { rowOf, type WorldFrame } from '../simulation/world-frame.ts'

/** One tick of a game on the engine, as an expression reads it. */
export interface Scope {
  readonly frame: WorldFrame
  readonly tick: number
  readonly dt: number
  /** Given where the frame is the game's present. */
  readonly game?: Game
  /** What `presentValues` gave, for a recorded frame. */
  readonly values?: Readonly<Record<string, unknown>> | undefined
}

function entityRows(): TreeNode[] {
  const rows: TreeNode[] = []
  forEachItem(subject().tree(), (item) => {
    const node = item as TreeNode
    if (node.entityId !== undefined && node.kind !== 'behaviour') rows.push(node)
  })
  return rows
}

function poseFields(frame: WorldFrame, id: number): object {
  const table = frame.tables.get(Transform)
  const row = table ? rowOf(table.ids, id) : -1
  if (row < 0) return {}
  const [x, y, z, qx, qy, qz, qw] = TRANSFORM_FIELDS.map((field) => table!.columns[field][row] as number)
  const position = xyz([x, y, z])
  const quaternion = xyzw([qx, qy, qz, qw])
  const rotation = anglesOf([qx, qy, qz, qw], 'XYZ')
  return { position, rotation, quaternion, worldPosition: position, worldQuaternion: quaternion }
}

/** An entity's row. Its pose is its transform, also in a game that draws nothing. Other fields are its object's. */
class RowView extends View {
  readonly #known: Readonly<Record<string, unknown>>
  readonly #object: () => View | undefined

  constructor({ id, name, entityId }: TreeNode, frame: WorldFrame, object: () => View | undefined) {
    super()
    this.#known = { id, name, ...poseFields(frame, entityId!) }
    this.#object = object
  }

  override get identity(): unknown {
    return this.#known.id
  }

  field(key: string): unknown {
    if (Object.hasOwn(this.#known, key)) return this.#known[key]
    const object = this.#object()
    if (!object) throw noSuchField(key, Object.keys(this.#known))
    return object.field(key)
  }

  whole(): unknown {
    return { ...(this.#object()?.whole() as object | undefined), ...this.#known }
  }

  override place(): unknown {
    return this.field('worldPosition')
  }
}

/** What `object("name")` finds on the engine: a row of the tree, or else a three.js object of the scene. */
export class GameObjects {
  readonly #absences: Absences
  readonly #finder: ObjectFinder
  /** The rows that were found, so that a break does not read the tree on each tick. */
  readonly #rows = new Map<string, TreeNode>()
  #placed: Game | null = null

  constructor(absences: Absences) {
    this.#absences = absences
    this.#finder = new ObjectFinder(() => null, absences)
  }

  one(scope: Scope, name: string): View | undefined {
    const known = this.#rows.get(name)
    if (known && rowOf(scope.frame.ids, known.entityId!) >= 0) return this.#rowView(scope, known)
    const rows = this.#rowsNamed(scope, name)
    if (rows.length > 1) throw ambiguousName(name, rows.length, (i) => rows[i].id)
    if (rows.length === 1) {
      this.#rows.set(name, rows[0])
      return this.#rowView(scope, rows[0])
    }
    const object = scope.game && this.#finder.one(this.#place(scope.game), name)
    return object && this.viewer(scope.game)(object)
  }

  all(scope: Scope, name: string): View[] {
    if (!scope.game) throw new Error("the engine's recording keeps no names. Count a trait, as in count(pickup)")
    const rows = this.#rowsNamed(scope, name)
    if (rows.length > 0) return rows.map((row) => this.#rowView(scope, row))
    return this.#finder.all(this.#place(scope.game), name).map(this.viewer(scope.game))
  }

  viewer(game: Game): ObjectViewer {
    return objectViewer(this.#place(game), this.#absences)
  }

  /** Call after each reading. It puts the objects back to where they are drawn. */
  putBack(): void {
    this.#placed?.placeObjects()
    this.#placed = null
  }

  #rowsNamed({ frame, game }: Scope, name: string): TreeNode[] {
    const rows = entityRows()
    const withId = rows.filter(({ id }) => id === name.replace(/^#/, ''))
    const named = withId.length > 0 ? withId : rows.filter((row) => row.name === name)
    if (!game && named.length === 0)
      throw new Error(
        `no row is named ${quote(name)} now, and a recording keeps no names. Write entities[12].transform`,
      )
    const advice = didYouMean(
      name,
      rows.slice(0, MAX_SUGGESTED_FROM).map((row) => row.name),
    )
    if (named.length > 0) this.#absences.found(`object ${name}`)
    else if (advice) this.#absences.missed(`object ${name}`, () => `No object is named ${quote(name)}.${advice}`)
    return named.filter(({ entityId }) => rowOf(frame.ids, entityId!) >= 0)
  }

  #rowView({ frame, game }: Scope, row: TreeNode): View {
    return new RowView(row, frame, () => {
      const object = game?.views.objects.get(row.entityId!)?.object
      return object && this.viewer(game!)(object)
    })
  }

  /** Objects are drawn between two ticks, or at a recorded one. They are read at the present tick. */
  #place(game: Game): ObjectMoment {
    const { views } = game
    if (!this.#placed) {
      const { showing } = views
      views.showing = null
      views.sync(1)
      views.showing = showing
      this.#placed = game
    }
    const stage = subject().stage()
    return presentObjects([stage?.scene, stage?.camera, ...[...views.objects.values()].map(({ object }) => object)])
  }
}
