import { plural } from '../../../engine/base/text.ts'
import type { Pass } from '../../../engine/profiling/frame-data.ts'
import { targetText } from './target-text.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const MAX_NODES = 14
const LANE_WIDTH = 6
const NODE_GAP = 4
const LINE = theme.cellHeight

interface Node {
  readonly name: string
  readonly counts: string
  readonly details: string[]
  readonly description: string
  readonly color: number
  readonly y: number
  /** The y of each pass that samples what this one drew. */
  readonly readers: number[]
  lane: number
}

function detailsOf({ writes, reads, inputs }: Pass): string[] {
  const listed = writes.length > 2 ? writes.slice(-1) : writes
  const earlier = reads.filter((target) => !inputs.some((input) => input.writes.includes(target)))
  return [
    ...listed.map((target) => `→ ${targetText(target)}`),
    ...(listed.length < writes.length ? [`  by way of ${plural(writes.length - 1, 'more target')}`] : []),
    ...(earlier.length > 0 ? [`← ${earlier.map(({ name }) => name).join(', ')} (from an earlier frame)`] : []),
  ]
}

function countsOf({ calls, triangles, dispatches }: Pass): string {
  const draws = `${plural(calls, 'draw')}, ${plural(triangles, 'tri')}`
  if (dispatches === 0) return draws
  return plural(dispatches, 'dispatch', 'dispatches') + (calls > 0 ? `, ${draws}` : '')
}

/** Each pass that is sampled gets a lane down to its last reader. Short runs lie nearest the names, so few lines cross. */
function layOut(passes: readonly Pass[], golden: boolean): { nodes: Node[]; height: number; lanes: number } {
  let height = 0
  const nodes = passes.map((pass, i): Node => {
    // A composer's two buffers swap, so which one a pass has depends on how many frames were drawn.
    const details = detailsOf(pass).map((line) => (golden ? line.replace(/composer\.\S+/g, 'composer.#') : line))
    const counts = countsOf(pass)
    const from = pass.inputs.length > 0 ? ` ← ${pass.inputs.map(({ name }) => name).join(', ')}` : ''
    const y = height
    height += (1 + details.length) * LINE + NODE_GAP
    const description = [`${pass.label}: ${counts}`, ...details.map((line) => line.trim())].join(' ') + from
    return {
      name: pass.label,
      counts,
      details,
      description,
      color: theme.series[i % theme.series.length],
      y,
      readers: [],
      lane: 0,
    }
  })
  passes.forEach((pass, i) => pass.inputs.forEach((input) => nodes[passes.indexOf(input)]?.readers.push(nodes[i].y)))
  const runs = nodes
    .filter(({ readers }) => readers.length > 0)
    .map((node) => ({ node, top: Math.min(node.y, ...node.readers), bottom: Math.max(node.y, ...node.readers) }))
    .sort((a, b) => a.bottom - a.top - (b.bottom - b.top))
  runs.forEach(({ node, top, bottom }, i) => {
    const crossing = runs.slice(0, i).filter((other) => other.top < bottom && other.bottom > top)
    node.lane = 1 + Math.max(0, ...crossing.map((other) => other.node.lane))
  })
  return { nodes, height: height - NODE_GAP, lanes: Math.max(0, ...nodes.map(({ lane }) => lane)) }
}

export function graphPanel(history: FrameHistory, wantGraph: () => void): (ui: PanelUi) => void {
  let picture: ReturnType<typeof layOut> | null = null
  const paint = (ui: PanelUi): void => {
    const { passes, graphed } = history
    if (!graphed) picture = null
    else if (ui.refresh || !picture) picture = layOut(passes.slice(0, MAX_NODES), ui.golden)
    ui.status(picture ? plural(passes.length, 'pass', 'passes') : 'waiting for a frame')
    if (!picture) return

    const sketch = ui.sketch(picture.height)
    const dotX = picture.lanes * LANE_WIDTH + 2
    const textX = dotX + 14
    for (const { name, counts, details, description, color, y, readers, lane } of picture.nodes) {
      const laneX = dotX - 2 - lane * LANE_WIDTH
      // A line leaves at the foot of a dot, and arrives at its head.
      if (lane > 0) sketch.rect(laneX, y + 10, dotX - laneX, 2, color)
      for (const readerY of readers) {
        sketch.rect(laneX, Math.min(y + 10, readerY + 4), 2, Math.abs(readerY - y - 6) + 2, color)
        sketch.rect(laneX, readerY + 4, dotX - laneX, 2, color)
      }
      sketch.rect(dotX, y + 4, 8, 8, color)
      const countsX = sketch.width - counts.length * sketch.cellWidth
      sketch.text(name, textX, y, theme.text, countsX - textX - sketch.cellWidth)
      sketch.text(counts, countsX, y, theme.text)
      details.forEach((line, n) => sketch.text(line, textX, y + (n + 1) * LINE, theme.dim))
      sketch.describe(description)
    }
    if (passes.length > MAX_NODES) ui.text(`and ${passes.length - MAX_NODES} more: type frame`, theme.dim)
  }
  return (ui) => {
    wantGraph()
    ui.still(paint)
  }
}
