import { DASH_SHIFT } from '../../../../engine/draw/shape-buffer.ts'
import { OCCLUSION_GLSL, SHAPE_GLSL } from './shape-glsl.ts'

/** Expands each edge of each shape into a quad on screen. STYLED adds dashes and depth. */
export const LINE_VERTEX = /* glsl */ `${SHAPE_GLSL}
uniform vec3 uPixels; // half the viewport in device pixels, and device pixels to a CSS pixel
out vec2 vPixel; // along the line from its start, and across it
flat out vec3 vSize; // length, half width, and 1 for square ends
flat out vec4 vColor;
#ifdef STYLED
flat out vec4 vStart; // x, y and the distance past the near plane, each over w, and one over w
flat out vec4 vEnd;
flat out vec2 vDash; // its length, and how far into the pattern the edge starts
flat out uint vStyle;
#endif

void main() {
  Shape shape = readShape();
  vec4 a = project(shape, shape.part * 2);
  vec4 b = project(shape, shape.part * 2 + 1);

  float width = float(shape.style & 0xffffu) / 16.0 * uPixels.z;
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
  vec4 start = mix(a, b, cut.x);
  vec4 end = mix(b, a, cut.y);

  vec2 from = start.xy / start.w * uPixels.xy;
  vec2 span = end.xy / end.w * uPixels.xy - from;
  float size = length(span);
  vec2 along = size > 1e-3 ? span / size : vec2(1.0, 0.0);
  vec2 corner = quadCorner();
  vPixel = vec2(corner.x * size, 0.0) + (corner * 2.0 - 1.0) * reach;
  vColor = unpackColor(shape.color);
  // Round ends overlap where edges meet, which would show as beads in a translucent line.
  vSize = vec3(size, reach - 0.5, vColor.a < 1.0 && size > 1e-3);
  vColor = vec4(vColor.rgb, 1.0) * vColor.a * min(width, 1.0);
  vec2 pixel = from + along * vPixel.x + vec2(-along.y, along.x) * vPixel.y;
#ifdef STYLED
  vStart = vec4(start.xyz, 1.0) / start.w;
  vEnd = vec4(end.xyz, 1.0) / end.w;
  vStyle = shape.style;
  vDash.x = float((shape.style >> ${DASH_SHIFT}) & 255u) * uPixels.z;
  // Edges shorter than a few dashes are parts of a curve. They are taken to be of one length, so the pattern runs on.
  vDash.y = size < 4.0 * vDash.x ? (uLayout.x == 1 ? shape.scale.w : float(shape.part)) * size : 0.0;
#endif
  gl_Position = hidden ? NOWHERE : vec4(pixel / uPixels.xy, 0.5, 1.0);
}`

export const LINE_FRAGMENT = /* glsl */ `
in vec2 vPixel;
flat in vec3 vSize;
flat in vec4 vColor;
out vec4 color;
#ifdef STYLED
flat in vec4 vStart;
flat in vec4 vEnd;
flat in vec2 vDash;
flat in uint vStyle;
${OCCLUSION_GLSL}
#endif

void main() {
  float past = max(-vPixel.x, vPixel.x - vSize.x);
  float away = length(vec2(max(past, 0.0) * (1.0 - vSize.z), vPixel.y));
  color = vColor * clamp(vSize.y + 0.5 - away, 0.0, 1.0) * mix(1.0, clamp(0.5 - past, 0.0, 1.0), vSize.z);
#ifdef STYLED
  float along = clamp(vPixel.x, 0.0, vSize.x);
  vec4 point = mix(vStart, vEnd, along / max(vSize.x, 1e-3));
  color *= shown(vStyle, point.xy, point.z / point.w);
  float fromMiddle = abs(mod(along + vDash.y + 0.5 * vDash.x, 2.0 * vDash.x) - vDash.x);
  if (vDash.x > 0.0) color *= clamp(0.5 * vDash.x + 0.5 - fromMiddle, 0.0, 1.0);
#endif
}`
