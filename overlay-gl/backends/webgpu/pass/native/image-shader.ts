import type { Image } from '../../../../paint/quad-batch.ts'
import { RECORDS_WGSL } from './quad-shader.ts'

/** All that decides the shader of a thumbnail. */
export interface ImageKind {
  readonly shape: 'flat' | 'cube' | 'multisampled'
  readonly shows: Image['shows']
  /** Whether a camera drew it. Its first row is then the top one, and a cube is mirrored. */
  readonly drawn: boolean
  readonly filtered: boolean
}

const TYPES = { flat: 'texture_2d', cube: 'texture_cube', multisampled: 'texture_multisampled_2d' }

const READS = {
  flat: /* wgsl */ `return textureSampleLevel(image, imageSampler, upright, 0);`,
  multisampled: /* wgsl */ `return textureLoad(image, vec2i(upright * vec2f(textureDimensions(image))), 0);`,
  cube: /* wgsl */ `
  let angle = (uv - 0.5) * vec2f(6.28318531, 3.14159265);
  let x = sin(angle.x) * cos(angle.y);
  return textureSampleLevel(image, imageSampler, vec3f(select(x, -x, DRAWN), sin(angle.y), -cos(angle.x) * cos(angle.y)), 0);`,
}

/** From a texel to its depth. */
const DEPTHS = { color: '0', depth: 'texel.r', packed: 'dot(texel, 255.0 / 256 / vec4f(1, 256, 65536, 16777216))' }

/** Depths crowd into a sliver of 0 to 1, so the range in use is found from a grid of samples and stretched. */
export const imageWgsl = ({ shape, shows, drawn }: ImageKind): string => /* wgsl */ `${RECORDS_WGSL}
const DRAWN = ${drawn};
const IS_DEPTH = ${shows !== 'color'};
@group(2) @binding(0) var image: ${TYPES[shape]}<f32>;
@group(2) @binding(1) var imageSampler: sampler;

fn readImage(uv: vec2f) -> vec4f {
  let upright = vec2f(uv.x, select(uv.y, 1 - uv.y, DRAWN));
  ${READS[shape]}
}
fn depthOf(texel: vec4f) -> f32 { return ${DEPTHS[shows]}; }
fn isDrawnOn(depth: f32) -> bool { return depth > 0 && depth < 0.9999999; }

struct Thumbnail {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat, either) range: vec2f,
}

@vertex fn vertexMain(@builtin(vertex_index) vertex: u32) -> Thumbnail {
  let corner = quadCorner(vertex);
  var range = vec2f(1, 0);
  for (var i = 0; IS_DEPTH && i < 1024; i++) {
    let depth = depthOf(readImage((vec2f(vec2i(i & 31, i >> 5)) + 0.5) / 32));
    if (isDrawnOn(depth)) { range = vec2f(min(range.x, depth), max(range.y, depth)); }
  }
  if (range.x > range.y) { range = vec2f(0, 1); }
  return Thumbnail(place(fetch(records, quadIndex(vertex)), corner), vec2f(corner.x, 1 - corner.y), range);
}

@fragment fn fragmentMain(thumbnail: Thumbnail) -> @location(0) vec4f {
  let texel = readImage(thumbnail.uv);
  if (IS_DEPTH) {
    let depth = depthOf(texel);
    let away = saturate((depth - thumbnail.range.x) / max(thumbnail.range.y - thumbnail.range.x, 1e-7));
    return vec4f(vec3f(select(0, 1 - 0.8 * away, isDrawnOn(depth))), 1);
  }
  let light = saturate(texel.rgb);
  return vec4f(select(1.055 * pow(light, vec3f(1 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308)), 1);
}`
