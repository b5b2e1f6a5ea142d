// Which lights reach an object, by the rules of three's renderer.
import { Box3, type Color, type HemisphereLight, type Light, type Mesh, type Object3D, Sphere, Vector3 } from 'three'
import type { SpotLight } from 'three'
import { estimateOf } from '../../../engine/bounds/estimated-bounds.ts'
import { meshBounds } from '../../../engine/bounds/object-bounds.ts'
import { upcomingWorldMatrix } from '../../../engine/bounds/world-matrix.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import { unreached } from '../../../engine/devtools/on-screen.ts'
import { family } from './parts.ts'

/** Less light than this leaves a white surface black. */
const FAINT = 0.01

export const isLight = (object: Object3D): object is Light => 'isLight' in object

export const isBlack = (color: Color | undefined): boolean =>
  color !== undefined && !(Math.max(color.r, color.g, color.b) > 0.002)

export const lightsOf = (scene: Object3D): Light[] => family(scene, { hiddenToo: true }).filter(isLight)

const placeOf = (object: Object3D): Vector3 =>
  new Vector3().setFromMatrixPosition(upcomingWorldMatrix(object, object.matrixWorld.clone()))

/** Empty where only the GPU knows it. */
export function boxOf(part: Mesh): Box3 {
  if (estimateOf(part) === 'moved by its shader') return new Box3()
  return meshBounds(part, upcomingWorldMatrix(part, part.matrixWorld.clone()), new Box3())
}

/** Why a light lights nothing at all, or null. `layers` is the camera's mask. */
export function whyOff(light: Light, scene: Object3D, layers: number): Miss | null {
  const hidden = unreached(light, scene)
  if (hidden) return hidden
  if (!(light.layers.mask & layers))
    return miss('layers', 'it is on a layer that the camera does not draw', 'Enable its layer in camera.layers')
  if (!Number.isFinite(light.intensity + placeOf(light).lengthSq()))
    return miss('not-finite', 'its intensity or its position is not finite', 'Look for NaN in them')
  if (light.intensity === 0) return miss('no-effect', 'its intensity is 0', 'Raise its intensity')
  if (isBlack(light.color) && isBlack((light as HemisphereLight).groundColor ?? light.color))
    return miss('no-effect', 'its colour is black', 'Give it a lighter color')
  return null
}

function isOutsideCone(spot: SpotLight, from: Vector3, box: Box3): boolean {
  const { center, radius } = box.getBoundingSphere(new Sphere())
  const toBox = center.sub(from)
  if (toBox.length() <= radius) return false
  // three reads the target's matrix, which stays as it is while the target is in no scene.
  const { target } = spot
  const aim = target.parent ? placeOf(target) : new Vector3().setFromMatrixPosition(target.matrixWorld)
  return toBox.angleTo(aim.sub(from)) - Math.asin(radius / toBox.length()) > spot.angle
}

/** Why a light that is on does not reach a box, or null if it may. */
export function whyShort(light: Light, box: Box3): Miss | null {
  if (!('isPointLight' in light || 'isSpotLight' in light) || box.isEmpty()) return null
  const { distance, decay, intensity } = light as SpotLight
  const from = placeOf(light)
  const gap = box.distanceToPoint(from)
  if (distance > 0 && gap >= distance)
    return miss('no-effect', 'its range ends too soon', 'Raise its distance, or move it closer')
  if ('isSpotLight' in light && isOutsideCone(light as SpotLight, from, box))
    return miss('no-effect', 'its cone points elsewhere', 'Move its target, and add the target to the scene')
  if (Math.abs(intensity) / gap ** decay < FAINT)
    return miss('no-effect', 'it is too weak at that distance', 'Raise its intensity, or lower its decay')
  return null
}
