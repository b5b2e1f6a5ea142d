// Bakes overlay-gl/paint/font/atlas.ts. troika makes each glyph's distance field in Chromium, and this script resamples
// it onto the overlay's character cell, so that a glyph is drawn with no metrics of its own.
import { writeFileSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { createServer } from 'vite'
import { launchOptions } from '../dist/console/remote/driver/browser.js'
import { packingOf } from '../dist/overlay-gl/paint/font/glyph-order.js'
import { encodeGlyphs } from '../dist/overlay-gl/paint/font/glyph-text.js'

const range = (from, to) => String.fromCodePoint(...Array.from({ length: to - from + 1 }, (_, i) => from + i))
const CHARACTERS = `${range(0x21, 0x7e)}${range(0xa1, 0xac)}${range(0xae, 0xff)}…–—‘’“”•←↑→↓▸▾□`

async function bake(characters) {
  const { getTextRenderInfo } = await import('/node_modules/troika-three-text/dist/troika-three-text.esm.js')
  const font = '/node_modules/@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf'
  const [size, width, height, texelsPerPx, baselinePx] = [128, 21, 48, 3, 12]
  // The advance of 0.6 em fills 7 px. Capitals are 0.73 em, and are stretched to a whole 9 px to keep their edges sharp.
  const [emWidthPx, emHeightPx] = [7 / 0.6, 9 / 0.73]
  const glyphs = []
  for (const text of characters) {
    const args = { text, font, fontSize: 1, sdfGlyphSize: size, anchorY: 'top-baseline', gpuAccelerateSDF: false }
    const baked = new Promise((resolve, reject) => {
      getTextRenderInfo(args, resolve)
      // For a character that the font lacks, troika looks for a fallback online and may never call back.
      setTimeout(() => reject(new Error(`troika gave no glyph for "${text}". Is it in the font?`)), 10_000)
    })
    glyphs.push(await baked)
  }
  const source = glyphs[0].sdfTexture.image
  const gl = source.getContext('webgl')
  const pixels = new Uint8Array(source.width * source.height * 4)
  gl.readPixels(0, 0, source.width, source.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)

  return glyphs.flatMap(({ glyphBounds: [left, bottom, right, top], glyphAtlasIndices: [index], sdfExponent }) => {
    const columns = source.width / size
    const [x0, y0] = [((index >> 2) % columns) * size, Math.floor((index >> 2) / columns) * size]
    const insideEm = (x, y) => {
      const alpha = pixels[((y0 + y) * source.width + x0 + x) * 4 + (index % 4)] / 255
      const distance =
        (1 - (2 * Math.min(alpha, 1 - alpha)) ** (1 / sdfExponent)) * Math.max(right - left, top - bottom)
      return alpha > 0.5 ? distance : -distance
    }
    const cell = []
    for (let i = 0; i < width * height; i++) {
      const x = ((((i % width) + 0.5) / texelsPerPx / emWidthPx - left) / (right - left)) * size - 0.5
      const y =
        (((baselinePx - (Math.floor(i / width) + 0.5) / texelsPerPx) / emHeightPx - bottom) / (top - bottom)) * size -
        0.5
      const [cx, cy] = [x, y].map((v) => Math.max(0, Math.min(size - 1.001, v)))
      const [ix, iy] = [Math.floor(cx), Math.floor(cy)]
      const row = (at) => insideEm(ix, at) * (1 - cx + ix) + insideEm(ix + 1, at) * (cx - ix)
      const beyondEm = Math.hypot(((x - cx) / size) * (right - left), ((y - cy) / size) * (top - bottom))
      const insidePx = (row(iy) * (1 - cy + iy) + row(iy + 1) * (cy - iy) - beyondEm) * emWidthPx
      cell.push(Math.round(Math.max(0, Math.min(1, insidePx / 1.5 + 0.5)) * 24))
    }
    return cell
  })
}

const server = await createServer({ server: { host: '127.0.0.1' }, logLevel: 'error' })
const browser = await chromium.launch(launchOptions())
try {
  await server.listen()
  const page = await browser.newPage()
  await page.goto(`${server.resolvedUrls.local[0]}samples/`)
  const levels = Uint8Array.from(await page.evaluate(bake, packingOf(CHARACTERS).order))
  writeFileSync(
    'overlay-gl/paint/font/atlas.ts',
    `// Written by \`npm run font\`. JetBrains Mono, © 2020 The JetBrains Mono Project Authors, under OFL.txt.
// A glyph is 21 × 48 texels from the top left. 0 is 0.75 px or more outside the outline, and 24 as far inside.
// glyph-text.ts says how GLYPHS is packed, and glyph-order.ts in which order.
export const CHARACTERS: string = ${JSON.stringify(CHARACTERS)}
export const GLYPHS: string = '${encodeGlyphs(levels)}'
`,
  )
} finally {
  await browser.close()
  await server.close()
}
