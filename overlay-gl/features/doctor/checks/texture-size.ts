// Textures with far more texels than the pixels that show them.
import {
  type BufferGeometry,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type SkinnedMesh,
  Sphere,
  type Texture,
  Vector3,
} from 'three'
import { bytesText, plural } from '../../../../engine/base/text.ts'
import { geometryBounds, isReadable, readVertex } from '../../../../engine/bounds/geometry-bounds.ts'
import type { DrawnView } from '../evidence/frame-draws.ts'
import type { HeldImage } from '../evidence/inventory.ts'
import { imageName, usersOfImages } from './copies.ts'
import { type Exam, hasMorphs, hasOwnShader, nameList, type Problem, sum } from './problem.ts'

const MIN_RATIO = 8
const MIN_SAVED_BYTES = 4e6
/** The size that is advised leaves room for the camera to come twice as near. */
const HEADROOM = 2
const MAX_TRIANGLES = 500
/** The share of a surface that may be stretched more than the figure that is taken, as seams and caps are. */
const OUTLIERS = 0.1
/** The slots of three's materials that are not looked up by a mesh's UVs. */
const NOT_BY_UV = /^(uniform|envMap|matcap|gradientMap|displacementMap)$/

const corners = [new Vector3(), new Vector3(), new Vector3()]
const alongU = new Vector3()
const alongV = new Vector3()
const local = new Sphere()
const placed = new Sphere()
const matrix = new Matrix4()

/** How long one unit of UV is on a geometry's surface. Infinity if that cannot be told. */
function uvLength(geometry: BufferGeometry, channel: number): number {
  const { index, attributes } = geometry
  const uv = attributes[channel ? `uv${channel}` : 'uv']
  if (!isReadable(uv) || !isReadable(attributes.position) || (index && !isReadable(index))) return Infinity
  const triangles = Math.floor((index ?? uv).count / 3)
  const samples: { length: number; area: number }[] = []
  for (let i = 0; i < triangles; i += Math.ceil(triangles / MAX_TRIANGLES)) {
    const at = [0, 1, 2].map((corner) => index?.getX(3 * i + corner) ?? 3 * i + corner)
    const [origin, a, b] = at.map((vertex, corner) => readVertex(attributes.position, vertex, corners[corner]))
    a.sub(origin)
    b.sub(origin)
    const [, ua, ub] = at.map((vertex) => uv.getX(vertex) - uv.getX(at[0]))
    const [, va, vb] = at.map((vertex) => uv.getY(vertex) - uv.getY(at[0]))
    alongU.copy(a).multiplyScalar(vb).addScaledVector(b, -va)
    alongV.copy(b).multiplyScalar(ua).addScaledVector(a, -ub)
    const length = Math.max(alongU.length(), alongV.length()) / Math.abs(ua * vb - ub * va)
    const area = a.cross(b).length()
    if (area > 0) samples.push({ length: length || Infinity, area })
  }
  let passed = OUTLIERS * sum(samples, ({ area }) => area)
  for (const { length, area } of samples.sort((a, b) => b.length - a.length || 0)) {
    passed -= area
    if (passed <= 0) return length
  }
  return Infinity
}

/** A skinned mesh is where its first bone puts it, whatever its own matrix. */
function placeOf(mesh: Mesh, out: Matrix4): void {
  const { skeleton, bindMatrix, bindMatrixInverse } = mesh as SkinnedMesh
  out.copy(mesh.matrixWorld)
  if (!skeleton?.bones[0]) return
  out.multiply(bindMatrixInverse).multiply(skeleton.bones[0].matrixWorld)
  out.multiply(skeleton.boneInverses[0]).multiply(bindMatrix)
}

/** The most pixels that one unit of a mesh's own space covers. It goes by distance, so turning changes nothing. */
function pixelsPerUnit(mesh: Mesh, { viewMatrix, projection: { elements }, width, height }: DrawnView): number {
  const { isInstancedMesh, instanceMatrix, count } = mesh as InstancedMesh
  if (isInstancedMesh && !isReadable(instanceMatrix)) return Infinity
  if (!geometryBounds(mesh.geometry)?.box.getBoundingSphere(local)) return 0
  const focal = Math.max(Math.abs(elements[0]) * width, Math.abs(elements[5]) * height) / 2
  let most = 0
  for (let i = 0; i < (isInstancedMesh ? count : 1); i++) {
    if (isInstancedMesh) matrix.fromArray(instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld)
    else placeOf(mesh, matrix)
    placed.copy(local).applyMatrix4(matrix.premultiply(viewMatrix))
    const distance = elements[15] === 1 ? 1 : Math.max(placed.center.length() - placed.radius, 0)
    if (placed.radius > 0) most = Math.max(most, (focal * matrix.getMaxScaleOnAxis()) / distance)
  }
  return most
}

