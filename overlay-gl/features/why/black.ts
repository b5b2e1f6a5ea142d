// Why an object may be black. The caller asks the GPU whether it is.
import type { InstancedMesh, Light, Material, Mesh, MeshStandardMaterial, Object3D, Scene, Texture } from 'three'
import { plural } from '../../../engine/base/text.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import { nameOf } from '../../../engine/devtools/on-screen.ts'
import { type Attribute, isReadable } from '../../../engine/bounds/geometry-bounds.ts'
import { hasOwnNode } from '../../../engine/bounds/node-materials.ts'
import type { Shading } from '../../backends/visibility.ts'
import { type DefectNeeds, hasOwnShader, textureMiss } from './defects.ts'
import { boxOf, isBlack, lightsOf, whyOff, whyShort } from './lights.ts'

const LIT = ['isMeshStandardMaterial', 'isMeshLambertMaterial', 'isMeshPhongMaterial', 'isMeshToonMaterial']
const MAX_NAMED_LIGHTS = 2
const ADD_LIGHT = 'Add a light or scene.environment, or use a MeshBasicMaterial'

type Surface = Material & Partial<Omit<MeshStandardMaterial, keyof Material>>

/** A basic node material has `lights` on as well, for its light map. */
export const takesLight = (material: Material): boolean =>
  LIT.some((kind) => kind in material) ||
  ((material as { lights?: boolean }).lights === true && !('isMeshBasicMaterial' in material))

/** Whether no element has three finite parts that are not all 0. */
function isAllZero(attribute: Attribute | null | undefined, count = Infinity): boolean {
  if (!isReadable(attribute)) return false
  for (let i = 0; i < Math.min(attribute.count, count); i++)
    if (Math.abs(attribute.getX(i)) + Math.abs(attribute.getY(i)) + Math.abs(attribute.getZ(i)) > 0) return false
  return true
}

function colorMiss(part: Mesh, material: Surface, { needsColors }: Shading): Miss | null {
  const { color, vertexColors } = material
  const { color: colors, instanceColorStart } = part.geometry.attributes
  const { instanceColor, count } = part as InstancedMesh
  if (needsColors && vertexColors && !colors && !instanceColorStart) {
    const text = 'its material has vertexColors on, and its geometry has no color attribute'
    return miss('vertex-colors', text, 'Set vertexColors to false, or add the attribute')
  }
  if (vertexColors && isAllZero(colors))
    return miss('vertex-colors', 'its vertex colours are all black', 'Fill its color attribute')
  if (isAllZero(instanceColor, count))
    return miss('black-color', "its instances' colours are all black", 'Set them with setColorAt()')
  if (!isBlack(color) || hasOwnNode(material, 'color')) return null
  return miss('black-color', "its material's colour is black", 'Give it a lighter color')
}

/** The lights and the environment of one scene, as one camera has them. */
export class Lighting {
  readonly #scene: Scene
  readonly #needs: DefectNeeds
  /** Each light, with why it is off. */
  readonly #lights: Map<Light, Miss | null>

  constructor(scene: Object3D, layers: number, needs: DefectNeeds) {
    this.#scene = scene as Scene
    this.#needs = needs
    this.#lights = new Map(lightsOf(scene).map((light) => [light, whyOff(light, scene, layers)]))
  }

  /** What would make a part black, the likeliest first. */
  causes(part: Mesh, material: Surface): Miss[] {
    if ('isShadowMaterial' in material || hasOwnNode(material, 'fragment')) return []
    const found = [colorMiss(part, material, this.#needs.shading(material))]
    if (takesLight(material) && !this.#glows(material)) {
      const environment = this.#environmentMiss(material)
      if (environment && !hasOwnNode(material, 'lights')) found.unshift(this.#unlit(part, environment))
      found.push(this.#normalsMiss(part, material))
      if (environment && material.metalness! >= 0.9 && !hasOwnNode(material, 'metalness')) {
        const text = `it is a metal, which shows only what it reflects, and ${environment}`
        found.push(miss('metal', text, 'Set scene.environment, or lower material.metalness'))
      }
    }
    return found.filter((each) => each !== null)
  }

  /** For a part that is black with no cause. Null if its material leaves too many to name one. */
  lastResort(part: Mesh, material: Surface): Miss | null {
    if (hasOwnShader(material)) return null
    const fromOneSide = takesLight(material) && !this.#glows(material) && this.#environmentMiss(material)
    if (!fromOneSide || material.map || material.aoMap || material.vertexColors) return null
    return miss(
      'unlit',
      `too little light falls on the side that is in view: the lights are behind it or too weak${part.receiveShadow ? ', or it is in shadow' : ''}`,
      'Move or brighten a light, or add an AmbientLight',
    )
  }

  #glows(material: Surface): boolean {
    const { emissive, emissiveIntensity = 1, lightMap, lightMapIntensity } = material
    if (hasOwnNode(material, 'emissive')) return true
    return (
      (emissive !== undefined && !isBlack(emissive) && emissiveIntensity > 0) || Boolean(lightMap && lightMapIntensity)
    )
  }

  /** Why no environment lights a material, or '' if one does. */
  #environmentMiss(material: Surface): string {
    const { envMap, envMapIntensity } = material
    const { environment, environmentIntensity } = this.#scene
    const map: Texture | null = envMap ?? environment
    if (hasOwnNode(material, 'env') || Reflect.get(this.#scene, 'environmentNode')) return ''
    if (!map) return 'there is no environment'
    if (textureMiss(map, '', this.#needs)) return 'its environment has not loaded'
    if (!this.#needs.shading(material).litByEnvironment) return 'the environment does not light its material'
    return (envMap ? envMapIntensity : (environmentIntensity ?? envMapIntensity)) === 0
      ? "its environment's intensity is 0"
      : ''
  }

  #unlit(part: Mesh, environment: string): Miss | null {
    if (this.#lights.size === 0) return miss('unlit', `its scene has no light, and ${environment}`, ADD_LIGHT)
    const box = boxOf(part)
    const failures: [Light, Miss][] = []
    for (const [light, off] of this.#lights) {
      const why = off ?? whyShort(light, box)
      if (!why) return null
      failures.push([light, why])
    }
    const named = failures.slice(0, MAX_NAMED_LIGHTS).map(([light, { text }]) => `${nameOf(light)} (${text})`)
    const more = failures.length - named.length
    if (more > 0) named.push(plural(more, 'more light'))
    const fix = `Add a light, or mend the first of those. ${failures[0][1].fix}`
    return miss('unlit', `no light reaches it: not ${named.join(', nor ')}`, fix)
  }

  #normalsMiss({ geometry }: Mesh, material: Surface): Miss | null {
    const { normal } = geometry.attributes
    if ((normal && !isAllZero(normal)) || this.#needs.shading(material).derivesNormals) return null
    if (hasOwnNode(material, 'normal')) return null
    const text = normal ? 'its normals are all 0 or not finite' : 'its geometry has no normals'
    return miss('no-normals', text, 'Call geometry.computeVertexNormals()')
  }
}
