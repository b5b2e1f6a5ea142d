import { Box3, MathUtils, type Object3D, PerspectiveCamera, Sphere, Vector3 } from 'three'
import { quote } from '../base/text.ts'
import { didYouMean } from '../base/suggest.ts'
import { wrapMethod } from '../base/wrap-method.ts'
import { treeBounds, VERB_BUDGET } from '../bounds/object-bounds.ts'
import { cornersOf } from './clipping.ts'
import { overlayLink, stage, subject, subjectIfAny } from './current.ts'
import { ownerRow, type NodeId } from './tree-rows.ts'
import { isGizmo, type Point } from './stage.ts'

/** A camera as plain data. `fov` is the height of its view in degrees. */
export interface Pose {
  readonly eye: Point
  readonly target: Point
  readonly fov: number
}

/** Where each named angle looks from: degrees round from +z, and degrees above the ground. */
const ANGLES = { iso: [35, 35], top: [0, 89.9], front: [0, 10], back: [180, 10], left: [-90, 10], right: [90, 10] }
export const ANGLE_NAMES = Object.keys(ANGLES)

export type Shot =
  | { readonly eye: Point; readonly target: Point; readonly fov?: number }
  | {
      /** A name, or degrees round the subject. The default is `iso`. */
      readonly angle?: keyof typeof ANGLES | number
      /** `all`, `map`, a region, a path or a node. The default is `all`. */
      readonly subject?: NodeId
      /** 2 is twice as near. */
      readonly zoom?: number
    }

const FOV = 40

/** The names that `frameView` takes. */
export function viewNames(): string[] {
  return subjectIfAny()?.maps?.viewNames ?? []
}

const boundsOnMap = (name: string): Box3 | undefined => subjectIfAny()?.maps?.boundsOf(name)

function boundsOf(name: NodeId): Box3 {
  const onMap = boundsOnMap(name === 'all' ? 'map' : String(name))
  if (onMap) return onMap
  const roots = subject().roots()
  const objects = name === 'all' ? (stage() ? [stage()!.scene] : roots) : [subject().objectOf(ownerRow(name).node.id)]
  const box = new Box3()
  const survey = { layers: stage()?.layers ?? stage()?.camera.layers.mask, budget: VERB_BUDGET }
  withoutGizmos(stage()?.scene, () => {
    for (const object of objects) if (object) box.union(treeBounds(object, new Box3(), survey))
  })
  if (box.isEmpty()) throw new Error(`${quote(name)} cannot be framed: nothing draws it`)
  return box
}

/** The camera at which a box just fits. */
export function fit(box: Box3, [round, above]: number[], zoom: number, aspect: number, fov = FOV): Pose {
  const { center, radius } = box.getBoundingSphere(new Sphere())
  const back = new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(90 - above), MathUtils.degToRad(round))
  const right = new Vector3(back.z, 0, -back.x).normalize()
  const up = back.clone().cross(right)
  const slope = Math.tan(MathUtils.degToRad(fov / 2)) / 1.1
  let distance = radius + 0.1
  for (const corner of cornersOf(box)) {
    corner.sub(center)
    const across = Math.max(Math.abs(corner.dot(right)) / aspect, Math.abs(corner.dot(up)))
    distance = Math.max(distance, corner.dot(back) + across / slope)
  }
  return {
    eye: back
      .multiplyScalar(distance / zoom)
      .add(center)
      .toArray(),
    target: center.toArray(),
    fov,
  }
}

function withoutGizmos(scene: Object3D | undefined, work: () => void): void {
  const gizmos: Object3D[] = []
  scene?.traverseVisible((object) => {
    if (isGizmo(object)) gizmos.push(object)
  })
  for (const gizmo of gizmos) gizmo.visible = false
  try {
    work()
  } finally {
    for (const gizmo of gizmos) gizmo.visible = true
  }
}

