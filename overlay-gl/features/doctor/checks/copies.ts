// Materials and textures of which the game holds several equal ones.
import type { Material, Texture } from 'three'
import { bytesText, countText, givenName, plural } from '../../../../engine/base/text.ts'
import { fileOf } from '../../../../engine/log/log-format.ts'
import type { HeldImage } from '../evidence/inventory.ts'
import type { Likeness } from '../evidence/likeness.ts'
import { type Exam, inOrder, MIN_BYTES, nameList, type Problem, sum } from './problem.ts'

const MIN_SPARE_MATERIALS = 20
/** One read of a texture takes about this many texels, so that none holds up the game for long. */
const TEXELS_A_READ = 2 ** 19
const SAMPLER =
  'wrapS wrapT magFilter minFilter anisotropy format internalFormat type colorSpace flipY premultiplyAlpha'.split(' ')

export function imageName({ texture, width, height }: HeldImage): string {
  const url = (texture.image as { src?: string } | null)?.src ?? ''
  return givenName(texture) || (/^(https?|file):/.test(url) ? fileOf(url) : `${width}×${height}`)
}

export const usersOfImages = (images: readonly HeldImage[], { usersOf }: Exam) =>
  inOrder(
    [...new Set(images.flatMap(({ uses }) => uses.map(({ material }) => material)))].flatMap((one) =>
      usersOf.get(one)!,
    ),
  )

const spareBytes = (group: readonly HeldImage[]): number => (group.length - 1) * group[0].bytes

/** Groups of images with the same texels and sampler. It reads band after band, and drops each that has no twin left. */
export async function findSameImages({ images, slices, workload, notChecked }: Exam): Promise<HeldImage[][]> {
  const severalOf = async (some: Iterable<HeldImage>, keyOf: (image: HeldImage) => unknown): Promise<HeldImage[][]> =>
    (await slices.group(some, keyOf)).filter(({ length }) => length > 1)
  const candidates = await severalOf(images.values(), ({ texture, width, height, bytes }) =>
    [width, height, bytes, ...SAMPLER.map((key) => texture[key as keyof Texture] as number)].join(),
  )
  if (sum(candidates, spareBytes) < MIN_BYTES) return []

  const same: HeldImage[][] = []
  let unread = 0
  for (const candidate of candidates) {
    const { width, height } = candidate[0]
    const band = Math.ceil(TEXELS_A_READ / width)
    let groups = [candidate]
    for (let row = 0; row < height; row += band) {
      const digestOf = ({ texture }: HeldImage): string | null => {
        const digest = workload.digest(texture, width, row, Math.min(band, height - row))
        if (digest === null) unread++
        return digest
      }
      const split: HeldImage[][] = []
      for (const group of groups) split.push(...(await severalOf(group, digestOf)))
      groups = split
    }
    same.push(...groups)
  }
  if (unread > 0)
    notChecked.push({ codes: ['same-texture'], reason: `${plural(unread, 'texture')} could not be read.` })
  return same
}

export function checkSameTextures(groups: HeldImage[][], exam: Exam): Problem[] {
  const bytes = sum(groups, spareBytes)
  if (bytes < MIN_BYTES) return []
  const images = groups.toSorted((a, b) => spareBytes(b) - spareBytes(a)).flat()
  const title = `${countText(images.length)} textures (${nameList(images.map(imageName))})`
  const fix = `Load each image once and share it, to save ${bytesText(bytes)}. A clone() shares its image.`
  const text = `${title} hold only ${plural(groups.length, 'distinct image')}. ${fix}`
  return [{ code: 'same-texture', title, text, objects: usersOfImages(images, exam), saves: { bytes } }]
}

export async function checkSameMaterials(exam: Exam, likeness: Likeness): Promise<Problem[]> {
  const { views, usersOf, slices } = exam
  const drawn = new Set<Material>()
  let materialSwitches = 0
  for (const view of views) {
    const materials = new Set<Material>()
    const looks = new Set<number>()
    await slices.each(view.materials, (material) => {
      if (!usersOf.has(material)) return
      drawn.add(material)
      // Transparent objects are drawn by depth, so sharing their materials need not save a switch.
      if (material.transparent) return
      materials.add(material)
      looks.add(likeness.material(material).exact)
    })
    materialSwitches += materials.size - looks.size
  }
  const groups = (await slices.group(drawn, (one) => likeness.material(one).exact)).filter(({ length }) => length > 1)
  const materials = groups.flat()
  if (materials.length - groups.length < MIN_SPARE_MATERIALS) return []
  groups.sort((a, b) => b.length - a.length)
  const users = groups.map((group) => inOrder(group.flatMap((material) => usersOf.get(material)!)))
  const objects = [...new Set(users.flat())]
  const title = `${countText(materials.length)} materials (on ${exam.namesOf(objects)})`
  const gain =
    materialSwitches > 0 ? `, to save ${plural(materialSwitches, 'material switch', 'material switches')}` : ''
  const fix = `Unless the game changes them one by one, share one of each${gain}.`
  const text = `${title} are copies of only ${countText(groups.length)}. ${fix}`
  return [{ code: 'same-material', title, text, objects, saves: { materialSwitches } }]
}
