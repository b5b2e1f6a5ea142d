import { OCCLUSION_GLSL, SHAPE_GLSL } from './shape-glsl.ts'

export const FILL_VERTEX = /* glsl */ `${SHAPE_GLSL}
out vec4 vClip;
flat out vec4 vColor;
flat out uint vStyle;

void main() {
  Shape shape = readShape();
  vClip = project(shape, shape.part * 4 + (gl_VertexID & 3));
  vStyle = shape.style;
  vColor = unpackColor(shape.color);
  // A box's faces differ a little, or it would be one flat patch.
  if (uLayout.x > 1) vColor.a *= shape.part < 3 ? 0.4 + 0.3 * float(shape.part) : 0.4;
  vColor.rgb *= vColor.a;
  // In perspective, this z passes w at the near plane and never falls below 0, so either depth range cuts only there.
  float z = uClip[3].w == 0.0 ? vClip.w - 0.5 * vClip.z : 0.5;
  gl_Position = quadIndex() < uQuads.x ? vec4(vClip.xy, z, vClip.w) : NOWHERE;
}`

export const FILL_FRAGMENT = /* glsl */ `${OCCLUSION_GLSL}
in vec4 vClip;
flat in vec4 vColor;
flat in uint vStyle;
out vec4 color;

void main() {
  color = vClip.z < 0.0 ? vec4(0.0) : vColor * shown(vStyle, vClip.xy / vClip.w, vClip.z);
}`
