// What the line and fill shaders share. They match the GLSL in webgl/pass, and a test compares their pixels.
import { DEPTH_SHIFT } from '../../../../../engine/draw/shape-buffer.ts'
import { QUAD_WGSL } from './gpu.ts'
import { FETCH_WGSL } from './word-texture.ts'

/** The offsets of the struct `Pane`, in floats. */
export const Pane = {
  clip: 0,
  eye: 16,
  eyeError: 20,
  pixels: 24,
  place: 28,
  depthBox: 32,
  unproject: 36,
  depthKind: 40,
  end: 44,
} as const

/** The instance index of a draw call tells its shader how the buffer is laid out. */
export const packLayout = (quadsInShape: number, texelsInRecord: number): number => quadsInShape * 8 + texelsInRecord

export const SHAPE_WGSL = /* wgsl */ `${QUAD_WGSL}${FETCH_WGSL}
struct Pane {
  clip: mat4x4f, // from an offset to the eye, to clip x, clip y, distance past the near plane, and w
  eye: vec4f, // rounded to floats
  eyeError: vec4f, // what that lost
  pixels: vec4f, // half the viewport in device pixels, device pixels to a CSS pixel, and the near plane
  place: vec4f, // the scale and offset from the viewport's clip space to the canvas's
  depthBox: vec4f, // the picture's corner and size in the depth copy. The size is 0 without one
  unproject: vec4f, // elements 10, 11, 14 and 15 of the projection
  depthKind: vec4f, // the terms of logarithmic depth or zeros, and the depth of an empty pixel
}
@group(0) @binding(0) var<uniform> pane: Pane;
@group(0) @binding(1) var sceneDepth: texture_2d<f32>;
@group(1) @binding(0) var wire: texture_2d<u32>;
@group(2) @binding(0) var records: texture_2d<u32>;

struct Shape { origin: vec3f, scale: vec4f, rotation: vec4f, color: u32, style: u32, part: u32, parts: u32 }

fn readShape(vertex: u32, packedLayout: u32) -> Shape {
  let parts = packedLayout >> 3;
  let texels = packedLayout & 7;
  let index = quadIndex(vertex) / parts;
  let high = fetch(records, index * texels);
  let low = fetch(records, index * texels + 1);
  var error = vec3f(0);
  var scale = vec4f(bitcast<vec3f>(low.xyz), 0);
  var rotation = vec4f(0, 0, 0, 1);
  if (texels == 4) {
    error = scale.xyz;
    scale = bitcast<vec4f>(fetch(records, index * 4 + 2));
    rotation = bitcast<vec4f>(fetch(records, index * 4 + 3));
  }
  let origin = (bitcast<vec3f>(high.xyz) - pane.eye.xyz) + (error - pane.eyeError.xyz);
  return Shape(origin, scale, rotation, high.w, low.w, quadIndex(vertex) - index * parts, parts);
}

fn project(shape: Shape, index: u32) -> vec4f {
  let vertex = bitcast<vec4f>(fetch(wire, index));
  let q = shape.rotation;
  var p = vertex.xyz * shape.scale.xyz;
  p.y += vertex.w * shape.scale.w;
  p += 2 * cross(q.xyz, cross(q.xyz, p) + q.w * p);
  return pane.clip * vec4f(shape.origin + p, 1);
}

fn onCanvas(clip: vec4f) -> vec4f { return vec4f(clip.xy * pane.place.xy + pane.place.zw * clip.w, clip.zw); }

fn sceneDistance(texel: vec2f) -> f32 {
  let depth = textureLoad(sceneDepth, vec2i(pane.depthBox.xy + clamp(texel, vec2f(0), pane.depthBox.zw - 1)), 0).r;
  if (depth == pane.depthKind.w) { return 1e30; }
  if (pane.depthKind.x > 0) { return exp2(depth * pane.depthKind.x) * pane.depthKind.y + pane.depthKind.z; }
  return (depth * pane.unproject.w - pane.unproject.z) / (depth * pane.unproject.y - pane.unproject.x);
}

// How much of a point shows. It is held against the farthest of four neighbours, so that a line on a surface is not hidden by it.
fn shown(style: u32, ndc: vec2f, pastNear: f32) -> f32 {
  let mode = style >> ${DEPTH_SHIFT};
  if (mode == 0 || pane.depthBox.z == 0) { return 1; }
  let texel = (ndc * 0.5 + 0.5) * pane.depthBox.zw;
  let scene = max(
    max(sceneDistance(texel + vec2f(1, 1)), sceneDistance(texel + vec2f(-1, 1))),
    max(sceneDistance(texel + vec2f(1, -1)), sceneDistance(texel + vec2f(-1, -1))));
  let away = pastNear + pane.pixels.w;
  return select(select(0.25, 0.0, mode == 1), 1.0, away <= scene + abs(away) * 0.002);
}`
