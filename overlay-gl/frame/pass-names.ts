import type { Camera, Material, Mesh, Object3D, RenderTarget } from 'three'
import { givenName } from '../../engine/base/text.ts'
import { colorsOf, isCubeTarget } from '../../engine/profiling/texture-sizes.ts'

/** Parts of one effect go by several names in three's addons and in pmndrs postprocessing. */
const FAMILIES: [RegExp, string][] = [
  [/^(unreal bloom|luminosity high|luminance$|downsampling$|upsampling$)/, 'bloom'],
  [/^(smaa|edge detection)/, 'smaa'],
  [/^render$/, 'scene'],
  [/^effect$/, 'effects'],
  [/^(output color transform|renderer_output|render pipeline|post processing)$/, 'output'],
]
const MAX_CACHED = 512
const readableNames = new Map<string, string>()
const ownerNames = new WeakMap<RenderTarget, string>()

/** A class, material or texture name as a pass is named: `UnrealBloomPass.h0` is `bloom`, and `FXAAShader` is `fxaa`. */
export function readable(raw: string): string {
  let name = readableNames.get(raw)
  if (name === undefined) {
    const words = raw
      .replace(/^_+|\..*$/g, '')
      .replace(/(?<=.)(Pass|Shader|Material|Effect)\d*$/, '')
      .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
      .toLowerCase()
    name = FAMILIES.find(([pattern]) => pattern.test(words))?.[1] ?? words
    if (readableNames.size >= MAX_CACHED) readableNames.clear()
    readableNames.set(raw, name)
  }
  return name
}

/** The material of a render call that draws one screen-filling triangle or quad, else null. */
export function fullscreenMaterial(scene: Object3D, camera: Camera): Material | null {
  if (!scene?.children || !camera || 'isPerspectiveCamera' in camera) return null
  const mesh = ('isMesh' in scene ? scene : scene.children.length === 1 && scene.children[0]) as Mesh | false
  if (!mesh || !mesh.isMesh || !(mesh.geometry.attributes.position?.count <= 6)) return null
  const material = mesh.material as Material
  return mesh === scene || !mesh.frustumCulled || 'isShaderMaterial' in material ? material : null
}

/** Every `pass` node calls its texture `output`, which would pass for the frame's last pass. */
export function textureName(target: RenderTarget | null): string {
  const name = givenName(target && colorsOf(target)[0])
  return name === 'output' ? '' : name
}

function targetName(target: RenderTarget | null): string {
  const name = textureName(target)
  return name.startsWith('EffectComposer') ? '' : name
}

/** The name of a screen-filling pass, from its target or its material, or '' where neither has one. */
export function effectName(material: Material, target: RenderTarget | null): string {
  return readable(targetName(target) || givenName(material))
}

/** The name of a render call that draws a scene. `outer` is the scene being rendered around it, if there is one. */
export function sceneName(scene: Object3D, target: RenderTarget | null, outer: Object3D | null): string {
  if (target && isCubeTarget(target)) return givenName(target.texture) || 'cube camera'
  if (!target || !outer) return targetName(target) || givenName(scene) || 'scene'
  let name = ownerNames.get(target)
  if (name === undefined) {
    name = 'nested render'
    outer.traverse((object: Object3D & { getRenderTarget?(): unknown }) => {
      if (object.getRenderTarget?.() === target) name = givenName(object) || readable(object.type)
    })
    ownerNames.set(target, name)
  }
  return targetName(target) || name
}
