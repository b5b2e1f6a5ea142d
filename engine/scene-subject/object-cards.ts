import { type Color, type Light, type Material, MathUtils, type Mesh, type Object3D } from 'three'
import { givenName } from '../base/text.ts'
import type { Vec3 } from '../draw/placement.ts'
import { ownVisible, setOwnVisible } from '../devtools/hidden-objects.ts'
import type { Card, Field, LinearColor, PropRange } from '../devtools/subject.ts'
import { type Binding, cellOf } from './edit-ledger.ts'
import { bindTransform, poseOf, type TransformPart } from './object-transform.ts'

const FRACTION = { min: 0, max: 1, step: 0.01 }
const POSITIVE = { min: 0, step: 0.1 }
/** The fields of a material or a light that are offered, where it has them. */
const RANGES: Record<string, PropRange> = {
  color: {},
  emissive: {},
  emissiveIntensity: POSITIVE,
  roughness: FRACTION,
  metalness: FRACTION,
  opacity: FRACTION,
  transparent: {},
  wireframe: {},
  intensity: POSITIVE,
  distance: POSITIVE,
  penumbra: FRACTION,
}

const vector = (name: string, { x, y, z }: Vec3, step: number): Field => ({
  name,
  type: 'vector',
  value: { x, y, z },
  step,
})

/** 0xRRGGBB would show a colour that is brighter than white as another one. */
function colorValue(color: Color): number | LinearColor {
  const { r, g, b } = color
  return [r, g, b].every((channel) => channel >= 0 && channel <= 1) ? color.getHex() : { r, g, b }
}

function fieldsIn(source: Material | Light): Field[] {
  return Object.entries(RANGES).flatMap(([name, range]): Field[] => {
    const value: unknown = source[name as keyof typeof source]
    if ((value as Color | undefined)?.isColor)
      return [{ name, type: 'color', value: colorValue(value as Color), min: 0, max: 0xffffff }]
    return typeof value === 'number' || typeof value === 'boolean'
      ? [{ name, value, type: typeof value as 'number', ...range }]
      : []
  })
}

/** An object's light and materials, by the key of their card. */
function partsOf(object: Object3D): Map<string, Material | Light> {
  const materials = [(object as Mesh).material ?? []].flat()
  const parts = new Map<string, Material | Light>(materials.map((material, i) => [`material${i || ''}`, material]))
  return 'isLight' in object ? parts.set('light', object as Light) : parts
}

export function objectCards(id: string, object: Object3D): Card[] {
  const { position, rotation, scale } = poseOf(object)
  const fields = [
    vector('position', position, 0.1),
    vector('rotation', rotation, MathUtils.DEG2RAD),
    vector('scale', scale, 0.05),
  ]
  return [
    {
      id: `${id}/transform`,
      name: 'Transform',
      kind: 'object',
      fields: [...fields, { name: 'visible', type: 'boolean', value: object.visible }],
    },
    ...[...partsOf(object)].map(([key, part]): Card => ({
      id: `${id}/${key}`,
      name: (key !== 'light' && givenName(part)) || part.type,
      kind: 'object',
      fields: fieldsIn(part),
    })),
  ]
}

function bindVisible(object: Object3D): Binding {
  const cell = {
    holder: object,
    key: 'visible',
    read: () => ownVisible(object),
    write: (visible: boolean) => setOwnVisible(object, visible),
  }
  return { ...cell, cells: () => [cell] }
}

function bindColor(color: Color): Binding {
  return {
    holder: color,
    key: '',
    cells: () => ['r', 'g', 'b'].map((channel) => cellOf(color, channel)),
    write(value: number | LinearColor) {
      if (typeof value === 'number') color.setHex(value)
      else Object.assign(color, value)
    },
  }
}

function bindPart(part: Material | Light, field: string): Binding {
  const plain = cellOf(part, field)
  const held = plain.read() as Color
  if (held.isColor) return bindColor(held)
  const write = (value: unknown): void => {
    plain.write(value)
    // three compiles another shader for a transparent material.
    if (field === 'transparent') (part as Material).needsUpdate = true
  }
  const cell = { ...plain, write }
  return { ...cell, cells: () => [cell] }
}

export function bindObject(object: Object3D, key: string, field: string): Binding {
  if (key !== 'transform') return bindPart(partsOf(object).get(key)!, field)
  return field === 'visible' ? bindVisible(object) : bindTransform(object, field as TransformPart)
}
