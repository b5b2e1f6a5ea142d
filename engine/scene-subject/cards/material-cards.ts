import {
  AdditiveBlending,
  AlwaysDepth,
  BackSide,
  CustomBlending,
  DoubleSide,
  EqualDepth,
  FrontSide,
  GreaterDepth,
  GreaterEqualDepth,
  LessDepth,
  LessEqualDepth,
  type Material,
  MultiplyBlending,
  NeverDepth,
  NoBlending,
  NormalBlending,
  NotEqualDepth,
  type ShaderMaterial,
  SubtractiveBlending,
  type Texture,
} from 'three'
import { nodeSlotsOf } from '../../base/node-slots.ts'
import { givenName } from '../../base/text.ts'
import { fact, FRACTION, ownValue, type Part, POSITIVE, type Prop, propOf, type PropOptions, propsOf } from './part.ts'
import { texturePart } from './texture-card.ts'
import { uniformsOf } from './uniforms.ts'

const SIDES = { FrontSide, BackSide, DoubleSide }
const BLENDINGS = {
  NoBlending,
  NormalBlending,
  AdditiveBlending,
  SubtractiveBlending,
  MultiplyBlending,
  CustomBlending,
}
const DEPTH_TESTS = {
  NeverDepth,
  AlwaysDepth,
  LessDepth,
  LessEqualDepth,
  EqualDepth,
  GreaterEqualDepth,
  GreaterDepth,
  NotEqualDepth,
}

const SURFACE = {
  specular: {},
  shininess: POSITIVE,
  envMapIntensity: POSITIVE,
  normalScale: {},
  bumpScale: {},
  displacementScale: {},
  aoMapIntensity: POSITIVE,
  clearcoat: FRACTION,
  clearcoatRoughness: FRACTION,
  sheen: FRACTION,
  iridescence: FRACTION,
  transmission: FRACTION,
  thickness: POSITIVE,
  ior: POSITIVE,
  size: POSITIVE,
}

/** drei's and three's own shader materials have accessors for their uniforms. Both cards must then edit the one value. */
function materialProps(material: Material, table: Readonly<Record<string, PropOptions>>, group?: string): Prop[] {
  const { uniforms } = material as Partial<ShaderMaterial>
  return Object.entries(table).flatMap(([name, options]) => {
    const uniform = ownValue(material, name) === undefined ? uniforms?.[name] : undefined
    if (uniform && name in material && Reflect.get(material, name) === uniform.value)
      return propOf(uniform, 'value', { ...options, name, group }) ?? []
    return propsOf(material, { [name]: options }, { group })
  })
}

export function materialPart(material: Material, index: number): Part {
  // These choose the shader, so three must look for it again.
  const shader: PropOptions = {
    changed() {
      material.needsUpdate = true
    },
  }
  const main = {
    color: {},
    emissive: {},
    emissiveIntensity: POSITIVE,
    roughness: FRACTION,
    metalness: FRACTION,
    opacity: FRACTION,
    transparent: shader,
    wireframe: {},
  }
  const drawing = {
    side: { ...shader, constants: SIDES },
    blending: { ...shader, constants: BLENDINGS },
    depthTest: {},
    depthWrite: {},
    depthFunc: { constants: DEPTH_TESTS },
    colorWrite: {},
    alphaTest: FRACTION,
    polygonOffset: {},
    polygonOffsetFactor: {},
    polygonOffsetUnits: {},
    flatShading: shader,
    vertexColors: shader,
    toneMapped: shader,
    visible: {},
  }
  // A node takes the place of the property that it is named after.
  const slots = nodeSlotsOf(material).filter((key) => key.endsWith('Node'))
  return {
    key: `material${index || ''}`,
    name: givenName(material) || material.type,
    props: [
      ...(slots.length > 0 ? [fact('nodes', slots.join(', '))] : []),
      ...materialProps(material, main),
      ...materialProps(material, drawing, 'side, depth, blending'),
      ...('isShaderMaterial' in material ? [] : propsOf(material, SURFACE, { group: 'surface' })),
    ],
  }
}

/** A card for each texture among a material's or a scene's properties. */
export function textureParts(holder: object, prefix = ''): Part[] {
  return Object.keys(holder).flatMap((key) => {
    const value = ownValue(holder, key) as Texture | null | undefined
    return value?.isTexture ? texturePart(prefix + key, key, value) : []
  })
}

/** No JSX prop leads to a node inside a graph. */
const withoutProps = (part: Part): Part => ({
  ...part,
  noProps: true,
  props: part.props.map(({ field, bind }) => ({ field: { ...field, prop: `${part.key}.${field.name}` }, bind })),
})

/** A material's uniforms and textures. */
export function materialDetails(material: Material, index: number): Part[] {
  const { props, textures, description } = uniformsOf(material)
  const key = `uniforms${index || ''}`
  const uniforms: Part = { key, name: `Uniforms ${index || ''}`.trim(), secondary: true, description, props }
  const pierced = (name: string): string => `uniforms-${name.replace(/\.|$/, '-value$&').replaceAll('.', '-')}`
  const parts = [
    ...(props.length > 0 ? [{ ...uniforms, folded: props.length > 12 }] : []),
    ...[...textures].map(([name, texture]) => texturePart(`${key}.${name}`, pierced(name), texture)),
  ]
  const ofNodes = 'isNodeMaterial' in material || nodeSlotsOf(material).length > 0
  return [
    ...(ofNodes ? parts.map(withoutProps) : parts),
    ...textureParts(material, index > 0 ? `material${index}.` : ''),
  ]
}
