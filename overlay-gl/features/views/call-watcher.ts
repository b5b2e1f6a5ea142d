import { BackSide, type Camera, type InstancedMesh, Sphere, type Texture } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { DrawCall, RendererBackend } from '../../backends/backend.ts'
import { isFlat, type QuadPlace, quadPlace } from './quad-place.ts'

/** A weapon lies within this many units of its camera. */
const ARMS_REACH = 2.5
/** Past this many draws a call is a world, whatever it draws, and only its textures are looked at. */
export const FEW_DRAWS = 64
const MAX_READS = 64
const sphere = new Sphere()

/** A render target's picture that a call lays flat on its own. */
export interface Read extends QuadPlace {
  readonly textureId: number
  /** The earlier call of the frame that drew it last, or -1. A composer's buffers swap, and this does not change. */
  readonly writer: number
}

/** What the draw calls of one render call did. It refers to nothing of the game's. */
export class CallFacts {
  readonly reads: Read[] = []
  /** Apart from those of `scene.background`. */
  draws = 0
  backgroundDraws = 0
  /** Draws of solid things, which a sky or a screen is not, and those of them that are out of arm's reach. */
  solid = 0
  far = 0
  /** Draws of points, lines and sprites, which count as solid though they may be stars. */
  specks = 0
}

function isSolid({ object, material, camera }: DrawCall): boolean {
  if (isFlat(camera) && material.transparent) return false
  return !('isMesh' in object) || (material.depthWrite && material.depthTest && material.side !== BackSide)
}

function isFar({ object, geometry, camera }: DrawCall): boolean {
  const bounds = (object as InstancedMesh).boundingSphere ?? geometry.boundingSphere
  if (!bounds || isFlat(camera)) return true
  sphere.copy(bounds).applyMatrix4(object.modelViewMatrix)
  return sphere.center.length() + sphere.radius > ARMS_REACH
}

/** Fills `facts` from the draw calls made through `camera`, until the returned undo. Shadows and mirrors have other cameras. */
export function watchCall(
  backend: RendererBackend,
  camera: Camera,
  facts: CallFacts,
  writerOf: (texture: Texture) => number,
): () => void {
  const cameras = (camera as { cameras?: Camera[] }).cameras ?? [camera]
  let current: DrawCall | null = null
  /** What the draw call under way has added to the counts, which it takes back if it turns out to be a screen. */
  let solid = 0
  let far = 0

  const offDraw = backend.onDraw((draw) => {
    current = cameras.includes(draw.camera) ? draw : null
    if (!current) return
    const isBackground = draw.object.parent === null && givenName(draw.material).startsWith('Background')
    if (isBackground) facts.backgroundDraws++
    else facts.draws++
    solid = facts.draws > FEW_DRAWS || (!isBackground && isSolid(draw)) ? 1 : 0
    far = solid && (facts.draws > FEW_DRAWS || isFar(draw)) ? 1 : 0
    facts.solid += solid
    facts.far += far
    if (!('isMesh' in draw.object)) facts.specks += solid
  })
  const offSample = backend.onSample((texture) => {
    const isPicture = texture.isRenderTargetTexture || 'isFramebufferTexture' in texture
    if (!current || !isPicture || 'isDepthTexture' in texture || facts.reads.length >= MAX_READS) return
    // An environment map or the transmission buffer, which every mesh of a large world may sample.
    const writer = writerOf(texture)
    if (writer < 0 && facts.draws > FEW_DRAWS) return
    const place = quadPlace(current, texture)
    if (!place) return
    facts.reads.push({ ...place, textureId: texture.id, writer })
    facts.solid -= solid
    facts.far -= far
    solid = 0
    far = 0
  })
  return () => {
    offSample()
    offDraw()
  }
}
