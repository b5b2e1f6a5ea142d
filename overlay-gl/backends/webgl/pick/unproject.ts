import { type Camera, type Material, Matrix4, Ray, type ShaderMaterial, Vector3, Vector4 } from 'three'
import type { Vector2, WebGLRenderer } from 'three'

function writesLogDepth({ capabilities }: WebGLRenderer, camera: Camera, material: Material): boolean {
  if (!capabilities.logarithmicDepthBuffer || !('isPerspectiveCamera' in camera)) return false
  return !('isShaderMaterial' in material) || /logdepthbuf_fragment/.test((material as ShaderMaterial).fragmentShader)
}

/** Call during a draw call. The result turns a depth that it wrote at a pixel into a point, and the ray to that point. */
export function unprojector(
  renderer: WebGLRenderer,
  camera: Camera,
  material: Material,
  pixel: Vector2,
): (depth: number) => { point: Vector3; ray: Ray } {
  const viewport = renderer.getCurrentViewport(new Vector4())
  const x = (2 * (pixel.x - viewport.x)) / viewport.z - 1
  const y = (2 * (pixel.y - viewport.y)) / viewport.w - 1
  const toView = new Matrix4().copy(camera.projectionMatrix).invert()
  const toWorld = new Matrix4().copy(camera.matrixWorldInverse).invert()
  const reversed = renderer.state.buffers.depth.getReversed?.() ?? false
  const { far, reversedDepth } = camera as Camera & { far: number }
  const logarithmic = writesLogDepth(renderer, camera, material)

  const inView = (depth: number): Vector3 => {
    // Before r178, the renderer reverses the projection by itself, and the camera's stays as it was.
    const z = reversedDepth ? depth : 2 * (reversed ? 1 - depth : depth) - 1
    return new Vector3(x, y, z).applyMatrix4(toView)
  }
  const nearest = inView(reversed ? 1 : 0)
  const origin = nearest.clone().applyMatrix4(toWorld)
  const ray = new Ray(origin).lookAt(inView(0.5).applyMatrix4(toWorld))
  return (depth) => {
    const point = logarithmic ? nearest.clone().multiplyScalar(((far + 1) ** depth - 1) / -nearest.z) : inView(depth)
    return { ray, point: point.applyMatrix4(toWorld) }
  }
}
