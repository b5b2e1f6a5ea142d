import { FIRST_IMAGE, FIRST_SLOT, IN_COLOR, type QuadBatch } from '../../../paint/quad-batch.ts'
import {
  ATLAS_COLUMNS,
  ATLAS_HEIGHT,
  ATLAS_ROWS,
  ATLAS_WIDTH,
  decodeAtlas,
  DISTANCE_RANGE_PX,
  glyphsNeeded,
} from '../../../paint/font/baked-font.ts'
import { type GlyphSheet, SHEET_SLOTS } from '../../../paint/glyph-sheet.ts'
import { SheetTexture } from './sheet-texture.ts'
import { type GlState, Unit } from './gl-state.ts'
import { ImagePass } from './image-pass.ts'
import { createProgram } from './program.ts'
import { QUAD_GLSL, type QuadIndices } from './quad-indices.ts'
import { QuadRecords, RECORDS_GLSL } from './quad-records.ts'

/** The components x, y, z and w of `quad` are the words POSITION, SIZE, COLOR and GLYPH of quad-batch.ts. */
const VERTEX = /* glsl */ `${QUAD_GLSL}${RECORDS_GLSL}
uniform vec2 uCanvas;
uniform int uFirst;
uniform vec2 uSlot; // the size of a slot of the sheet
out vec2 vUv;
flat out vec4 vColor;
// Device pixels across the atlas's range of distances. 0 is a rectangle, -1 a slot to tint, and -2 a slot in colour.
flat out float vSharpness;

void main() {
  uvec4 quad = record(uFirst + min(quadIndex(), uQuads.x - 1));
  vec2 origin = vec2(ivec2(quad.x << 16, quad.x) >> 16);
  vec2 size = vec2(quad.y & 0xffffu, quad.y >> 16);
  int glyph = max(int(quad.w) - 1, 0);
  vUv = (vec2(glyph % ${ATLAS_COLUMNS}, glyph / ${ATLAS_COLUMNS}) + quadCorner()) / vec2(${ATLAS_COLUMNS}, ${ATLAS_ROWS});
  vSharpness = quad.w == 0u ? 0.0 : size.y / 16.0 * float(${DISTANCE_RANGE_PX});
  if (quad.w >= ${FIRST_SLOT}u) {
    int slot = int(quad.w & 0xffffu);
    vUv = vec2(slot % ${SHEET_SLOTS}, slot / ${SHEET_SLOTS}) * uSlot + size * quadCorner();
    vSharpness = (quad.w & ${IN_COLOR}u) == 0u ? -1.0 : -2.0;
  }
  vColor = unpackColor(quad.z);
  vColor.rgb *= vColor.a;
  vec2 unit = (origin + size * quadCorner()) / uCanvas;
  gl_Position = quadIndex() < uQuads.x ? vec4(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.5, 1.0) : NOWHERE;
}`

const FRAGMENT = /* glsl */ `
uniform sampler2D uFont;
uniform sampler2D uSheet;
in vec2 vUv;
flat in vec4 vColor;
flat in float vSharpness;
out vec4 color;

void main() {
  float coverage = 1.0;
  // Stems are one pixel wide. A little extra weight lets them reach their full colour.
  if (vSharpness > 0.0) coverage = clamp((textureLod(uFont, vUv, 0.0).r - 0.5) * vSharpness * 1.15 + 0.6, 0.0, 1.0);
  color = vColor * coverage;
  if (vSharpness < 0.0) {
    vec4 texel = texelFetch(uSheet, ivec2(vUv), 0);
    color = (vSharpness < -1.5 ? vec4(texel.rgb, 1.0) * vColor.a : vColor) * texel.a;
  }
}`