/** Whether its triangles lie where its geometry and its matrices say. */
function isMeasurable(mesh: Mesh): boolean {
  if ('isSprite' in mesh) return (mesh.material as { sizeAttenuation?: boolean }).sizeAttenuation === true
  return (
    mesh.isMesh && !('isBatchedMesh' in mesh) && !('isInstancedBufferGeometry' in mesh.geometry) && !hasMorphs(mesh)
  )
}

/** How many pixels the whole image would cover along a side, at its largest. Infinity if that cannot be told. */
async function appearance(image: HeldImage, exam: Exam, enough: number): Promise<number> {
  const { usersOf, drawsOf, slices } = exam
  const views = new Set<DrawnView>()
  await slices.each(usersOfImages([image], exam), (mesh) => {
    for (const view of drawsOf.get(mesh) ?? []) if (!view.light) views.add(view)
  })
  if (views.size === 0) return Infinity
  const lengths = new Map<string, number>()
  let most = 0
  for (const { material, slot, texture } of image.uses) {
    if (NOT_BY_UV.test(slot) || hasOwnShader(material)) return Infinity
    const [a, b, , c, d] = texture.matrix.elements
    const repeats = Math.min(Math.hypot(a, b), Math.hypot(c, d))
    await slices.each(usersOf.get(material)!, (mesh) => {
      if (!(most <= enough)) return
      const key = `${mesh.geometry.id} ${texture.channel}`
      const length = lengths.get(key) ?? uvLength(mesh.geometry, texture.channel)
      lengths.set(key, length)
      for (const view of views)
        most = isMeasurable(mesh) ? Math.max(most, (pixelsPerUnit(mesh, view) * length) / repeats) : Infinity
    })
  }
  return most
}

/** The sources that a material samples without holding them, as a background or an effect does. */
function sampledElsewhere({ sampled, images }: Exam): Set<Texture['source']> {
  const holders = new Map([...images.values()].map(({ texture }) => [texture.source, new Set<object>()]))
  for (const { uses } of images.values())
    for (const { material, texture } of uses) holders.get(texture.source)?.add(material)
  const sources = new Set<Texture['source']>()
  for (const [material, textures] of sampled)
    for (const { source } of textures) if (!holders.get(source)?.has(material)) sources.add(source)
  return sources
}

export async function checkTextureSizes(exam: Exam): Promise<Problem[]> {
  const large = [...exam.images.values()].filter(({ bytes }) => bytes >= MIN_SAVED_BYTES)
  const elsewhere = large.length > 0 ? sampledElsewhere(exam) : null
  const found: { image: HeldImage; pixels: number; shrink: number; saved: number }[] = []
  for (const image of large) {
    if (elsewhere?.has(image.texture.source)) continue
    const side = Math.min(image.width, image.height)
    const pixels = await appearance(image, exam, side / MIN_RATIO)
    if (!(pixels > 0 && pixels <= side / MIN_RATIO)) continue
    const shrink = 2 ** Math.floor(Math.log2(side / Math.max(pixels * HEADROOM, 1)))
    found.push({ image, pixels, shrink, saved: Math.round(image.bytes * (1 - shrink ** -2)) })
  }
  if (found.length === 0) return []

  found.sort((a, b) => b.saved - a.saved || a.image.texture.id - b.image.texture.id)
  const images = found.map(({ image }) => image)
  const bytes = sum(found, ({ saved }) => saved)
  const [{ image, pixels, shrink }] = found
  const objects = usersOfImages(images, exam)
  const title = `${plural(found.length, 'texture')} (${nameList(images.map(imageName))})`
  const size = (by: number): string => `${Math.ceil(image.width / by)}×${Math.ceil(image.height / by)}`
  const [verb, first] =
    found.length === 1 ? ['is far larger than it appears', 'It'] : ['are far larger than they appear', 'The largest']
  const text =
    `${title} on ${exam.namesOf(objects)} ${verb}. ${first} is ${size(1)}, and spans at most ` +
    `${plural(Math.ceil(pixels), 'pixel')} from here. If it is never seen larger, shrink it to ${size(shrink)}` +
    `${found.length > 1 ? ' and the others likewise' : ''}, to save ${bytesText(bytes)}.`
  return [{ code: 'texture-size', title, text, objects, saves: { bytes } }]
}
