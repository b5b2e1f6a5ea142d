// The fields by which games tie bodies and objects together. Other names could mean something else, such as a target.
import type { Object3D } from 'three'

const OBJECT_FIELDS = ['object', 'object3D', 'object3d', 'mesh', 'model']
const BODY_FIELDS = ['body', 'rigidBody', 'rigidbody', 'physicsBody', 'rb', 'collider']

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** Reads a data property only, so none of the game's getters runs. */
const ownValue = (holder: unknown, key: string): unknown =>
  isObject(holder) ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined

const isObject3D = (value: unknown): value is Object3D => ownValue(value, 'isObject3D') === true

function objectIn(holder: unknown): Object3D | undefined {
  if (!isObject(holder)) return undefined
  for (const key of OBJECT_FIELDS) {
    const value = Object.hasOwn(holder, key) && ownValue(holder, key)
    if (isObject3D(value)) return value
  }
  return undefined
}

/** The object in `body.userData`, `body.userData.mesh`, `body.mesh` and the like. */
export function objectHeldBy(body: object): Object3D | undefined {
  const userData = ownValue(body, 'userData')
  return isObject3D(userData) ? userData : (objectIn(userData) ?? objectIn(body))
}

/** What is in `object.userData.body`, `object.body` and the like. Any of it may be a body or a collider. */
export function bodiesHeldBy(object: Object3D): object[] {
  const held: object[] = []
  for (const holder of [object.userData, object]) {
    for (const key of BODY_FIELDS) {
      const value = ownValue(holder, key)
      if (isObject(value)) held.push(value)
    }
  }
  return held
}
