import { type Camera, Matrix4, Ray, type Vector2, Vector3, type Vector4, WebGLCoordinateSystem } from 'three'

/** Turns a depth from 0 to 1 into a point, and the ray to that point. */
export type Unproject = (depth: number) => { point: Vector3; ray: Ray }

export interface DepthCoding {
  readonly reversed: boolean
  /** For a shader that writes its own depth: how far along the view a depth is. */
  readonly distanceOf: ((depth: number) => number) | null
}

/** Call during a draw call, while the camera has that call's values. */
export function unprojector(camera: Camera, viewport: Vector4, pixel: Vector2, coding: DepthCoding): Unproject {
  const { reversed, distanceOf } = coding
  const x = (2 * (pixel.x - viewport.x)) / viewport.z - 1
  const y = (2 * (pixel.y - viewport.y)) / viewport.w - 1
  const toView = new Matrix4().copy(camera.projectionMatrix).invert()
  const toWorld = new Matrix4().copy(camera.matrixWorldInverse).invert()
  const fromZero = camera.reversedDepth || camera.coordinateSystem !== WebGLCoordinateSystem

  const inView = (depth: number): Vector3 => {
    // Before r178, the renderer reverses the projection by itself, and the camera's stays as it was.
    const z = fromZero ? depth : 2 * (reversed ? 1 - depth : depth) - 1
    return new Vector3(x, y, z).applyMatrix4(toView)
  }
  const nearest = inView(reversed ? 1 : 0)
  const origin = nearest.clone().applyMatrix4(toWorld)
  const ray = new Ray(origin).lookAt(inView(0.5).applyMatrix4(toWorld))
  return (depth) => {
    const point = distanceOf ? nearest.clone().multiplyScalar(distanceOf(depth) / -nearest.z) : inView(depth)
    return { ray, point: point.applyMatrix4(toWorld) }
  }
}
