import { ATLAS_COLUMNS, ATLAS_ROWS, DISTANCE_RANGE_PX } from '../../../../paint/font/baked-font.ts'
import { SHEET_SLOTS } from '../../../../paint/glyph-sheet.ts'
import { FIRST_SLOT, IN_COLOR } from '../../../../paint/quad-batch.ts'
import { QUAD_WGSL } from './gpu.ts'
import { FETCH_WGSL } from './word-texture.ts'

/** The components x, y, z and w of a record are the words POSITION, SIZE, COLOR and GLYPH of quad-batch.ts. */
export const RECORDS_WGSL = /* wgsl */ `${QUAD_WGSL}${FETCH_WGSL}
struct Sizes { canvas: vec2f, slot: vec2f }
@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(1) @binding(0) var records: texture_2d<u32>;

fn sizeOf(quad: vec4u) -> vec2f { return vec2f(vec2u(quad.y & 0xffff, quad.y >> 16)); }

fn place(quad: vec4u, corner: vec2f) -> vec4f {
  let origin = vec2f(bitcast<vec2i>(vec2u(quad.x << 16, quad.x)) >> vec2u(16));
  let unit = (origin + sizeOf(quad) * corner) / sizes.canvas;
  return vec4f(unit.x * 2 - 1, 1 - unit.y * 2, 0.5, 1);
}`

export const QUADS_WGSL = /* wgsl */ `${RECORDS_WGSL}
@group(0) @binding(1) var font: texture_2d<f32>;
@group(0) @binding(2) var fontSampler: sampler;
@group(0) @binding(3) var sheet: texture_2d<f32>;

struct Quad {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat, either) color: vec4f,
  // Device pixels across the atlas's range of distances. 0 is a rectangle, -1 a slot to tint, and -2 a slot in colour.
  @location(2) @interpolate(flat, either) sharpness: f32,
}

@vertex fn vertexMain(@builtin(vertex_index) vertex: u32) -> Quad {
  let quad = fetch(records, quadIndex(vertex));
  let corner = quadCorner(vertex);
  let glyph = max(quad.w, 1) - 1;
  var uv = (vec2f(vec2u(glyph % ${ATLAS_COLUMNS}, glyph / ${ATLAS_COLUMNS})) + corner) / vec2f(${ATLAS_COLUMNS}, ${ATLAS_ROWS});
  var sharpness = select(sizeOf(quad).y / 16 * ${DISTANCE_RANGE_PX}, 0, quad.w == 0);
  if (quad.w >= ${FIRST_SLOT}) {
    let slot = quad.w & 0xffff;
    uv = vec2f(vec2u(slot % ${SHEET_SLOTS}, slot / ${SHEET_SLOTS})) * sizes.slot + sizeOf(quad) * corner;
    sharpness = select(-2.0, -1.0, (quad.w & ${IN_COLOR}) == 0);
  }
  let color = unpackColor(quad.z);
  return Quad(place(quad, corner), uv, vec4f(color.rgb, 1) * color.a, sharpness);
}

@fragment fn fragmentMain(quad: Quad) -> @location(0) vec4f {
  if (quad.sharpness < 0) {
    let texel = textureLoad(sheet, vec2i(quad.uv), 0);
    return select(quad.color, vec4f(texel.rgb, 1) * quad.color.a, quad.sharpness < -1.5) * texel.a;
  }
  if (quad.sharpness == 0) { return quad.color; }
  // Stems are one pixel wide. A little extra weight lets them reach their full colour.
  return quad.color * saturate((textureSampleLevel(font, fontSampler, quad.uv, 0).r - 0.5) * quad.sharpness * 1.15 + 0.6);
}`
