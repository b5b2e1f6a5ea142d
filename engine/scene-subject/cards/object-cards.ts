import type { Camera, InstancedMesh, Light, Mesh, Object3D, PerspectiveCamera } from 'three'
import { maskOf } from '../../devtools/field-values.ts'
import { ownVisible, setOwnVisible } from '../../devtools/hidden-objects.ts'
import { animationParts } from './animation-card.ts'
import { cameraPart } from './camera-card.ts'
import { bindCell, cellOf } from './edit-ledger.ts'
import { instanceParts, TRANSFORM_STEPS } from './instance-cards.ts'
import { materialDetails, materialPart, textureParts } from './material-cards.ts'
import { geometryPart, morphParts } from './mesh-cards.ts'
import { NestedValues } from './nested-values.ts'
import { bindTransform, poseOf } from './object-transform.ts'
import { DETAIL, FRACTION, type Part, POSITIVE, type Prop, propsOf } from './part.ts'

/** What decides an object's cards, beside the object. */
export interface Context {
  /** The instance that has a card. NaN for none. */
  readonly instance: number
  readonly editedInstances: readonly number[]
  /** A camera that has no row, whose card this object shows. */
  readonly camera: Camera | undefined
}

const LIGHT = {
  color: {},
  intensity: POSITIVE,
  distance: POSITIVE,
  penumbra: FRACTION,
  angle: { min: 0, max: Math.PI / 2, step: 0.01 },
  decay: POSITIVE,
  groundColor: {},
}
const SHADOW = {
  bias: { name: 'shadow.bias', prop: 'shadow-bias', step: 0.0001 },
  normalBias: { name: 'shadow.normalBias', prop: 'shadow-normalBias', step: 0.001 },
  radius: { name: 'shadow.radius', prop: 'shadow-radius', ...POSITIVE },
}
const RENDERING = { castShadow: {}, receiveShadow: {}, frustumCulled: {}, renderOrder: { step: 1 } }
const LAYERS = /* @__PURE__ */ Array.from({ length: 32 }, (_, layer) => layer)

function transformPart(object: Object3D): Part {
  const pose = poseOf(object)
  const vectors = (['position', 'rotation', 'scale'] as const).map((name): Prop => {
    const { x, y, z } = pose[name]
    return {
      field: { name, type: 'vector', value: { x, y, z }, step: TRANSFORM_STEPS[name] },
      bind: () => bindTransform(object, name),
    }
  })
  const cell = {
    holder: object,
    key: 'visible',
    read: () => ownVisible(object),
    write: (visible: boolean) => setOwnVisible(object, visible),
  }
  const visible: Prop = {
    field: { name: 'visible', type: 'boolean', value: object.visible },
    bind: () => bindCell(cell),
  }
  return { key: 'transform', name: 'Transform', ownState: true, props: [...vectors, visible] }
}

function lightPart(light: Light): Part {
  const { shadow } = light as { shadow?: object }
  const shadowProps = shadow ? propsOf(shadow, SHADOW, { group: 'shadow' }) : []
  return { key: 'light', name: light.type, props: [...propsOf(light, LIGHT), ...shadowProps] }
}

function renderingPart(object: Object3D): Part {
  const mask = cellOf(object.layers, 'mask')
  const value = LAYERS.filter((layer) => object.layers.isEnabled(layer))
  const layers: Prop = {
    field: { name: 'layers', type: 'layers', value, prop: 'layers-mask' },
    bind: () => ({ ...bindCell(mask), write: (list: number[]) => mask.write(maskOf(list)) }),
  }
  return { ...DETAIL, key: 'rendering', name: 'Shadows, layers, order', props: [...propsOf(object, RENDERING), layers] }
}

function userDataParts({ userData }: Object3D): Part[] {
  const values = new NestedValues()
  if (typeof userData === 'object' && userData !== null) values.addAll(userData, { name: '', prop: 'userData' })
  const { props, description } = values
  return props.length > 0 ? [{ ...DETAIL, key: 'userData', name: 'userData', ownState: true, description, props }] : []
}

/** An object's cards: the transform, the materials and the light, and then the details. */
export function partsOf(object: Object3D, context: Context): Part[] {
  const mesh = object as Mesh
  const materials = [mesh.material ?? []].flat()
  const camera = ('isCamera' in object ? object : context.camera) as PerspectiveCamera | undefined
  const instanced = 'isInstancedMesh' in object || 'isBatchedMesh' in object
  return [
    transformPart(object),
    ...materials.flatMap((material, index) => (material ? materialPart(material, index) : [])),
    ...('isLight' in object ? [lightPart(object as Light)] : []),
    ...(camera && 'updateProjectionMatrix' in camera ? [cameraPart(camera)] : []),
    ...(instanced ? instanceParts(object as InstancedMesh, context.instance, context.editedInstances) : []),
    ...animationParts(object),
    ...materials.flatMap((material, index) => (material ? materialDetails(material, index) : [])),
    ...('isScene' in object ? textureParts(object) : []),
    ...morphParts(mesh),
    ...(mesh.geometry?.isBufferGeometry ? [geometryPart(mesh.geometry, 'isMesh' in object)] : []),
    renderingPart(object),
    ...userDataParts(object),
  ]
}
