// Where an object is on the canvas, or why it is not there.
import {
  type ArrayCamera,
  Box2,
  type Box3,
  type Camera,
  type InstancedMesh,
  type Material,
  type Matrix4,
  type Mesh,
  NormalBlending,
  type Object3D,
  Sphere,
  Vector2,
} from 'three'
import { pictureBox } from '../base/picture-box.ts'
import { givenName, quote } from '../base/text.ts'
import { drawnBounds } from '../bounds/drawn-parts.ts'
import { estimateOf, ESTIMATES } from '../bounds/estimated-bounds.ts'
import { instanceCount } from '../bounds/instances.ts'
import { hasOwnNode } from '../bounds/node-materials.ts'
import { drawnBy, eachDrawn, INSTANCE_COST, VERB_BUDGET } from '../bounds/object-bounds.ts'
import type { Viewpoint } from '../bounds/viewpoint.ts'
import { miss, type Miss, MISS } from './misses.ts'
import { outlineBox } from './outline-box.ts'
import { pixelPicker } from './pixel-picker.ts'
import { Sighting } from './sighting.ts'
import { type ScreenRect, type Stage, WHOLE_CANVAS } from './stage.ts'

/** In each frame of edit mode: the budget of an outline's box, and the most vertices that its rect is made from. */
const BOX_BUDGET = 20_000
const RECT_BUDGET = 1000

export interface Whereabouts {
  screenRect: ScreenRect | null
  offScreen: string | null
  estimate: string | null
}

export interface Sight {
  readonly rect: ScreenRect | null
  /** Why parts of it are not in the rect. */
  readonly misses: readonly Miss[]
  readonly estimate: string | null
}

export interface Outline {
  /** Null while a large group is still being measured. */
  readonly box: Box3 | null
  readonly rect: ScreenRect | null
}

/** A camera, and its picture's share of the canvas. */
interface Pane {
  readonly camera: Camera
  readonly viewport: NonNullable<Stage['viewport']>
  readonly view: Viewpoint
}

const sphere = new Sphere()

function panesOf({ renderer, camera, layers = camera.layers.mask, viewport = WHOLE_CANVAS }: Stage): Pane[] {
  const { width, height } = renderer.domElement
  const canvasHeight = height / (renderer.getPixelRatio?.() ?? 1)
  const picker = pixelPicker()?.canvas === renderer.domElement ? pixelPicker() : null
  const pane = (through: Camera, share: Pane['viewport'], mask: number): Pane => ({
    camera: through,
    viewport: share,
    view: {
      viewMatrix: through.matrixWorldInverse,
      projection: through.projectionMatrix,
      layers: mask,
      height: canvasHeight * share.height,
      canvasHeight,
      sizesPoints: picker?.sizesPoints ?? true,
    },
  })
  const { cameras } = camera as ArrayCamera
  if (!cameras?.length) return [pane(camera, viewport, layers)]
  return cameras.map((each) => {
    const {
      x = 0,
      y = 0,
      z = width,
      w = height,
    } = (each.viewport && picker?.paneOf(each.viewport)) ?? each.viewport ?? {}
    return pane(each, { x: x / width, y: y / height, width: z / width, height: w / height }, each.layers.mask & layers)
  })
}

/** Has `look` fill a sighting through each pane, and joins what they saw. */
function rectOf(
  stage: Stage,
  survey: { budget: number; asRendered: boolean },
  look: (sighting: Sighting, pane: Pane) => void,
): ScreenRect | null {
  const { renderer } = stage
  const seen = new Box2()
  for (const pane of panesOf(stage)) {
    const { camera, view, viewport } = pane
    const sighting = new Sighting(
      camera,
      { ...survey, view },
      renderer.clippingPlanes ?? [],
      renderer.localClippingEnabled,
    )
    look(sighting, pane)
    if (sighting.rect.isEmpty()) continue
    const picture = pictureBox(renderer.domElement)
    for (const corner of [sighting.rect.min, sighting.rect.max]) {
      const { x, y } = corner.clampScalar(-1, 1)
      const across = viewport.x + ((x + 1) / 2) * viewport.width
      const down = 1 - viewport.y - ((y + 1) / 2) * viewport.height
      seen.expandByPoint(new Vector2(picture.x + across * picture.width, picture.y + down * picture.height).round())
    }
  }
  if (seen.isEmpty()) return null
  const { min, max } = seen
  return { x: min.x, y: min.y, width: max.x - min.x, height: max.y - min.y }
}

export const nameOf = (object: Object3D): string => (givenName(object) ? quote(givenName(object)) : `a ${object.type}`)

/** Why the render never reaches an object, or null if it does. */
export function unreached(object: Object3D, scene: Object3D): Miss | null {
  for (let node: Object3D | null = object; node; node = node.parent) {
    if (!node.visible) {
      if (node.parent && 'isLOD' in node.parent) return MISS.otherLevel
      if (node === object) return MISS.hidden
      return miss('hidden', `its ancestor, ${nameOf(node)}, is hidden`, "Set that ancestor's visible to true")
    }
    if (node === scene) return null
  }
  // A subject's top rows can be above the object that the game renders.
  for (let node = scene.parent; node; node = node.parent) if (node === object) return null
  return MISS.otherScene
}

export function isClear(material: Material): boolean {
  const { transparent, opacity, blending } = material
  if (!transparent || opacity !== 0 || blending !== NormalBlending) return false
  return !('isShaderMaterial' in material) && !hasOwnNode(material, 'opacity', 'fragment', 'output')
}

