// Why the scene graph says that an object has no pixels. The caller asks the GPU whether that is so.
import {
  Box3,
  type Camera,
  type Material,
  type Mesh,
  type Object3D,
  type PerspectiveCamera,
  type Plane,
  type PointsMaterial,
} from 'three'
import { pictureBox } from '../../../engine/base/picture-box.ts'
import { ownVisible } from '../../../engine/devtools/hidden-objects.ts'
import { type Miss, miss, MISS } from '../../../engine/devtools/misses.ts'
import { pixelPicker } from '../../../engine/devtools/pixel-picker.ts'
import { sight, unreached } from '../../../engine/devtools/on-screen.ts'
import type { ScreenRect, Stage } from '../../../engine/devtools/stage.ts'
import { cornersOf } from '../../../engine/devtools/clipping.ts'
import { clippingGroupsOf } from '../../../engine/bounds/node-materials.ts'
import { drawnBy, treeBounds } from '../../../engine/bounds/object-bounds.ts'
import { upcomingWorldMatrix } from '../../../engine/bounds/world-matrix.ts'
import { hasOwnShader } from './defects.ts'
import { boxOf } from './lights.ts'
import { family, inParts, partsOf } from './parts.ts'

const ALL_LAYERS = -1
/** These say where an object is, which a vertex shader can change. */
const OF_PLACE = new Set(['out-of-view', 'back-face', 'clipped', 'degenerate', 'zero-scale', 'stale-bounds'])

const HIDDEN_BY_VERB = miss('hidden', 'it was hidden from wirehud', 'Use the verb show')
const ALL_HIDDEN = miss('hidden', 'all that is in it is hidden', 'Set visible to true on its parts')
const FLATTENED = miss('zero-scale', 'its scale is 0 along an axis', 'Give it and its ancestors a scale above 0')
const TOO_SMALL = miss(
  'too-small',
  'it is smaller or thinner than a pixel',
  'Scale it up, move it closer, or turn it if it is seen edge-on',
)
const GRAZES = { ...MISS.outside, text: "all but a sliver of it is outside the camera's view" }

interface Guess {
  /** The likeliest first. */
  readonly misses: readonly Miss[]
  /** Whether some of it is in view, with nothing in the scene graph against it. */
  readonly inView: boolean
  /** Whether a shader may put it elsewhere. */
  readonly estimated: boolean
}

/** Why a camera can show nothing, or null. `whose` is `its` or `the camera's`. */
export function cameraMiss(camera: Camera, whose: string): Miss | null {
  const { near, far, isPerspectiveCamera } = camera as PerspectiveCamera
  const isFinite = ({ elements }: Camera['matrix']): boolean => elements.every(Number.isFinite)
  if (isPerspectiveCamera && (near <= 0 || far <= near)) {
    const fix = 'Keep near above 0 and far above near, and call updateProjectionMatrix()'
    return miss('camera', `${whose} near plane is at ${near}, and its far plane at ${far}`, fix)
  }
  if (!isFinite(camera.projectionMatrix))
    return miss('not-finite', `${whose} projection is not finite`, 'Check its fov, aspect, zoom, near and far')
  if (!isFinite(upcomingWorldMatrix(camera, camera.matrix.clone())))
    return miss('not-finite', `${whose} transform is not finite`, 'Look for NaN in its position and rotation')
  return null
}

/** Why the render never reaches an object, or null. */
export function hiddenMiss(object: Object3D, scene: Object3D): Miss | null {
  const found = unreached(object, scene)
  return found === MISS.hidden && ownVisible(object) ? HIDDEN_BY_VERB : found
}

type Clipper = Pick<Material, 'clipIntersection'> & { readonly clippingPlanes: readonly Plane[] | null }

function isClippedByAll(part: Mesh, { clipIntersection, clippingPlanes }: Clipper): boolean {
  if (!clipIntersection || !clippingPlanes?.length) return false
  const box = boxOf(part)
  const corners = cornersOf(box)
  return !box.isEmpty() && clippingPlanes.every((plane) => corners.every((corner) => plane.distanceToPoint(corner) < 0))
}

function materialMisses(part: Mesh, material: Material, { renderer }: Stage): Miss[] {
  if (hasOwnShader(material)) return []
  const { opacity, alphaTest, size } = material as PointsMaterial
  if (opacity < alphaTest) {
    const text = `its material's opacity, ${opacity}, is below its alphaTest, ${alphaTest}`
    return [miss('opacity', text, 'Lower material.alphaTest, or raise material.opacity')]
  }
  if ('isPoints' in part && pixelPicker()?.sizesPoints !== false && !(size > 0))
    return [miss('zero-scale', "its points' size is 0", 'Raise material.size')]
  const clippers = renderer.localClippingEnabled ? [material] : clippingGroupsOf(part)
  return clippers.some((each) => isClippedByAll(part, each)) ? [MISS.clipped] : []
}

/** Whether a thin rect is only what the edge of the view has left of an object. */
function grazesEdge(object: Object3D, { width, height }: ScreenRect, { renderer, camera }: Stage): boolean {
  const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse)
  const picture = pictureBox(renderer.domElement)
  const corners = cornersOf(treeBounds(object, new Box3())).map((corner) => corner.applyMatrix4(toClip))
  const { min, max } = new Box3().setFromPoints(corners)
  const cutAcross = width <= 1 && Math.max(-1 - min.x, max.x - 1) * picture.width > 4
  return cutAcross || (height <= 1 && Math.max(-1 - min.y, max.y - 1) * picture.height > 4)
}

/** `budget` is the most vertices to place one by one. */
export function guess(object: Object3D, stage: Stage, budget: number): Guess {
  const hidden = hiddenMiss(object, stage.scene)
  const broken = cameraMiss(stage.camera, "the camera's")
  if (broken) return { misses: hidden ? [broken, hidden] : [broken], inView: false, estimated: false }
  const parts = partsOf(family(object))
  const { rect, estimate, misses: onLayers } = sight(object, stage, budget, false)
  const found = new Set(rect ? [] : onLayers)
  // An object on another layer may have a second fault, which would show once that one is mended.
  if (found.has(MISS.layers)) {
    const beyond = sight(object, { ...stage, layers: ALL_LAYERS }, budget, false)
    for (const each of beyond.rect ? [] : beyond.misses) found.add(each)
  }
  const isFlat = upcomingWorldMatrix(object, object.matrix.clone()).determinant() === 0
  const isThin = rect !== null && Math.min(rect.width, rect.height) <= 1
  if (isFlat && (found.delete(MISS.noArea) || found.delete(MISS.edgeOn) || isThin)) found.add(FLATTENED)

  const whose = drawnBy(object) ? '' : 'of what is in it: '
  const misses = [...found].map(({ code, text, fix }) => {
    const doubt = estimate && OF_PLACE.has(code) ? `. That is an estimate: ${estimate}` : ''
    const culling = doubt && code === 'out-of-view' ? `${fix}. If its shader moves it, set frustumCulled to false` : fix
    return miss(code, whose + text + doubt, culling)
  })
  misses.push(...inParts(object, parts, (part, material) => materialMisses(part, material, stage)))
  if (parts.length === 0) misses.push(partsOf(family(object, { hiddenToo: true })).length ? ALL_HIDDEN : MISS.noParts)
  if (isThin && !estimate && misses.length === 0) misses.push(grazesEdge(object, rect, stage) ? GRAZES : TOO_SMALL)
  if (hidden) misses.unshift(hidden)
  return { misses, inView: rect !== null && !hidden, estimated: estimate !== null }
}