/** three takes a new object's uuid from `Math.random`, which a test may have seeded for the game. */
function newCamera(...lens: ConstructorParameters<typeof PerspectiveCamera>): PerspectiveCamera {
  const undo = wrapMethod(Math, 'random', () => () => 0)
  const camera = new PerspectiveCamera(...lens)
  undo()
  return camera
}

function canvasAspect(): number {
  const canvas = stage()?.renderer.domElement
  return (canvas && canvas.width / canvas.height) || 16 / 9
}

export const shots = {
  /** The camera for a view, a region or a path of the map, or for `map`, which is all of it from above. */
  frameView(name: string, aspect: number = canvasAspect()): Pose {
    const view = subjectIfAny()?.maps?.view(name)
    if (view) return { fov: FOV, ...view }
    const box = boundsOnMap(name)
    if (box) return fit(box, name === 'map' ? ANGLES.top : ANGLES.iso, 1, aspect)
    const names = viewNames()
    if (names.length === 0)
      throw new Error(`no map is mounted, so ${quote(name)} names no view. Give a shot, such as { subject: "all" }`)
    throw new Error(
      `the map has no view ${quote(name)}.${didYouMean(String(name), names) || ` It has: ${names.join(', ')}`}`,
    )
  },

  frameShot(shot: Shot, aspect: number = canvasAspect()): Pose {
    if (typeof shot !== 'object' || !shot || !(aspect > 0))
      throw new Error('a shot is { angle, subject, zoom } or { eye, target }, with an aspect above 0')
    if ('eye' in shot || 'target' in shot) {
      const { eye, target, fov = FOV } = shot as Extract<Shot, { eye: Point }>
      const isPoint = (point: Point): boolean =>
        Array.isArray(point) && point.length === 3 && point.every(Number.isFinite)
      if (!isPoint(eye) || !isPoint(target) || !(fov > 0 && fov < 180))
        throw new Error('eye and target each take [x, y, z], and fov degrees under 180')
      return { eye, target, fov }
    }
    const { angle = 'iso', subject: framed = 'all', zoom = 1 } = shot
    const from = Number.isFinite(angle)
      ? [angle as number, ANGLES.iso[1]]
      : ANGLE_NAMES.includes(angle as string) && ANGLES[angle as 'iso']
    if (!from) throw new Error(`angle takes degrees or one of ${ANGLE_NAMES.join(', ')}, got ${quote(angle)}`)
    if (!(zoom > 0 && zoom < Infinity)) throw new Error(`zoom takes a number above 0, got ${quote(zoom)}`)
    return fit(boundsOf(framed), from, zoom, aspect)
  },

  /** The scene as a PNG data URL, with no gizmo, overlay or post-processing. With no view, from the game's camera. */
  capture(view?: string | Shot): string {
    const pose = view === undefined ? null : typeof view === 'string' ? shots.frameView(view) : shots.frameShot(view)
    const shown = stage()
    if (!shown) throw new Error('nothing can be captured: the game is headless, or has not drawn yet')
    const { renderer, scene } = shown
    let { camera } = shown
    if (pose) {
      const reach = new Vector3(...pose.eye).distanceTo(new Vector3(...pose.target))
      camera = newCamera(pose.fov, canvasAspect(), reach / 100 || 0.1, reach * 10 + 1000)
      camera.layers.mask = shown.layers ?? shown.camera.layers.mask
      camera.position.set(...pose.eye)
      camera.lookAt(...pose.target)
    }
    let png = ''
    const render = (): void => {
      const target = renderer.getRenderTarget()
      const { autoClear } = renderer
      renderer.setRenderTarget(null)
      renderer.autoClear = true
      try {
        withoutGizmos(scene, () => renderer.render(scene, camera))
        png = renderer.domElement.toDataURL('image/png')
      } finally {
        renderer.autoClear = autoClear
        renderer.setRenderTarget(target)
      }
    }
    // Asking for the roots puts the objects where they are drawn.
    subject().roots()
    const link = overlayLink()
    if (link) link.aside(render)
    else {
      render()
      renderer.render(scene, shown.camera)
    }
    return png
  },
}
