import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { quote } from '../../../engine/base/text.ts'
import { toJson } from '../../../engine/base/detach.ts'

const PAGE_CHARACTERS = 16_000
const KEPT_RESULTS = 16
const PNG_URL = /"data:image\/png;base64,([\w+/=]+)"/g

type Content = CallToolResult['content']

export const image = (png: Buffer | string): Content[number] => ({
  type: 'image',
  mimeType: 'image/png',
  data: png.toString('base64'),
})

/** The same fields, with the words and numbers that sum a result up before its lists and tables. */
function summaryFirst(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  const rank = ([, field]: [string, unknown]): number => (typeof field === 'object' ? toJson(field).length : 0)
  const ranked = Object.entries(value).map((entry) => ({ entry, rank: rank(entry) }))
  return Object.fromEntries(ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry))
}

/** Turns values into tool results. A long one is kept and given in pages, so that its call need not be made again. */
export class Results {
  readonly #kept = new Map<number, string>()
  #count = 0

  /** Text as it is, and anything else as JSON. A PNG data URL in it becomes an image. */
  of(value: unknown): Content {
    const images: Content = []
    const extractImage = (_: string, png: string): string => {
      images.push(image(png))
      return '"(the image below)"'
    }
    const text = typeof value === 'string' ? value : toJson(value).replace(PNG_URL, extractImage)
    if (text.length <= PAGE_CHARACTERS) return [{ type: 'text', text }, ...images]
    this.#count++
    this.#kept.set(this.#count, typeof value === 'string' ? text : toJson(summaryFirst(JSON.parse(text))))
    this.#kept.delete(this.#count - KEPT_RESULTS)
    return [...this.page(`${this.#count}:1`), ...images]
  }

  page(cursor: string): Content {
    const [id, number] = cursor.split(':').map(Number)
    const text = this.#kept.get(id)
    const pages = Math.ceil((text?.length ?? 0) / PAGE_CHARACTERS)
    if (text === undefined || !Number.isInteger(number) || number < 1 || number > pages)
      throw new Error(`there is no page ${quote(cursor)}. The last ${KEPT_RESULTS} long results are kept`)
    const next = number < pages ? ` Call next_page with the cursor "${id}:${number + 1}", or ask for less.` : ''
    return [
      { type: 'text', text: text.slice((number - 1) * PAGE_CHARACTERS, number * PAGE_CHARACTERS) },
      { type: 'text', text: `Page ${number} of ${pages}.${next}` },
    ]
  }
}
