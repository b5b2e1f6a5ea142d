// Finds the targets that carry something from one frame to the next. Drawing into them again would advance a
// simulation or double a trail, so a replay leaves them as they are.
import { type Camera, NoBlending, NormalBlending, type RenderTarget, type Texture } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { Reach } from '../backend.ts'
import type { CallRecording, Write } from './recording.ts'

/** A target, a texture that belongs to none, or null for the canvas. */
export type Image = Write['to']

export interface Feedback {
  /** What a replay must not write to. */
  readonly frozen: ReadonlySet<Image>
  /** The effects that write to those, which a replay leaves out. */
  readonly stopped: ReadonlySet<object>
  readonly reach: Reach
  readonly flows: readonly Flow[]
}

/** A write in which each texture has been replaced by its target. */
interface Flow {
  readonly to: Image
  readonly reads: readonly Image[]
  readonly drawsScene: boolean
  /** Whether what was there before is gone. */
  readonly replaces: boolean
  /** Whether it reads a target that this frame has not written yet. */
  readonly readsEarlierFrame: boolean
  readonly nested: boolean
  readonly effect: object | undefined
  readonly camera: Camera | undefined
}

function fillsTarget({ draw, draws }: Write): boolean {
  if (!draw) return true
  const isQuad = draws === 1 && draw.geometry.attributes.position?.count <= 6
  return isQuad && !('isPerspectiveCamera' in draw.camera)
}

function replaces(write: Write): boolean {
  if (!write.draw) return true
  const { blending, transparent } = write.draw.material
  return blending === NoBlending || (fillsTarget(write) && blending === NormalBlending && !transparent)
}

function flowsOf(writes: readonly Write[]): Flow[] {
  const owners = new Map<Image, Image>()
  for (const { to } of writes) {
    if (!to || 'isTexture' in to) continue
    for (const texture of [to.texture, to.textures, to.depthTexture].flat()) if (texture) owners.set(texture, to)
  }
  const ownerOf = (image: Image): Image => owners.get(image) ?? image
  const written = new Set<Image>()
  const isEarlier = (image: Image): boolean => {
    const texture = image as Texture | null
    return Boolean(texture?.isRenderTargetTexture) && !('isDepthTexture' in texture!) && !written.has(image)
  }
  return writes.map((write) => {
    const reads = [...write.reads].map(ownerOf)
    const readsEarlierFrame = reads.some(isEarlier)
    const to = ownerOf(write.to)
    written.add(to)
    const drawsScene = !fillsTarget(write)
    return {
      to,
      reads,
      readsEarlierFrame,
      drawsScene,
      replaces: replaces(write),
      nested: write.nested,
      effect: write.effect,
      camera: write.draw?.camera,
    }
  })
}

/** The images that are read, or drawn over, before the frame replaces them. */
function historyOf(flows: readonly Flow[]): Set<Image> {
  const written = new Set<Image>()
  const usedEarly = new Set<Image>()
  for (const { to, reads, replaces: isNew } of flows) {
    for (const image of isNew ? reads : [...reads, to]) if (!written.has(image)) usedEarly.add(image)
    written.add(to)
  }
  return new Set([...usedEarly].filter((image) => written.has(image)))
}

/** Follows what some writes produce through the frame: the images that ever hold it, and those that do at the end. */
function follow(flows: readonly Flow[], isSource: (flow: Flow) => boolean): Record<'ever' | 'atEnd', Set<Image>> {
  const ever = new Set<Image>()
  const atEnd = new Set<Image>()
  for (const flow of flows) {
    if (isSource(flow) || flow.reads.some((image) => atEnd.has(image))) {
      ever.add(flow.to)
      atEnd.add(flow.to)
    } else if (flow.replaces && flow.to !== null) atEnd.delete(flow.to)
  }
  return { ever, atEnd }
}

/** Older releases of three mark one by its name alone. */
const isEnvironmentMap = (texture: Texture): boolean => texture.isPMREMTexture || givenName(texture).startsWith('PMREM')

