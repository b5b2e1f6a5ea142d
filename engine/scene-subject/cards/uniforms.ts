import type { Material, ShaderMaterial } from 'three'
import { pixelPicker } from '../../devtools/pixel-picker.ts'
import { NestedValues } from './nested-values.ts'

const namesIn = (text: string): Set<string> => new Set(text.split(/\s+/))

/** What three writes for a material that takes lights or fog, in any release from r160 on. */
const LIGHTS = /* @__PURE__ */ namesIn(`ambientLightColor lightProbe sunLights sunLightShadows sunShadowMatrix
sunShadowCascade directionalLights directionalLightShadows directionalShadowMap directionalShadowMatrix spotLights
spotLightShadows spotLightMap spotShadowMap spotLightMatrix pointLights pointLightShadows pointShadowMap pointShadowMatrix
hemisphereLights rectAreaLights ltc_1 ltc_2 probesSH probesMin probesMax probesResolution probesIntensity`)
const FOG = /* @__PURE__ */ namesIn('fogDensity fogNear fogFar fogColor')

/** What three fills from the properties of its own materials. Each map also has a transform. */
const SURFACE =
  /* @__PURE__ */ namesIn(`diffuse opacity map alphaMap alphaTest specularMap envMap envMapRotation flipEnvMap
envMapIntensity reflectivity ior refractionRatio dfgLUT aoMap aoMapIntensity lightMap lightMapIntensity emissive emissiveMap
bumpMap bumpScale normalMap normalScale displacementMap displacementScale displacementBias specular shininess roughness
roughnessMap metalness metalnessMap clearcoat clearcoatMap clearcoatNormalMap clearcoatNormalScale clearcoatRoughness
clearcoatRoughnessMap diffuseRoughness diffuseRoughnessMap dispersion retroreflectivity iridescence iridescenceMap
iridescenceIOR iridescenceThicknessMinimum iridescenceThicknessMaximum iridescenceThicknessMap sheen sheenColor sheenColorMap
sheenRoughness sheenRoughnessMap transmission transmissionMap transmissionSamplerSize transmissionSamplerMap thickness
thicknessMap attenuationDistance attenuationColor specularColor specularColorMap specularIntensity specularIntensityMap
anisotropyVector anisotropyMap gradientMap matcap uvTransform`)

/** Names that are three's on one kind of material, and that a game may well use on another. */
const BY_KIND = {
  isPointsMaterial: ['size', 'scale'],
  isLineDashedMaterial: ['scale', 'dashSize', 'totalSize'],
  isSpriteMaterial: ['center', 'rotation'],
  isShadowMaterial: ['color'],
}

/** Whether three writes this uniform on each draw, so that an edit of it could not show. */
export function isThrees(material: Material, name: string): boolean {
  const { isShaderMaterial, lights, fog, clipping } = material as ShaderMaterial
  if (isShaderMaterial)
    return (lights && LIGHTS.has(name)) || (fog && FOG.has(name)) || (clipping && name === 'clippingPlanes')
  if (LIGHTS.has(name) || FOG.has(name) || name === 'clippingPlanes') return true
  if (SURFACE.has(name.replace(/(?<=[mM]ap)Transform$/, ''))) return true
  return Object.entries(BY_KIND).some(([kind, names]) => kind in material && names.includes(name))
}

/** A shader's own uniforms, those that `onBeforeCompile` added when the material was first drawn, or those of its nodes. */
export function uniformsOf(material: Material): NestedValues {
  const own = 'isShaderMaterial' in material ? (material as ShaderMaterial).uniforms : undefined
  const values = new NestedValues()
  for (const [name, uniform] of Object.entries({ ...pixelPicker()?.uniformsOf(material), ...own })) {
    if (typeof uniform !== 'object' || uniform === null) continue
    // The backend has left three's own nodes out, and the game's may have any name.
    if ('isNode' in uniform || !isThrees(material, name))
      values.add(uniform, 'value', { name, prop: `uniforms-${name}-value` })
  }
  return values
}
