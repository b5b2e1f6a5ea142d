// @ts-expect-error It has no types. The build copies it in, so that a game's bundler never looks for troika.
import fontParser from 'troika-three-text/src/FontParser.js'
import { clustersOf } from '../../../console/text-cells.ts'
import { clip, countText, errorText, quote } from '../../../engine/base/text.ts'
import { real } from '../../../engine/time/real-time.ts'

const PATIENCE_MS = 15_000
const MAX_CHARACTERS = 10_000

/** A character of a game's own font. */
export interface Outline {
  /** In ems, with y up from the baseline. */
  readonly path: Path2D
  readonly advanceEm: number
}

/** What troika's parser gives. */
interface ParsedFont {
  unitsPerEm: number
  supportsCodePoint(code: number): boolean
  forEachGlyph(
    text: string,
    size: number,
    spacing: number,
    each: (glyph: { path: string }, x: number, y: number) => void,
  ): number
}

async function parseFont(url: string): Promise<ParsedFont> {
  const response = await fetch(url, { signal: AbortSignal.timeout(2 * PATIENCE_MS) })
  if (!response.ok) throw new Error(`the server answered ${response.status}. Check the URL`)
  const bytes = await response.arrayBuffer()
  if (new TextDecoder().decode(bytes.slice(0, 4)) === 'wOF2')
    throw new Error('wirehud cannot read woff2. Use a ttf, otf or woff file')
  // The parser trusts its input, so the browser checks the file first.
  await new FontFace('wirehud', bytes).load().catch(() => {
    throw new Error('it is no ttf, otf or woff file. Check the URL')
  })
  return fontParser.onMainThread(bytes)
}

function outlineOf(font: ParsedFont, cluster: string): Outline {
  const path = new Path2D()
  const scale = 1 / font.unitsPerEm
  const advanceEm = font.forEachGlyph(cluster, 1, 0, (glyph, x, y) =>
    path.addPath(new Path2D(glyph.path), { a: scale, d: scale, e: x, f: y }),
  )
  return { path, advanceEm }
}

/** The outlines of some characters of a font file. It rejects with the cause, at the latest after 15 seconds. */
export async function loadFont(url: string, characters: string): Promise<Map<string, Outline>> {
  if (typeof url !== 'string' || typeof characters !== 'string' || characters.trim() === '')
    throw new TypeError("hud.font takes a font's URL and its characters: hud.font('/noto.ttf', 'Привет')")
  let timer: unknown
  try {
    if (characters.length > MAX_CHARACTERS)
      throw new Error(`hud.font takes up to ${countText(MAX_CHARACTERS)} characters`)
    const wanted = [...new Set(clustersOf(characters.replace(/\s/g, '')).map(({ text }) => text))]
    const late = new Promise<never>((_, reject) => {
      timer = real.setTimeout(
        () => reject(new Error(`it did not arrive within ${PATIENCE_MS / 1000} seconds`)),
        PATIENCE_MS,
      )
    })
    const font = await Promise.race([late, parseFont(url)])
    const missing = wanted.filter((cluster) => !font.supportsCodePoint(cluster.codePointAt(0)!))
    if (missing.length > 0) throw new Error(`it lacks ${quote(missing.join(''))}. Leave that out, or use another font`)
    return new Map(wanted.map((cluster) => [cluster, outlineOf(font, cluster)]))
  } catch (error) {
    throw new Error(`font ${clip(url, 80)}: ${errorText(error)}`, { cause: error })
  } finally {
    real.clearTimeout(timer as never)
  }
}
