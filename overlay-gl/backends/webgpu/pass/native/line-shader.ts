import { DASH_SHIFT } from '../../../../../engine/draw/shape-buffer.ts'
import { SHAPE_WGSL } from './shape-wgsl.ts'

const STYLED_FIELDS = /* wgsl */ `
  @location(3) @interpolate(flat, either) start: vec4f, // x, y and the distance past the near plane, each over w, and one over w
  @location(4) @interpolate(flat, either) end: vec4f,
  @location(5) @interpolate(flat, either) dash: vec2f, // its length, and how far into the pattern the edge starts
  @location(6) @interpolate(flat, either) style: u32,`

const STYLED_VERTEX = /* wgsl */ `
  line.start = vec4f(start.xyz, 1) / start.w;
  line.end = vec4f(end.xyz, 1) / end.w;
  line.style = shape.style;
  let dash = f32((shape.style >> ${DASH_SHIFT}) & 255) * pane.pixels.z;
  // Edges shorter than a few dashes are parts of a curve. They are taken to be of one length, so the pattern runs on.
  let edgesBefore = select(f32(shape.part), shape.scale.w, shape.parts == 1);
  line.dash = vec2f(dash, select(0, edgesBefore * size, size < 4 * dash));`

const STYLED_FRAGMENT = /* wgsl */ `
  let along = clamp(line.pixel.x, 0, line.size.x);
  let point = mix(line.start, line.end, along / max(line.size.x, 1e-3));
  color *= shown(line.style, point.xy, point.z / point.w);
  let dash = line.dash.x;
  if (dash > 0) {
    let fromMiddle = abs((along + line.dash.y + 0.5 * dash) % (2 * dash) - dash);
    color *= saturate(0.5 * dash + 0.5 - fromMiddle);
  }`

/** Expands each edge of each shape into a quad on screen. `styled` adds dashes and depth. */
export const lineWgsl = (styled: boolean): string => /* wgsl */ `${SHAPE_WGSL}
struct Line {
  @builtin(position) position: vec4f,
  @location(0) pixel: vec2f, // along the line from its start, and across it
  @location(1) @interpolate(flat, either) size: vec3f, // length, half width, and 1 for square ends
  @location(2) @interpolate(flat, either) color: vec4f,
  ${styled ? STYLED_FIELDS : ''}
}

fn largest(v: vec4f) -> f32 { return max(max(v.x, v.y), max(v.z, v.w)); }

@vertex fn vertexMain(@builtin(vertex_index) vertex: u32, @builtin(instance_index) packedLayout: u32) -> Line {
  let shape = readShape(vertex, packedLayout);
  let first = project(shape, shape.part * 2);
  let second = project(shape, shape.part * 2 + 1);

  let width = f32(shape.style & 0xffff) / 16 * pane.pixels.z;
  let reach = max(width, 1) * 0.5 + 0.5;

  // Cut at the near plane, then just outside the viewport, where an end would otherwise be too far off for a float.
  let onNear = mix(first, second, first.z / (first.z - second.z));
  let a = select(first, onNear, first.z < 0);
  let b = select(second, onNear, second.z < 0);
  let guard = (1 + reach / pane.pixels.xy).xyxy;
  let inA = guard * a.w + vec4f(a.xy, -a.xy);
  let inB = guard * b.w + vec4f(b.xy, -b.xy);
  let cutA = largest(max(-inA, vec4f(0)) / max(inB - inA, vec4f(1e-20)));
  let cutB = largest(max(-inB, vec4f(0)) / max(inA - inB, vec4f(1e-20)));
  let hidden = max(first.z, second.z) < 0 || cutA + cutB > 1;
  let start = mix(a, b, cutA);
  let end = mix(b, a, cutB);

  let origin = start.xy / start.w * pane.pixels.xy;
  let span = end.xy / end.w * pane.pixels.xy - origin;
  let size = length(span);
  let along = select(vec2f(1, 0), span / size, size > 1e-3);
  let corner = quadCorner(vertex);
  let color = unpackColor(shape.color);
  var line: Line;
  line.pixel = vec2f(corner.x * size, 0) + (corner * 2 - 1) * reach;
  // Round ends overlap where edges meet, which would show as beads in a translucent line.
  line.size = vec3f(size, reach - 0.5, f32(color.a < 1 && size > 1e-3));
  line.color = vec4f(color.rgb, 1) * color.a * min(width, 1);
  let pixel = origin + along * line.pixel.x + vec2f(-along.y, along.x) * line.pixel.y;
  line.position = select(onCanvas(vec4f(pixel / pane.pixels.xy, 0.5, 1)), vec4f(2, 2, 0.5, 1), hidden);
  ${styled ? STYLED_VERTEX : ''}
  return line;
}

@fragment fn fragmentMain(line: Line) -> @location(0) vec4f {
  let past = max(-line.pixel.x, line.pixel.x - line.size.x);
  let away = length(vec2f(max(past, 0) * (1 - line.size.z), line.pixel.y));
  var color = line.color * saturate(line.size.y + 0.5 - away) * mix(1, saturate(0.5 - past), line.size.z);
  ${styled ? STYLED_FRAGMENT : ''}
  return color;
}`
