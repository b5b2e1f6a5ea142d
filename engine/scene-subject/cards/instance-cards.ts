import {
  type BatchedMesh,
  type BufferAttribute,
  Color,
  Euler,
  type InstancedMesh,
  MathUtils,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three'
import type { LinearColor } from '../../devtools/subject.ts'
import type { Vec3 } from '../../draw/placement.ts'
import { type Binding, type Cell, cellOf } from './edit-ledger.ts'
import type { TransformPart } from './object-transform.ts'
import { colorValue, DETAIL, fact, notifying, type Part, type Prop, propsOf, writeColor } from './part.ts'

export const TRANSFORM_STEPS = { position: 0.1, rotation: MathUtils.DEG2RAD, scale: 0.05 }

/** The number in a card's key such as `instance7`, or NaN. */
export const instanceIn = (key: string): number => Number(/^instance(0|[1-9]\d*)$/i.exec(key)?.[1])

/** Where an InstancedMesh or a BatchedMesh keeps one value of every instance. */
interface Column {
  readonly array: Float32Array
  readonly stride: number
  readonly upload: () => void
}

interface DataTexture {
  readonly image: { readonly data: Float32Array }
  needsUpdate: boolean
}

/** three has no public way to read a batch's storage, and its setters would not put back the exact numbers. */
type Batch = BatchedMesh & { _matricesTexture?: DataTexture; _colorsTexture?: DataTexture | null }

function attributeColumn(attribute: BufferAttribute): Column {
  const upload = (): void => {
    // three uploads only the ranges that the game has named, if there are any.
    if (attribute.updateRanges.length > 0) attribute.addUpdateRange(0, attribute.array.length)
    attribute.needsUpdate = true
  }
  return { array: attribute.array as Float32Array, stride: attribute.itemSize, upload }
}

function textureColumn(texture: DataTexture, stride: number): Column {
  const upload = (): void => {
    texture.needsUpdate = true
  }
  return { array: texture.image.data, stride, upload }
}

function columnsOf(mesh: InstancedMesh | Batch): { matrices: Column | undefined; colors: Column | null | undefined } {
  if ('isInstancedMesh' in mesh)
    return {
      matrices: attributeColumn(mesh.instanceMatrix),
      colors: mesh.instanceColor && attributeColumn(mesh.instanceColor),
    }
  const { _matricesTexture: matrices, _colorsTexture: colors } = mesh
  return { matrices: matrices && textureColumn(matrices, 16), colors: colors && textureColumn(colors, 4) }
}

const cellsIn = ({ array, upload }: Column, from: number, count: number): Cell[] =>
  Array.from({ length: count }, (_, i) => notifying(cellOf(array, String(from + i)), upload))

const boundsCells = (mesh: InstancedMesh | Batch): Cell[] => [
  cellOf(mesh, 'boundingSphere'),
  cellOf(mesh, 'boundingBox'),
]

/** three keeps the bounds of all instances, and would cull by the old ones. They only grow, since a game may have set its own. */
function growBounds(mesh: InstancedMesh | Batch): void {
  const { boundingSphere: sphere, boundingBox: box } = mesh
  if (sphere) {
    mesh.boundingSphere = sphere.clone()
    mesh.computeBoundingSphere()
    mesh.boundingSphere.union(sphere)
  }
  if (box) {
    mesh.boundingBox = box.clone()
    mesh.computeBoundingBox()
    mesh.boundingBox.union(box)
  }
}

function poseAt(
  { array }: Column,
  index: number,
): { matrix: Matrix4; position: Vector3; rotation: Euler; scale: Vector3 } {
  const matrix = new Matrix4().fromArray(array, 16 * index)
  const position = new Vector3().setFromMatrixPosition(matrix)
  const scale = new Vector3().setFromMatrixScale(matrix)
  const turn = new Quaternion()
  // A game hides an instance with a scale of 0, which leaves no rotation to read.
  if (matrix.determinant() !== 0) matrix.decompose(position, turn, scale)
  return { matrix, position, rotation: new Euler().setFromQuaternion(turn), scale }
}

function transformProp(mesh: InstancedMesh | Batch, column: Column, index: number, part: TransformPart): Prop {
  const { x, y, z } = poseAt(column, index)[part]
  const binding: Binding = {
    holder: column.array,
    key: `${index}.${part}`,
    cells: () => [...cellsIn(column, 16 * index, 16), ...boundsCells(mesh)],
    write(value: Vec3) {
      const pose = poseAt(column, index)
      pose[part].set(value.x, value.y, value.z)
      if (part === 'position') pose.matrix.setPosition(pose.position)
      else pose.matrix.compose(pose.position, new Quaternion().setFromEuler(pose.rotation), pose.scale)
      pose.matrix.toArray(column.array, 16 * index)
      column.upload()
      growBounds(mesh)
    },
  }
  const prop = `instance${index}-${part}`
  return {
    field: { name: part, type: 'vector', value: { x, y, z }, step: TRANSFORM_STEPS[part], prop },
    bind: () => binding,
  }
}

function colorProp(column: Column, index: number): Prop {
  const from = column.stride * index
  const color = new Color().fromArray(column.array, from)
  const binding: Binding = {
    holder: column.array,
    key: `${index}.color`,
    cells: () => cellsIn(column, from, 3),
    write(value: number | LinearColor) {
      writeColor(color, value)
      color.toArray(column.array, from)
      column.upload()
    },
  }
  const range = { min: 0, max: 0xffffff, prop: `instance${index}-color` }
  return { field: { name: 'color', type: 'color', value: colorValue(color), ...range }, bind: () => binding }
}

function countProps(mesh: InstancedMesh | Batch, capacity: number): Prop[] {
  if (!('isInstancedMesh' in mesh)) return mesh.instanceCount === undefined ? [] : [fact('count', mesh.instanceCount)]
  return propsOf(mesh, { count: { min: 0, max: capacity, step: 1, whole: true } }).map(({ field, bind }) => ({
    field,
    bind() {
      const binding = bind!()
      return {
        ...binding,
        cells: (value) => [...binding.cells(value), ...boundsCells(mesh)],
        write(value) {
          binding.write(value)
          growBounds(mesh)
        },
      }
    },
  }))
}

/** The card of all instances, and one for each of `shown` and `edited`. */
export function instanceParts(mesh: InstancedMesh | Batch, shown: number, edited: readonly number[]): Part[] {
  const { matrices, colors } = columnsOf(mesh)
  if (!matrices?.array) return []
  const capacity = ('maxInstanceCount' in mesh && mesh.maxInstanceCount) || matrices.array.length / 16
  const numbers = [...new Set([shown, ...edited])].filter((index) => index < capacity)
  const all = [...countProps(mesh, capacity), fact('capacity', capacity)]
  return [
    { key: 'instances', name: 'Instances', secondary: true, ownState: true, props: all },
    ...numbers.map((index) => ({
      ...DETAIL,
      key: `instance${index}`,
      name: `Instance ${index}`,
      folded: index !== shown,
      ownState: true,
      props: [
        ...(['position', 'rotation', 'scale'] as const).map((part) => transformProp(mesh, matrices, index, part)),
        ...(colors?.array ? [colorProp(colors, index)] : []),
      ],
    })),
  ]
}