/** Why an object leaves no pixel from wherever it is seen, or null. */
function blank(mesh: Mesh, matrixWorld: Matrix4): Miss | null {
  const { material, geometry } = mesh
  const used = Array.isArray(material) ? geometry.groups.map((group) => material[group.materialIndex!]) : [material]
  const shown = used.filter((each) => each?.visible)
  if (used.length === 0) return MISS.noGroups
  if (shown.length === 0) return used.some(Boolean) ? MISS.hiddenMaterial : MISS.noMaterial
  if (!shown.some((each) => each.colorWrite)) return MISS.noColorWrite
  if (shown.every(isClear)) return MISS.clear
  if (!matrixWorld.elements.every(Number.isFinite)) return MISS.notFinite
  const { instanceCount: copies } = geometry as { instanceCount?: number }
  if (copies === 0 || (mesh as InstancedMesh).count === 0) return MISS.noInstances
  const bounds = drawnBounds(mesh)
  // A shader can make its own vertices.
  if (!geometry.attributes.position && estimateOf(mesh) === 'moved by its shader') return MISS.noPlace
  if (!bounds) return geometry.attributes.position?.count ? MISS.emptyRange : MISS.noVertices
  if (bounds.count === 0) return MISS.noLength
  if (bounds.box.isEmpty()) return estimateOf(mesh) ? MISS.noPlace : MISS.notFinite
  if (matrixWorld.getMaxScaleOnAxis() === 0 && !('isPoints' in mesh || 'isSkinnedMesh' in mesh)) return MISS.noScale
  return null
}

/** three culls by a sphere that it computes once, so it can drop an object that has moved into view. */
function isCulled(mesh: Mesh, matrixWorld: Matrix4, { frustum }: Sighting): boolean {
  const kept = 'boundingSphere' in mesh ? (mesh as InstancedMesh).boundingSphere : mesh.geometry.boundingSphere
  if (!mesh.frustumCulled || !kept || 'isSprite' in mesh) return false
  return !frustum.intersectsSphere(sphere.copy(kept).applyMatrix4(matrixWorld))
}

/** Looks at what an object draws, whether or not the render reaches it. */
export function sight(object: Object3D, stage: Stage, budget: number, asRendered: boolean): Sight {
  const misses = new Set<Miss>()
  const estimates = new Set<string>()
  const rect = rectOf(stage, { budget, asRendered }, (sighting, { view }) => {
    let culled = false
    eachDrawn(object, { asRendered }, (mesh, matrixWorld) => {
      const onLayer = !mesh.layers || mesh.layers.mask & view.layers
      const reason = onLayer ? blank(mesh, matrixWorld) : MISS.layers
      const estimate = onLayer && estimateOf(mesh)
      if (estimate) estimates.add(ESTIMATES[estimate])
      if (reason) misses.add(reason)
      else if (!isCulled(mesh, matrixWorld, sighting)) {
        sighting.addObject(mesh, matrixWorld)
        if (sighting.rect.isEmpty() && !sighting.miss && instanceCount(mesh) > 0) misses.add(MISS.blankInstances)
      } else if (sighting.rect.isEmpty()) {
        // It adds nothing to the rect, and is looked at only to say where it is.
        sighting.addObject(mesh, matrixWorld)
        culled ||= !sighting.rect.isEmpty()
        sighting.rect.makeEmpty()
      }
    })
    if (culled) misses.add(MISS.staleBounds)
    else if (sighting.miss) misses.add(sighting.miss)
  })
  return { rect, misses: [...misses], estimate: [...estimates].join('; ') || null }
}

function find(object: Object3D, stage: Stage, budget: number, asRendered: boolean): Whereabouts {
  const hidden = unreached(object, stage.scene)
  if (hidden) return { screenRect: null, offScreen: hidden.text, estimate: null }
  const { rect: screenRect, misses, estimate } = sight(object, stage, budget, asRendered)
  if (screenRect) return { screenRect, offScreen: null, estimate }
  const why = misses.map(({ text }) => text).join('; ')
  if (!why) return { screenRect, offScreen: MISS.noParts.text, estimate }
  return { screenRect, offScreen: drawnBy(object) && misses.length === 1 ? why : `of what is in it: ${why}`, estimate }
}

/** Measures an object as the next render will draw it. */
export function locate(object: Object3D | undefined, stage: Stage | null): Whereabouts {
  if (object && stage) return find(object, stage, VERB_BUDGET / 4, false)
  const offScreen = stage ? MISS.noObject.text : 'the game is headless, or has not drawn yet'
  return { screenRect: null, offScreen, estimate: null }
}

/** Whether it can be measured primitive by primitive in each frame. */
export function isSmall(object: Object3D): boolean {
  let cost = 0
  eachDrawn(object, { asRendered: true }, (mesh) => {
    cost += INSTANCE_COST + (drawnBounds(mesh)?.count ?? 0) * Math.max(instanceCount(mesh), 1)
    return cost > RECT_BUDGET
  })
  return cost <= RECT_BUDGET
}

/** As `locate`, but fast enough for each frame: a large object's rect is that of its box. */
export function outlineOf(object: Object3D, stage: Stage | null, asRendered: boolean, exact: boolean): Outline {
  const view = stage && { ...panesOf(stage)[0].view, layers: stage.layers ?? stage.camera.layers.mask }
  const box = outlineBox(object, { view, layers: view?.layers, asRendered, budget: BOX_BUDGET }, exact)
  if (!box || !stage || unreached(object, stage.scene)) return { box, rect: null }
  if (isSmall(object)) return { box, rect: find(object, stage, RECT_BUDGET, asRendered).screenRect }
  return { box, rect: rectOf(stage, { budget: 0, asRendered }, (sighting) => sighting.addBox(box)) }
}
