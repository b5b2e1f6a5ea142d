import { QUAD_GLSL } from './quad-indices.ts'
import { FETCH_GLSL } from './word-texture.ts'

/** Expands each edge of each shape into a quad on screen. ShapeBuffer and Wire have the layouts it reads. */
export const LINE_VERTEX = /* glsl */ `${QUAD_GLSL}${FETCH_GLSL}
uniform usampler2D uRecords;
uniform usampler2D uWire;
uniform ivec2 uLayout; // edges in the wire, and texels in a record
uniform mat4 uClip; // from an offset to the eye, to clip x, clip y, distance past the near plane, and w
uniform vec3 uEye[2]; // rounded to floats, and what that lost
uniform vec3 uPixels; // half the viewport in device pixels, and device pixels to a CSS pixel
out vec2 vPixel; // along the line from its start, and across it
flat out vec3 vSize; // length, half width, and 1 for square ends
flat out vec4 vColor;

vec4 project(vec4 vertex, vec3 origin, vec4 scale, vec4 q) {
  vec3 p = vertex.xyz * scale.xyz;
  p.y += vertex.w * scale.w;
  p += 2.0 * cross(q.xyz, cross(q.xyz, p) + q.w * p);
  return uClip * vec4(origin + p, 1.0);
}

void main() {
  int quad = min(quadIndex(), uQuads.x - 1);
  int shape = quad / uLayout.x;
  int edge = quad - shape * uLayout.x;
  uvec4 high = fetch(uRecords, shape * uLayout.y);
  uvec4 low = fetch(uRecords, shape * uLayout.y + 1);
  vec4 scale = vec4(uintBitsToFloat(low.xyz), 0.0);
  vec4 rotation = vec4(0.0, 0.0, 0.0, 1.0);
  if (uLayout.y == 4) {
    scale = uintBitsToFloat(fetch(uRecords, shape * 4 + 2));
    rotation = uintBitsToFloat(fetch(uRecords, shape * 4 + 3));
  } else low.xyz = uvec3(0u);
  vec3 origin = (uintBitsToFloat(high.xyz) - uEye[0]) + (uintBitsToFloat(low.xyz) - uEye[1]);
  vec4 a = project(uintBitsToFloat(fetch(uWire, edge * 2)), origin, scale, rotation);
  vec4 b = project(uintBitsToFloat(fetch(uWire, edge * 2 + 1)), origin, scale, rotation);

  float width = float(low.w & 0xffffu) / 16.0 * uPixels.z;
  float reach = max(width, 1.0) * 0.5 + 0.5;

  // Cut at the near plane, then just outside the viewport, where an end would otherwise be too far off for a float.
  bool hidden = quadIndex() >= uQuads.x || max(a.z, b.z) < 0.0;
  vec4 onNear = mix(a, b, a.z / (a.z - b.z));
  a = a.z < 0.0 ? onNear : a;
  b = b.z < 0.0 ? onNear : b;
  vec4 guard = (1.0 + reach / uPixels.xy).xyxy;
  vec4 inA = guard * a.w + vec4(a.xy, -a.xy);
  vec4 inB = guard * b.w + vec4(b.xy, -b.xy);
  vec4 cutA = max(-inA, 0.0) / max(inB - inA, 1e-20);
  vec4 cutB = max(-inB, 0.0) / max(inA - inB, 1e-20);
  vec2 cut = vec2(max(max(cutA.x, cutA.y), max(cutA.z, cutA.w)), max(max(cutB.x, cutB.y), max(cutB.z, cutB.w)));
  hidden = hidden || cut.x + cut.y > 1.0;
  vec3 start = mix(a.xyw, b.xyw, cut.x);
  vec3 end = mix(b.xyw, a.xyw, cut.y);

  vec2 from = start.xy / start.z * uPixels.xy;
  vec2 span = end.xy / end.z * uPixels.xy - from;
  float size = length(span);
  vec2 along = size > 1e-3 ? span / size : vec2(1.0, 0.0);
  vec2 corner = quadCorner();
  vPixel = vec2(corner.x * size, 0.0) + (corner * 2.0 - 1.0) * reach;
  vColor = unpackColor(high.w);
  // Round ends overlap where edges meet, which would show as beads in a translucent line.
  vSize = vec3(size, reach - 0.5, vColor.a < 1.0 && size > 1e-3);
  vColor = vec4(vColor.rgb, 1.0) * vColor.a * min(width, 1.0);
  vec2 pixel = from + along * vPixel.x + vec2(-along.y, along.x) * vPixel.y;
  gl_Position = hidden ? NOWHERE : vec4(pixel / uPixels.xy, 0.5, 1.0);
}`

export const LINE_FRAGMENT = /* glsl */ `
in vec2 vPixel;
flat in vec3 vSize;
flat in vec4 vColor;
out vec4 color;

void main() {
  float past = max(-vPixel.x, vPixel.x - vSize.x);
  float away = length(vec2(max(past, 0.0) * (1.0 - vSize.z), vPixel.y));
  color = vColor * clamp(vSize.y + 0.5 - away, 0.0, 1.0) * mix(1.0, clamp(0.5 - past, 0.0, 1.0), vSize.z);
}`
