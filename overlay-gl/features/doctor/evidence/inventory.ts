import type { Material, Mesh, Object3D, ShaderMaterial, Texture } from 'three'
import { isGizmo } from '../../../../engine/devtools/stage.ts'
import type { GpuImage, GpuMemory } from '../../../backends/backend.ts'
import type { Workload } from '../../../backends/workload.ts'
import type { DrawnView } from './frame-draws.ts'
import { append, type Slices } from './slices.ts'

/** One texture on the GPU, and the three.js textures and materials that lead to it. */
export interface HeldImage extends GpuImage {
  readonly texture: Texture
  readonly uses: { readonly material: Material; readonly slot: string; readonly texture: Texture }[]
}

/** What the scenes of a frame hold, drawn or not. */
export interface Inventory {
  /** Each object that has a geometry, with its scene. */
  readonly sceneOf: Map<Mesh, Object3D>
  readonly scenes: Object3D[]
  /** The view of each of an object's draw calls. */
  readonly drawsOf: Map<Mesh, DrawnView[]>
  readonly usersOf: Map<Material, Mesh[]>
  /** The plain 2D images of materials, by their id. */
  readonly images: Map<object, HeldImage>
}

const NOT_PLAIN =
  /^is(RenderTarget|Framebuffer|Depth|Video|Cube|DataArray|Data3D|Compressed(Array|Cube)|External|Storage\w*)Texture$/

export const materialsOf = ({ material }: Mesh): Material[] =>
  (Array.isArray(material) ? material : [material]).filter((one) => one?.isMaterial)

function isPlain(texture: Texture): boolean {
  return !Object.entries(texture).some(([key, value]) => value === true && NOT_PLAIN.test(key))
}

function eachTexture(material: Material, workload: Workload, visit: (texture: Texture, slot: string) => void): void {
  const values = material as unknown as Record<string, Texture | null>
  for (const slot in values) if (values[slot]?.isTexture) visit(values[slot], slot)
  for (const uniform of Object.values((material as ShaderMaterial).uniforms ?? {}))
    if (uniform?.value?.isTexture) visit(uniform.value, 'uniform')
  for (const texture of workload.texturesOf?.(material) ?? []) visit(texture, 'uniform')
}

async function scenesOf(objects: Iterable<Object3D>, slices: Slices): Promise<Object3D[]> {
  const scenes: Object3D[] = []
  const passed = new Set<Object3D>()
  await slices.each(objects, (object) => {
    if (!object.parent) scenes.push(object)
    for (let up = object.parent; up && !passed.has(up); up = up.parent) {
      passed.add(up)
      if (!up.parent) scenes.push(up)
    }
  })
  return scenes
}

export async function takeInventory(
  views: readonly DrawnView[],
  mainScene: Object3D | undefined,
  memory: GpuMemory,
  workload: Workload,
  slices: Slices,
): Promise<Inventory> {
  const drawsOf = new Map<Mesh, DrawnView[]>()
  for (const view of views) await slices.each(view.objects, (object) => append(drawsOf, object, view))
  const scenes = [...new Set(await scenesOf([...(mainScene ? [mainScene] : []), ...drawsOf.keys()], slices))]

  const sceneOf = new Map<Mesh, Object3D>()
  const usersOf = new Map<Material, Mesh[]>()
  for (const scene of scenes) {
    const queue = [scene]
    await slices.each(queue, (object) => {
      if (object.userData && isGizmo(object)) return
      for (const child of object.children) queue.push(child)
      const mesh = object as Mesh
      if (!mesh.geometry?.isBufferGeometry) return
      sceneOf.set(mesh, scene)
      for (const material of materialsOf(mesh)) append(usersOf, material, mesh)
    })
  }

  const images = new Map<object, HeldImage>()
  const known = new Map<Texture, GpuImage | null>()
  await slices.each(usersOf.keys(), (material) =>
    eachTexture(material, workload, (texture, slot) => {
      if (!known.has(texture)) known.set(texture, isPlain(texture) ? memory.imageOf(texture) : null)
      const image = known.get(texture)
      if (!image || !(image.bytes > 0)) return
      if (!images.has(image.id)) images.set(image.id, { ...image, texture, uses: [] })
      images.get(image.id)!.uses.push({ material, slot, texture })
    }),
  )
  return { sceneOf, scenes, drawsOf, usersOf, images }
}
