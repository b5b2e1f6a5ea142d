// What the line and fill shaders share. ShapeBuffer and Wire have the layouts that it reads.
import { DEPTH_SHIFT } from '../../../../engine/draw/shape-buffer.ts'
import { QUAD_GLSL } from './quad-indices.ts'
import { FETCH_GLSL } from './word-texture.ts'

export const SHAPE_UNIFORMS = [
  'uQuads',
  'uRecords',
  'uWire',
  'uLayout',
  'uClip',
  'uEye',
  'uPixels',
  'uDepth',
  'uDepthBox',
  'uUnproject',
  'uDepthKind',
  'uLogDepth',
] as const

export const SHAPE_GLSL = /* glsl */ `${QUAD_GLSL}${FETCH_GLSL}
uniform usampler2D uRecords;
uniform usampler2D uWire;
uniform ivec2 uLayout; // quads in a shape, and texels in a record
uniform mat4 uClip; // from an offset to the eye, to clip x, clip y, distance past the near plane, and w
uniform vec3 uEye[2]; // rounded to floats, and what that lost

struct Shape { vec3 origin; vec4 scale; vec4 rotation; uint color; uint style; int part; };

Shape readShape() {
  int quad = min(quadIndex(), uQuads.x - 1);
  int index = quad / uLayout.x;
  uvec4 high = fetch(uRecords, index * uLayout.y);
  uvec4 low = fetch(uRecords, index * uLayout.y + 1);
  vec4 scale = vec4(uintBitsToFloat(low.xyz), 0.0);
  vec4 rotation = vec4(0.0, 0.0, 0.0, 1.0);
  if (uLayout.y == 4) {
    scale = uintBitsToFloat(fetch(uRecords, index * 4 + 2));
    rotation = uintBitsToFloat(fetch(uRecords, index * 4 + 3));
  } else low.xyz = uvec3(0u);
  vec3 origin = (uintBitsToFloat(high.xyz) - uEye[0]) + (uintBitsToFloat(low.xyz) - uEye[1]);
  return Shape(origin, scale, rotation, high.w, low.w, quad - index * uLayout.x);
}

vec4 project(Shape shape, int index) {
  vec4 vertex = uintBitsToFloat(fetch(uWire, index));
  vec4 q = shape.rotation;
  vec3 p = vertex.xyz * shape.scale.xyz;
  p.y += vertex.w * shape.scale.w;
  p += 2.0 * cross(q.xyz, cross(q.xyz, p) + q.w * p);
  return uClip * vec4(shape.origin + p, 1.0);
}`

export const OCCLUSION_GLSL = /* glsl */ `
uniform highp sampler2D uDepth;
uniform vec4 uDepthBox; // the picture's corner and size in that texture. The size is 0 without one
uniform vec4 uUnproject; // elements 10, 11, 14 and 15 of the projection
uniform vec2 uDepthKind; // the near plane, and 1 for reversed depth
uniform vec3 uLogDepth; // see GlState.logarithmicDepth

float sceneDistance(vec2 texel) {
  float depth = texelFetch(uDepth, ivec2(uDepthBox.xy + clamp(texel, vec2(0.0), uDepthBox.zw - 1.0)), 0).r;
  if (depth == 1.0 - uDepthKind.y) return 1e30;
  if (uLogDepth.x > 0.0) return exp2(depth * uLogDepth.x) * uLogDepth.y + uLogDepth.z;
  float z = mix(depth * 2.0 - 1.0, depth, uDepthKind.y);
  return (z * uUnproject.w - uUnproject.z) / (z * uUnproject.y - uUnproject.x);
}

// How much of a point shows. It is held against the farthest of four neighbours, so that a line on a surface is not hidden by it.
float shown(uint style, vec2 ndc, float pastNear) {
  uint mode = style >> ${DEPTH_SHIFT};
  if (mode == 0u || uDepthBox.z == 0.0) return 1.0;
  vec2 texel = (ndc * 0.5 + 0.5) * uDepthBox.zw;
  float scene = max(
    max(sceneDistance(texel + vec2(1.0, 1.0)), sceneDistance(texel + vec2(-1.0, 1.0))),
    max(sceneDistance(texel + vec2(1.0, -1.0)), sceneDistance(texel + vec2(-1.0, -1.0))));
  float away = pastNear + uDepthKind.x;
  return away <= scene + abs(away) * 0.002 ? 1.0 : mode == 1u ? 0.0 : 0.25;
}`
