import { SHAPE_WGSL } from './shape-wgsl.ts'

export const FILL_WGSL = /* wgsl */ `${SHAPE_WGSL}
struct Fill {
  @builtin(position) position: vec4f,
  @location(0) clip: vec4f,
  @location(1) @interpolate(flat, either) color: vec4f,
  @location(2) @interpolate(flat, either) style: u32,
}

@vertex fn vertexMain(@builtin(vertex_index) vertex: u32, @builtin(instance_index) packedLayout: u32) -> Fill {
  let shape = readShape(vertex, packedLayout);
  let clip = project(shape, shape.part * 4 + (vertex & 3));
  var color = unpackColor(shape.color);
  // A box's faces differ a little, or it would be one flat patch.
  if (shape.parts > 1) { color.a *= select(0.4, 0.4 + 0.3 * f32(shape.part), shape.part < 3); }
  // In perspective, this z passes w at the near plane and never falls below 0, so it cuts only there.
  let z = select(0.5, clip.w - 0.5 * clip.z, pane.clip[3].w == 0);
  return Fill(onCanvas(vec4f(clip.xy, z, clip.w)), clip, vec4f(color.rgb, 1) * color.a, shape.style);
}

@fragment fn fragmentMain(fill: Fill) -> @location(0) vec4f {
  if (fill.clip.z < 0) { return vec4f(0); }
  return fill.color * shown(fill.style, fill.clip.xy / fill.clip.w, fill.clip.z);
}`
