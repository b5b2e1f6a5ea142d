// What an object draws, by the rules of three's renderer.
import {
  type BatchedMesh,
  Box3,
  type InstancedMesh,
  type Material,
  type Matrix3,
  Matrix4,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type ShaderMaterial,
  type Sprite,
} from 'three'
import { geometryBounds, type GeometryBounds } from './geometry-bounds.ts'
import { batchRange, instanceCount } from './instances.ts'
import { bonesOf, type Part } from './part.ts'
import { spriteMatrix, type Viewpoint } from './viewpoint.ts'

/** How to measure. */
export interface Survey {
  /** Sprites face it, and sizes in pixels are measured in it. */
  readonly view?: Viewpoint | null | undefined
  /** Objects with none of these layers are left out. */
  readonly layers?: number | undefined
  /** Takes the matrices of the last render, which is faster than working out those of the next. */
  readonly asRendered?: boolean
  /** How many more vertices may be placed one by one. After that, cached boxes are used, which can be looser. */
  budget: number
}

/** troika's and drei's `Text`. */
interface Text extends Mesh {
  textRenderInfo?: { visibleBounds?: number[] } | null
  curveRadius: number
  _parsePercent(value: unknown): number
  [outline: `outline${string}`]: unknown
}

const placed = new Matrix4()
const step = new Matrix4()
const glyphs = new Box3()
const SWAP_Y_AND_Z = new Matrix4().set(1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1)

export const isText = (mesh: Mesh): boolean => mesh.geometry.attributes.aTroikaGlyphBounds !== undefined

/** Whether three draws objects of this kind. */
export function isDrawable(object: Object3D): object is Mesh {
  const kind = object as { isMesh?: true; isLine?: true; isPoints?: true; isSprite?: true }
  return (kind.isMesh ?? kind.isLine ?? kind.isPoints ?? kind.isSprite) === true
}

/** The bounds of the groups whose material is there and visible. */
export function drawnBounds({ geometry, material }: Mesh): GeometryBounds | null {
  if (!Array.isArray(material)) return material?.visible ? geometryBounds(geometry) : null
  return geometryBounds(
    geometry,
    geometry.groups.filter(({ materialIndex }) => material[materialIndex!]?.visible),
  )
}

/** False for a matrix with a scale of 0, which is how games hide an instance. */
function hasSize({ elements: e }: Matrix4): boolean {
  return Boolean(e[0] || e[1] || e[2] || e[4] || e[5] || e[6] || e[8] || e[9] || e[10])
}

/** troika keeps a text's size beside its geometry, which is one glyph's template. */
function textBounds(text: Text, bounds: GeometryBounds): GeometryBounds {
  const ink = text.textRenderInfo?.visibleBounds
  if (ink && !text.curveRadius) glyphs.setFromArray([ink[0], ink[1], 0, ink[2], ink[3], 0])
  else glyphs.copy(text.geometry.boundingBox!)
  for (const name of ['Width', 'Blur', 'OffsetX', 'OffsetY']) {
    glyphs.expandByScalar(Math.abs(text._parsePercent(text[`outline${name}`]) || 0))
  }
  return { ...bounds, box: glyphs, count: Infinity }
}

const isDisplaced = (material: Material | undefined): material is MeshStandardMaterial =>
  Boolean((material as MeshStandardMaterial | undefined)?.displacementMap)

/** An object as one part, without its instances. Null if it draws nothing. Its matrices are good until the next call. */
export function partOf(mesh: Mesh, matrixWorld: Matrix4, survey: Survey): Part | null {
  let bounds = drawnBounds(mesh)
  if (!bounds) return null
  const { material, morphTargetInfluences: influences } = mesh
  const bones = bonesOf(mesh, matrixWorld, survey.asRendered ?? false)
  if (!bones && !hasSize(matrixWorld) && !('isPoints' in mesh)) return null
  const first = Array.isArray(material) ? (material.find(isDisplaced) ?? material[0]) : material
  const uniforms = (first as ShaderMaterial | undefined)?.uniforms
  let matrix = matrixWorld
  if (survey.view && 'isSprite' in mesh) matrix = spriteMatrix(mesh as Object3D as Sprite, matrix, survey.view, placed)
  else if (uniforms?.uTroikaOrient && isText(mesh)) {
    bounds = textBounds(mesh as Text, bounds)
    matrix = placed.setFromMatrix3(uniforms.uTroikaOrient.value as Matrix3).premultiply(matrixWorld)
  } else if (uniforms?.infiniteGrid) {
    // drei's Grid lays its plane flat in its shader.
    const scale = uniforms.infiniteGrid.value ? 1 + Number(uniforms.fadeDistance?.value ?? 0) : 1
    matrix = placed.makeScale(scale, scale, scale).multiply(SWAP_Y_AND_Z).premultiply(matrixWorld)
  }
  return { mesh, bounds, matrix, influences, bones, displaced: isDisplaced(first) ? first : undefined }
}

/** Visits each instance of a part that is drawn, from `first` to before `end`. The visited object is reused. */
export function eachInstance(
  whole: Part,
  visit: (instance: Part) => void,
  first = 0,
  end = instanceCount(whole.mesh),
): void {
  const mesh = whole.mesh as InstancedMesh
  const part = { ...whole, matrix: new Matrix4() }
  const morphs = mesh.morphTexture?.image as { data: Float32Array; width: number } | undefined
  const ofRange = new Map<object, GeometryBounds | null>()
  for (let id = first; id < end; id++) {
    if (!mesh.isInstancedMesh) {
      const range = batchRange(whole.mesh as BatchedMesh, id)
      if (range && !ofRange.has(range)) ofRange.set(range, geometryBounds(mesh.geometry, [range]))
      const bounds = range && ofRange.get(range)
      if (!bounds) continue
      part.bounds = bounds
    }
    mesh.getMatrixAt(id, step)
    if (!hasSize(step)) continue
    part.matrix.multiplyMatrices(whole.matrix, step)
    if (morphs) part.influences = morphs.data.subarray(id * morphs.width + 1, (id + 1) * morphs.width)
    visit(part)
  }
}
