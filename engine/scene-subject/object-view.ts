import { Euler, Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import { didYouMean, MAX_SUGGESTED_FROM } from '../base/suggest.ts'
import { givenName, quote } from '../base/text.ts'
import { upcomingWorldMatrix } from '../bounds/world-matrix.ts'
import type { Absences } from '../expressions/absences.ts'
import { GameValue, gameValue, type ObjectViewer } from '../expressions/game-value.ts'
import { ABSENT, fieldNames, ownField } from '../expressions/own-fields.ts'
import { ComputedView, noSuchField, notKept, View, wholeOf } from '../expressions/view.ts'
import type { ObjectState, SceneMoment } from './moment.ts'

export type ObjectMoment = Pick<SceneMoment, 'present' | 'stateOf' | 'objects'>

const SUMMARY = ['id', 'name', 'type', 'position', 'rotation', 'quaternion', 'scale', 'visible', 'worldPosition']
const FIELDS = [...SUMMARY, 'worldQuaternion', 'worldScale', 'parent', 'children', 'morphWeights', 'userData']

const world = new Matrix4()
const local = new Matrix4()
const position = new Vector3()
const quaternion = new Quaternion()
const scale = new Vector3()
const euler = new Euler()

export const xyz = ([x, y, z]: readonly number[]): Record<string, number> => ({ x, y, z })
export const xyzw = ([x, y, z, w]: readonly number[]): Record<string, number> => ({ x, y, z, w })

/** Angles for a quaternion. A turn about one axis stays on that axis, where three would fold it past a right angle. */
export function anglesOf(turn: ObjectState['quaternion'], order: Euler['order']): Record<string, unknown> {
  const axis = turn.slice(0, 3)
  if (axis.filter((part) => part !== 0).length === 1)
    return { ...xyz(axis.map((part) => (part === 0 ? 0 : 2 * Math.atan2(part, turn[3])))), order }
  const { x, y, z } = euler.setFromQuaternion(quaternion.fromArray(turn), order)
  return { x: x + 0, y: y + 0, z: z + 0, order }
}

/** An object's state as it is now. */
export function presentState(object: Object3D): ObjectState {
  const { position: p, quaternion: q, scale: s, parent, visible } = object
  const { morphTargetInfluences } = object as { morphTargetInfluences?: number[] }
  return {
    parent,
    position: [p.x, p.y, p.z],
    quaternion: [q.x, q.y, q.z, q.w],
    scale: [s.x, s.y, s.z],
    visible,
    morphWeights: morphTargetInfluences,
  }
}

/** Gives the views of objects at one moment. */
export function objectViewer(moment: ObjectMoment, absences: Absences): ObjectViewer {
  return (object) => new ObjectView(object as Object3D, moment, absences)
}

/** A three.js object in an expression. In a recorded frame, a field that was not kept is an error. */
class ObjectView extends View {
  readonly #object: Object3D
  readonly #moment: ObjectMoment
  readonly #absences: Absences
  readonly #viewObject: ObjectViewer

  constructor(object: Object3D, moment: ObjectMoment, absences: Absences) {
    super()
    this.#object = object
    this.#moment = moment
    this.#absences = absences
    this.#viewObject = objectViewer(moment, absences)
  }

  override get identity(): unknown {
    return this.#object
  }

  field(key: string): unknown {
    const object = this.#object
    const state = this.#stateOf(object)!
    switch (key) {
      case 'id':
        return `o${object.id}`
      case 'name':
        return givenName(object)
      case 'type':
        return givenName({ name: object.type })
      case 'position':
      case 'scale':
        return xyz(state[key])
      case 'quaternion':
        return xyzw(state.quaternion)
      case 'rotation':
        return this.#rotation(state)
      case 'visible':
        return state.visible
      case 'worldPosition':
        return xyz(this.#worldMatrix().elements.slice(12))
      case 'worldQuaternion':
      case 'worldScale':
        this.#worldMatrix().decompose(position, quaternion, scale)
        return key === 'worldScale' ? xyz(scale.toArray()) : xyzw(quaternion.toArray())
      case 'parent':
        return state.parent && this.#stateOf(state.parent) ? this.#viewObject(state.parent) : null
      case 'morphWeights':
      case 'morphTargetInfluences':
        return gameValue(state.morphWeights, this.#viewObject)
      default:
        return this.#moment.present ? this.#presentField(key) : this.#recordedField(key)
    }
  }

  whole(): Record<string, unknown> {
    const summary = Object.fromEntries(SUMMARY.map((key) => [key, this.field(key)]))
    if (!this.#moment.present) return summary
    return { ...summary, children: this.#object.children.length, userData: wholeOf(this.field('userData')) }
  }

  override place(): unknown {
    return this.field('worldPosition')
  }

  /** In the present, an object that the game holds outside its scene can be read too. */
  #stateOf(object: Object3D): ObjectState | undefined {
    return this.#moment.present ? presentState(object) : this.#moment.stateOf(object)
  }

  #rotation(state: ObjectState): unknown {
    const { x, y, z, order } = this.#object.rotation
    return this.#moment.present ? { x, y, z, order } : anglesOf(state.quaternion, order)
  }

  #worldMatrix(): Matrix4 {
    if (this.#moment.present) return upcomingWorldMatrix(this.#object, world)
    world.identity()
    let state = this.#stateOf(this.#object)
    while (state) {
      position.fromArray(state.position)
      quaternion.fromArray(state.quaternion)
      scale.fromArray(state.scale)
      world.premultiply(local.compose(position, quaternion, scale))
      state = state.parent ? this.#stateOf(state.parent) : undefined
    }
    return world
  }

  #presentField(key: string): unknown {
    const object = this.#object
    const value = ownField(object, key)
    if (value === ABSENT) throw noSuchField(key, [...FIELDS, ...fieldNames(object)])
    if (key === 'userData' && typeof value === 'object' && value !== null) return this.#userData(value)
    return new GameValue(object, this.#viewObject).field(key)
  }

  /** A game adds to `userData` as it goes, so a field that is not there yet is no mistake. */
  #userData(data: object): View {
    const view = new GameValue(data, this.#viewObject)
    const field = (key: string): unknown => {
      const name = `userData.${key}`
      if (ownField(data, key) !== ABSENT) {
        this.#absences.found(name)
        return view.field(key)
      }
      const advice = (): string => didYouMean(key, fieldNames(data).slice(0, MAX_SUGGESTED_FROM))
      this.#absences.missed(name, () => `userData has no field ${quote(key)}.${advice()}`)
      return undefined
    }
    return new ComputedView(field, () => view.whole())
  }

  #recordedField(key: string): unknown {
    if (key === 'children') {
      const children = [...this.#moment.objects()].filter((each) => this.#stateOf(each)?.parent === this.#object)
      return children.map(this.#viewObject)
    }
    throw ownField(this.#object, key) === ABSENT ? noSuchField(key, FIELDS) : notKept(`an object's ${key}`)
  }
}
