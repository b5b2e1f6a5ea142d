import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh } from 'three'
import { countText, givenName } from '../../base/text.ts'
import { DETAIL, fact, FRACTION, type Part, propOf, propsOf } from './part.ts'

const MAX_MORPHS = 256

/** Such as `24 × 3 float32`. A game may free an array once it is uploaded. */
function attributeText(attribute: BufferAttribute | InterleavedBufferAttribute): string {
  const { count, itemSize, array, normalized } = attribute
  const type = array?.constructor.name.replace('Array', '').toLowerCase()
  const traits = [type, normalized && 'normalized', 'meshPerAttribute' in attribute && 'per instance']
  return `${countText(count)} × ${itemSize} ${traits.filter(Boolean).join(', ')}`.trim()
}

export function geometryPart(geometry: BufferGeometry, isMesh: boolean): Part {
  const { attributes, index, groups, boundingSphere, drawRange } = geometry
  const vertices = attributes.position?.count ?? 0
  const range = { min: 0, step: 1, whole: true, group: 'drawRange' }
  return {
    ...DETAIL,
    key: 'geometry',
    name: givenName(geometry) ? `Geometry: ${givenName(geometry)}` : 'Geometry',
    ownState: true,
    props: [
      fact('type', geometry.type),
      fact('vertices', vertices),
      ...(isMesh ? [fact('triangles', Math.floor((index?.count ?? vertices) / 3))] : []),
      ...(groups.length > 0 ? [fact('groups', groups.length)] : []),
      fact('radius', boundingSphere?.radius ?? 'not computed'),
      fact('index', index ? attributeText(index) : 'none'),
      ...Object.entries(attributes).map(([name, attribute]) =>
        fact(`attributes.${name}`, attributeText(attribute), 'attributes'),
      ),
      ...propsOf(drawRange, {
        start: { ...range, name: 'drawRange.start', prop: 'drawRange-start' },
        count: { ...range, name: 'drawRange.count', prop: 'drawRange-count' },
      }),
    ],
  }
}

export function morphParts({ morphTargetInfluences: weights, morphTargetDictionary }: Mesh): Part[] {
  if (!weights?.length) return []
  const names = new Map(Object.entries(morphTargetDictionary ?? {}).map(([name, index]) => [index, name]))
  const props = Array.from(weights.slice(0, MAX_MORPHS)).flatMap((weight, index) => {
    // A slider could not show a weight outside its range.
    const range = weight >= 0 && weight <= 1 ? FRACTION : {}
    const name = names.get(index) ?? String(index)
    return propOf(weights, String(index), { ...range, name, prop: `morphTargetInfluences-${index}` }) ?? []
  })
  return [{ ...DETAIL, key: 'morphs', name: 'Morph weights', props }]
}
