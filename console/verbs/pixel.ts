import { clip, countText, plural } from '../../engine/base/text.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'

const MAX_LINES = 60
const MAX_DATA = 1000

export interface PixelChange {
  /** Null, like `pass`, for a draw call that the game's own frame does not have. */
  readonly n: number | null
  readonly pass: string | null
  readonly row: string | null
  readonly name: string
  readonly material: string
  readonly target: string
  /** The colour that it left, as `#rrggbb` in sRGB. */
  readonly color: string
  /** The same as the target holds it. */
  readonly rgba: readonly number[]
}

export interface PixelHistory {
  /** In CSS pixels from the canvas's top left. */
  readonly x: number
  readonly y: number
  /** The colour before the first change, or null if the frame has no draw call to read it at. */
  readonly before: string | null
  readonly draws: readonly PixelChange[]
}

export interface PixelSources {
  readonly canvas: { readonly width: number; readonly height: number }
  pixelRatio(): number
  /** Takes device pixels from the top left. */
  trace(x: number, y: number): Promise<PixelHistory>
}

/** Two numbers from -1 to 1 are a point as `pick` takes it. Any others are CSS pixels from the top left. */
function devicePixel(x: number, y: number, sources: PixelSources): [x: number, y: number] {
  const { width, height } = sources.canvas
  const ratio = sources.pixelRatio()
  if (width * height === 0) throw new Error('the canvas has no pixels')
  if (Math.abs(x) <= 1 && Math.abs(y) <= 1) {
    const pixels = (share: number, size: number): number => Math.min(Math.floor(((share + 1) / 2) * size), size - 1)
    return [pixels(x, width), height - 1 - pixels(y, height)]
  }
  if (x >= 0 && y >= 0 && x * ratio < width && y * ratio < height) return [Math.floor(x * ratio), Math.floor(y * ratio)]
  const size = `${Math.round(width / ratio)}×${Math.round(height / ratio)}`
  throw new Error(`${x}, ${y} is off the ${size} canvas. Give pixels from its top left, or -1 to 1 across and up`)
}

function historyText({ x, y, before, draws }: PixelHistory): string {
  const place = `the pixel ${x}, ${y} from the top left`
  if (draws.length === 0) return `no draw call changed ${place}${before ? `. It is the background, ${before}` : ''}`
  const some = draws.length > MAX_LINES ? `. These are the last ${MAX_LINES}` : ''
  const rows = draws
    .slice(-MAX_LINES)
    .map(({ n, name, row, pass, target, color, rgba }) => [
      `${n === null ? '-' : countText(n)} ${clip(name, 40)}`,
      row ?? '-',
      pass ?? '-',
      target,
      color,
      rgba.map((value) => value.toFixed(3)).join(' '),
    ])
  const heading = ['draw', 'row', 'pass', 'target', 'colour', 'rgba in the target']
  return `${plural(draws.length, 'draw call')} changed ${place}, which began as ${before}${some}\n${table([heading, ...rows])}`
}

export function addPixelVerb(registry: Registry, sources: PixelSources): void {
  const AT = { type: 'number', help: 'from -1 to 1 as for pick, or CSS pixels from the top left' } as const
  registry.add({
    name: 'pixel',
    help: 'List the draw calls that changed a pixel, with the colour after each',
    args: { x: AT, y: AT },
    run: async ({ x, y }) => {
      const history = await sources.trace(...devicePixel(x, y, sources))
      return { text: historyText(history), data: { ...history, draws: history.draws.slice(-MAX_DATA) } }
    },
  })
}