/** Work at load can share the first frame's callback: an environment map, or a bake whose targets are gone by now. */
function bakesOf({ framebuffers }: CallRecording, flows: readonly Flow[]): Set<Image> {
  const bakes = new Set<Image>()
  for (const [target, framebuffer] of framebuffers)
    if (!framebuffer || isEnvironmentMap(target.texture)) bakes.add(target)
  const isGone = (image: Image): boolean => bakes.has(image) && !framebuffers.get(image as RenderTarget)
  for (const { to, reads } of flows) if (reads.some(isGone)) bakes.add(to)
  return bakes
}

export function findFeedback(recording: CallRecording, canvasIsPreserved: boolean): Feedback {
  const flows = flowsOf(recording.steps.flatMap(({ writes }) => writes))
  const history = historyOf(flows)
  if (!canvasIsPreserved) history.delete(null)
  // An effect that runs inside a render call swaps its own buffers, which no skipped draw call prevents.
  const swaps = flows.filter(({ nested, drawsScene, readsEarlierFrame }) => nested && !drawsScene && readsEarlierFrame)
  const swapping = new Set(swaps.map(({ effect }) => effect))
  for (const { effect, to } of flows) if (effect && swapping.has(effect)) history.add(to)
  const withScene = follow(flows, ({ drawsScene }) => drawsScene).ever
  const carried = follow(flows, ({ readsEarlierFrame }) => readsEarlierFrame).ever
  const simulations = [...carried].filter((image) => image !== null && !withScene.has(image))
  const frozen = new Set([...history, ...simulations, ...bakesOf(recording, flows)])
  const stopped = new Set(flows.flatMap(({ effect, to }) => (effect && frozen.has(to) ? [effect] : [])))

  const found = { frozen, stopped, flows }
  if (frozen.has(null) || swapping.has(undefined)) return { ...found, reach: 'none' }
  if (![...history].some((image) => withScene.has(image))) return { ...found, reach: 'all' }
  const live = flows.filter(({ to }) => !frozen.has(to))
  return { ...found, reach: follow(live, ({ drawsScene }) => drawsScene).atEnd.has(null) ? 'part' : 'none' }
}

/** The targets that three binds by itself inside a render call: shadow maps, transmission and its output buffer. */
function rendererTargetsOf({ steps }: CallRecording): Set<Image> {
  const own = steps
    .filter(({ method }) => method === 'render')
    .flatMap(({ writes, settings }) => writes.filter(({ to, nested }) => !nested && to !== settings.setRenderTarget[0]))
  return new Set(own.map(({ to }) => to))
}

/**
 * Whether the game may later read something that a replay writes. It cannot if each target is only a stop on the main
 * picture's way to the canvas, or one that three fills before each use, since the next frame then draws all of them anew.
 */
export function outlastsFrame(
  recording: CallRecording,
  { flows, frozen }: Feedback,
  camera: Camera | undefined,
  keepsShadows: boolean,
): boolean {
  // A frame that was not recorded may have drawn anything inside its one call.
  if (flows.length === 0) return true
  const written = new Set(flows.map(({ to }) => to).filter((to) => to !== null && !frozen.has(to)))
  if (written.size === 0) return false
  const read = new Set(flows.flatMap(({ reads }) => reads))
  // Two targets that take turns: this frame reads one, and the next will read the other.
  const isOtherTurn = (image: Image): boolean => {
    const texture = image as Texture | null
    if (!texture?.isRenderTargetTexture || 'isDepthTexture' in texture) return false
    return !('isCubeTexture' in texture) && !isEnvironmentMap(texture)
  }
  if (keepsShadows || [...read].some(isOtherTurn)) return true
  const own = rendererTargetsOf(recording)
  const picture = follow(flows, (flow) => flow.drawsScene && flow.camera === camera).ever
  return [...written].some((image) => !own.has(image) && !(picture.has(image) && read.has(image)))
}