/** Draws panels, graphs and text in one call, and one more after each image. */
export class QuadPass {
  readonly #context: GlState
  readonly #indices: QuadIndices
  readonly #program
  readonly #records: QuadRecords
  readonly #font: WebGLTexture
  #glyphsUploaded = 0
  #images: ImagePass | null = null
  #sheet: SheetTexture | null = null
  /** The uniforms' current values. Comparing with them is cheaper than a redundant GL call. */
  #width = 0
  #height = 0
  #first = 0

  constructor(context: GlState, indices: QuadIndices) {
    const { gl } = context
    this.#context = context
    this.#indices = indices
    this.#program = createProgram(gl, VERTEX, FRAGMENT, [
      'uQuads',
      'uRecords',
      'uPatch',
      'uPatched',
      'uFont',
      'uSheet',
      'uSlot',
      'uCanvas',
      'uFirst',
    ])
    this.#records = new QuadRecords(context, this.#program.uniforms)
    context.state.useProgram(this.#program.handle)
    gl.uniform1i(this.#program.uniforms.uRecords, Unit.records)
    gl.uniform1i(this.#program.uniforms.uFont, Unit.font)
    // Until there is a sheet, its sampler points at the font, because WebGL warns about a unit with no texture.
    gl.uniform1i(this.#program.uniforms.uSheet, Unit.font)

    this.#font = context.createTexture(Unit.font, gl.R8, ATLAS_WIDTH, ATLAS_HEIGHT, gl.LINEAR)
  }

  draw(batch: QuadBatch, sheet: GlyphSheet, width: number, height: number): void {
    if (batch.count === 0) return
    const context = this.#context
    const { handle, uniforms } = this.#program
    context.state.useProgram(handle)
    context.viewport(0, 0, width, height)
    if (this.#glyphsUploaded < glyphsNeeded()) this.#uploadFont()
    context.bindToSample(Unit.font, this.#font)
    this.#records.send(batch)
    if (width !== this.#width || height !== this.#height) {
      this.#width = width
      this.#height = height
      context.gl.uniform2f(uniforms.uCanvas, width, height)
    }
    if (sheet.slots.length > 0) {
      this.#sheet ??= new SheetTexture(context)
      this.#sheet.bind(sheet)
      context.gl.uniform1i(uniforms.uSheet, Unit.sheet)
      context.gl.uniform2f(uniforms.uSlot, sheet.slotWidth, sheet.slotHeight)
    }
    let first = 0
    for (let i = 0; batch.images.length > 0 && i < batch.count; i++) {
      const glyph = batch.glyphAt(i)
      if (glyph < FIRST_IMAGE) continue
      const x = batch.xAt(i)
      const y = batch.yAt(i)
      const w = batch.widthAt(i)
      const h = batch.heightAt(i)
      this.#drawRun(first, i)
      this.#images ??= new ImagePass(context, this.#indices)
      this.#images.draw(batch.images[glyph - FIRST_IMAGE], [
        (2 * x) / width - 1,
        1 - (2 * (y + h)) / height,
        (2 * w) / width,
        (2 * h) / height,
      ])
      context.state.useProgram(handle)
      first = i + 1
    }
    this.#drawRun(first, batch.count)
  }

  dispose(): void {
    this.#images?.dispose()
    this.#sheet?.dispose()
    this.#records.dispose()
    this.#context.gl.deleteTexture(this.#font)
    this.#context.gl.deleteProgram(this.#program.handle)
  }

  #uploadFont(): void {
    const { gl } = this.#context
    this.#context.bind(Unit.font, this.#font)
    this.#context.unpackPlainly()
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ATLAS_WIDTH, ATLAS_HEIGHT, gl.RED, gl.UNSIGNED_BYTE, decodeAtlas())
    this.#glyphsUploaded = glyphsNeeded()
  }

  #drawRun(first: number, end: number): void {
    if (end === first) return
    const { uniforms } = this.#program
    if (first !== this.#first) {
      this.#first = first
      this.#context.gl.uniform1i(uniforms.uFirst, first)
    }
    this.#indices.draw(end - first, uniforms.uQuads)
  }
}
