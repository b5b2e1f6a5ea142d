import { type Color, type Light, type Material, MathUtils, type Mesh, type Object3D } from 'three'
import type { Vec3 } from '../draw/placement.ts'
import type { Card, Field, PropRange } from '../devtools/subject.ts'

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

function fieldsIn(source: Material | Light): Field[] {
  return Object.entries(RANGES).flatMap(([name, range]): Field[] => {
    const value: unknown = source[name as keyof typeof source]
    if ((value as Color | undefined)?.isColor)
      return [{ name, type: 'color', value: (value as Color).getHex(), min: 0, max: 0xffffff }]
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
  const { position, rotation, scale, visible } = object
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
      fields: [...fields, { name: 'visible', type: 'boolean', value: visible }],
    },
    ...[...partsOf(object)].map(([key, part]): Card => ({
      id: `${id}/${key}`,
      name: (key !== 'light' && part.name) || part.type,
      kind: 'object',
      fields: fieldsIn(part),
    })),
  ]
}

export function writeObject(object: Object3D, key: string, field: string, value: unknown): void {
  const target = (key === 'transform' ? object : partsOf(object).get(key)) as unknown as Record<string, unknown>
  const current = target[field] as Partial<Color> & Record<'x' | 'y' | 'z', number>
  if (current.isColor) current.setHex!(value as number)
  else if (typeof current === 'object') Object.assign(current, value)
  else target[field] = value
  if (field === 'transparent') target.needsUpdate = true
  if (key === 'transform' && field !== 'visible' && !object.matrixAutoUpdate) object.updateMatrix()
}
