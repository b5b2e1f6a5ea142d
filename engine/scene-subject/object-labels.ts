// Labels for objects that have no name, such as `Mesh (Box, red)`. A search reads one for each object, so they are kept.
import {
  type BufferGeometry,
  Color,
  type Light,
  type Material,
  type Mesh,
  type Object3D,
  SRGBColorSpace,
  type Texture,
} from 'three'
import { clip, givenName, plural } from '../base/text.ts'

type Painted = Material & { readonly color?: Color; readonly map?: Texture | null } & Partial<
    Record<'colorNode' | 'fragmentNode', unknown>
  >

const MAX_WORD = 20
/** Each hue's word, and the degree at which it ends. */
const HUES = [
  ['red', 15],
  ['orange', 42],
  ['yellow', 70],
  ['green', 165],
  ['cyan', 195],
  ['blue', 255],
  ['purple', 290],
  ['pink', 345],
] as const

const scratch = /* @__PURE__ */ new Color()
const hsl = { h: 0, s: 0, l: 0 }
const colorWords = /* @__PURE__ */ new WeakMap<Color, { r: number; g: number; b: number; word: string }>()
const shapeWords = /* @__PURE__ */ new Map<string, string>()

function nearestWord({ r, g, b }: Color): string {
  // A colour that is brighter than white keeps its hue.
  const brightest = Math.max(1, r, g, b)
  const { h, s, l } = scratch.setRGB(r / brightest, g / brightest, b / brightest).getHSL(hsl, SRGBColorSpace)
  if (Number.isNaN(l)) return 'NaN'
  if (l < 0.08) return 'black'
  const chroma = s * (1 - Math.abs(2 * l - 1))
  if (chroma < 0.1) return l > 0.85 ? 'white' : 'grey'
  const word = HUES.find(([, end]) => 360 * h < end)?.[0] ?? 'red'
  return word === 'orange' && l < 0.42 ? 'brown' : word
}

function colorWord(color: Color): string {
  const { r, g, b } = color
  const kept = colorWords.get(color)
  if (kept?.r === r && kept.g === g && kept.b === b) return kept.word
  const word = nearestWord(color)
  colorWords.set(color, { r, g, b, word })
  return word
}

function shapeWord(geometry: BufferGeometry): string {
  const { type } = geometry
  if (!shapeWords.has(type)) shapeWords.set(type, String(type).replace(/(Instanced)?(Buffer)?Geometry$/, ''))
  const word = clip(givenName(geometry), MAX_WORD) || shapeWords.get(type)
  return word || plural(geometry.attributes.position?.count ?? 0, 'vertex', 'vertices')
}

function lookWord(material: Painted): string {
  const name = givenName(material) || givenName(material.map)
  if (name) return clip(name, MAX_WORD)
  if (material.colorNode || material.fragmentNode) return 'nodes'
  if (material.map) return 'textured'
  if (material.vertexColors) return 'vertex colours'
  if ('isShaderMaterial' in material) return 'shader'
  return material.color?.isColor ? colorWord(material.color) : ''
}

/** The object's type, and what tells it from others of that type. Undefined where there is nothing to add. */
export function objectLabel(object: Object3D): string | undefined {
  const { type, geometry, material } = object as Mesh
  if ('isLight' in object) {
    const word = colorWord((object as Light).color)
    return word === 'white' ? undefined : `${type} (${word})`
  }
  if (!geometry?.isBufferGeometry || !material) return undefined
  const look = Array.isArray(material) ? plural(material.length, 'material') : lookWord(material)
  if ('isSprite' in object) return look ? `${type} (${look})` : undefined
  const copies = 'isInstancedMesh' in object ? ', instanced' : ''
  return `${type} (${shapeWord(geometry)}${look && `, ${look}`}${copies})`
}
