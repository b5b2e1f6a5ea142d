import { type Camera, type Material, type ShaderMaterial, type Vector2, Vector4, type WebGLRenderer } from 'three'
import { instanceCountOf } from '../../instance-count.ts'
import { overridesOf, withOverrides } from '../../overrides.ts'
import type { SheetDraw } from '../../probing/sheets.ts'
import { unprojector } from '../../probing/unproject.ts'

function writesLogDepth({ capabilities }: WebGLRenderer, camera: Camera, material: Material): boolean {
  if (!capabilities.logarithmicDepthBuffer || !('isPerspectiveCamera' in camera)) return false
  return !('isShaderMaterial' in material) || /logdepthbuf_fragment/.test((material as ShaderMaterial).fragmentShader)
}

export function sheetDraw(
  renderer: WebGLRenderer,
  [camera, , geometry, material, object]: Parameters<WebGLRenderer['renderBufferDirect']>,
  draw: () => void,
  at: Vector2,
): SheetDraw {
  const instances = (): ReturnType<typeof instanceCountOf> => instanceCountOf(object, geometry)
  return {
    object,
    material,
    instances,
    make(values = {}, count) {
      const limit = count !== undefined && instances()
      withOverrides([...overridesOf(material, values), ...(limit ? [{ ...limit, value: count }] : [])], draw)
    },
    unprojector() {
      const { far } = camera as Camera & { far: number }
      return unprojector(camera, renderer.getCurrentViewport(new Vector4()), at, {
        reversed: renderer.state.buffers.depth.getReversed?.() ?? false,
        distanceOf: writesLogDepth(renderer, camera, material) ? (depth) => (far + 1) ** depth - 1 : null,
      })
    },
  }
}
