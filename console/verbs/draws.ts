import { didYouMean } from '../../engine/base/suggest.ts'
import { clip, countText, plural, quote } from '../../engine/base/text.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import type { Reply } from '../verb.ts'

export const GROUPS = ['pass', 'material', 'geometry', 'component'] as const
export const SORTS = ['order', 'calls', 'triangles', 'instances', 'gpu', 'name'] as const
const MAX_LINES = 60
const MAX_DATA = 10_000
const MAX_NAME = 40

export interface Arrangement {
  readonly search: string
  readonly group: (typeof GROUPS)[number]
  readonly sort: (typeof SORTS)[number]
}

export interface DrawData {
  /** Its place in the frame, from 1. */
  readonly n: number
  readonly pass: string
  readonly row: string | null
  readonly name: string
  readonly material: string
  /** Null for an indirect draw call, whose counts only the GPU knows. */
  readonly triangles: number | null
  readonly instances: number | null
  readonly gpuMs: number | null
  /** Present if it comes from a render bundle. */
  readonly bundled?: true
}

interface DrawGroup {
  readonly name: string
  readonly triangles: number
  readonly gpuMs: number | null
  readonly draws: readonly DrawData[]
}

export interface DrawsReport {
  readonly groups: readonly DrawGroup[]
  /** Of the whole frame, whatever was searched for. */
  readonly calls: number
  /** The same as the game drew it. An edit in a pause makes the two differ. */
  readonly gameCalls: number
}

export interface DrawSources {
  /** How the panel lists the draw calls. */
  arrangement: Arrangement
  /** Whether times are left out of text, as for a golden. */
  readonly masked: boolean
  passNames(): string[]
  report(arrangement: Arrangement, timeFirst?: boolean): Promise<DrawsReport>
  /** Resolves to what is shown, in words. */
  showUpTo(n: number): Promise<string>
  showAll(): void
}

const AS_DRAWN: Arrangement = { search: '', group: 'pass', sort: 'order' }

/** Each group gets its share of the lines, so that a long pass does not push out the others. */
function listText(groups: readonly DrawGroup[], masked: boolean): string {
  const msText = (ms: number | null): string => (masked && ms !== null ? '##.#' : (ms?.toFixed(3) ?? '-'))
  const listed = groups.slice(0, MAX_LINES)
  const all = groups.reduce((sum, { draws }) => sum + draws.length + 1, 0)
  const share = all <= MAX_LINES ? Infinity : Math.max(0, Math.floor(MAX_LINES / listed.length) - 2)
  const rows = listed.flatMap(({ name, draws, triangles, gpuMs }) => [
    [clip(name, MAX_NAME), '', plural(draws.length, 'call'), countText(triangles), '', msText(gpuMs)],
    ...draws
      .slice(0, share)
      .map((draw) => [
        `  ${draw.n} ${clip(draw.name, MAX_NAME)}`,
        draw.row ?? '-',
        clip(draw.material, MAX_NAME),
        ...[draw.triangles, draw.instances].map((count) => (count === null ? '-' : countText(count))),
        msText(draw.gpuMs),
      ]),
    ...(share > 0 && draws.length > share ? [[`  and ${countText(draws.length - share)} more`]] : []),
  ])
  if (groups.length > listed.length) rows.push([`and ${plural(groups.length - listed.length, 'more group')}`])
  return table([['draw', 'row', 'material', 'triangles', 'instances', 'gpu ms'], ...rows])
}

/** Without a sort, the data is in the order of the frame. With one, it is in that order over all groups. */
function inOrder(groups: readonly DrawGroup[], sort: Arrangement['sort']): DrawData[] {
  const draws = groups.flatMap((group) => group.draws).sort((a, b) => a.n - b.n)
  if (sort === 'order' || sort === 'calls') return draws
  if (sort === 'name') return draws.sort((a, b) => a.name.localeCompare(b.name, 'en'))
  const key = sort === 'gpu' ? 'gpuMs' : sort
  return draws.sort((a, b) => (b[key] ?? -1) - (a[key] ?? -1))
}

function reply(report: DrawsReport, arrangement: Arrangement, masked: boolean): Partial<Reply> {
  const { groups, calls, gameCalls } = report
  const draws = inOrder(groups, arrangement.sort)
  const triangles = groups.reduce((sum, group) => sum + group.triangles, 0)
  const part = draws.length < calls ? `${countText(draws.length)} of ` : ''
  const search = arrangement.search.trim() && ` that match ${quote(arrangement.search)}`
  const lines = [`${part}${plural(calls, 'draw call')}${search}, ${plural(triangles, 'triangle')}`]
  if (draws.length > 0) lines.push(listText(groups, masked))
  if (gameCalls !== calls) lines.push(`The held frame was drawn again. The game made ${plural(gameCalls, 'call')}.`)
  const bundled = draws.filter((draw) => draw.bundled).length
  if (bundled > 0) lines.push(`Render bundles make ${countText(bundled)} of these, at the end of their pass.`)
  if (draws.some((draw) => draw.triangles === null))
    lines.push(
      'A dash for triangles is an indirect draw call. Only the GPU knows its counts, so the sums leave it out.',
    )
  if (draws.some(({ gpuMs }) => gpuMs === null)) lines.push('A dash for gpu ms is not timed yet. Type: draws time')
  if (draws.length > MAX_DATA) lines.push(`The data holds the first ${countText(MAX_DATA)}.`)
  const data = {
    draws: draws.slice(0, MAX_DATA),
    calls: draws.length,
    triangles,
    groups: groups.slice(0, MAX_DATA).map((group) => {
      return { name: group.name, calls: group.draws.length, triangles: group.triangles, gpuMs: group.gpuMs }
    }),
  }
  return { text: lines.join('\n'), data }
}

function onlyPass(report: DrawsReport, typed: string, passNames: readonly string[]): DrawsReport {
  const names = [...new Set([...report.groups.map(({ name }) => name), ...passNames])]
  const pass = names.includes(typed) ? typed : names.find((name) => name.toLowerCase() === typed.toLowerCase())
  if (pass !== undefined) return { ...report, groups: report.groups.filter(({ name }) => name === pass) }
  if (/^(on|off|toggle)$/i.test(typed)) throw new Error(`to switch the panel, type: overlay draws ${typed}`)
  const advice = didYouMean(typed, [...names, 'upto', 'all', 'time', 'sort', 'search', 'group'])
  throw new Error(`no pass is named ${quote(typed)}.${advice || ` The frame has: ${clip(names.join(', '), 400)}`}`)
}

export function addDrawsVerbs(registry: Registry, sources: DrawSources): void {
  const rearrange = async (change: Partial<Arrangement>): Promise<Partial<Reply>> => {
    const arrangement = { ...sources.arrangement, ...change }
    const report = await sources.report(arrangement)
    sources.arrangement = { ...sources.arrangement, ...change }
    return reply(report, arrangement, sources.masked)
  }
  registry.add({
    name: 'draws',
    help: "List the frame's draw calls, or those of one pass",
    args: { pass: { type: 'rest', optional: true, complete: () => sources.passNames() } },
    run: async ({ pass }) => {
      const report = await sources.report(AS_DRAWN)
      return reply(pass ? onlyPass(report, pass, sources.passNames()) : report, AS_DRAWN, sources.masked)
    },
  })
  registry.add({
    name: 'draws sort',
    help: 'List the draw calls with the largest first, here and in the panel',
    args: { by: { type: 'enum', values: SORTS, default: 'order' } },
    run: ({ by }) => rearrange({ sort: by }),
  })
  registry.add({
    name: 'draws group',
    help: 'List the draw calls in groups, here and in the panel',
    args: { by: { type: 'enum', values: GROUPS, default: 'pass' } },
    run: ({ by }) => rearrange({ group: by }),
  })
  registry.add({
    name: 'draws search',
    help: 'List the draw calls whose object, material, geometry or pass holds this. Left out, all',
    args: { text: { type: 'rest', default: '' } },
    run: ({ text }) => rearrange({ search: text }),
  })
  registry.add({
    name: 'draws time',
    help: 'Time each draw call on the GPU, and list the slowest first',
    run: async () => {
      const arrangement = { ...AS_DRAWN, sort: 'gpu' } as const
      return reply(await sources.report(arrangement, true), arrangement, sources.masked)
    },
  })
  registry.add({
    name: 'draws upto',
    help: 'Show the picture, or the render target, as it stood after this draw call',
    args: { n: { type: 'integer', min: 0 } },
    run: ({ n }) => sources.showUpTo(n),
  })
  registry.add({
    name: 'draws all',
    help: 'Show the whole frame again',
    run: () => {
      sources.showAll()
      return 'showing the whole frame'
    },
  })
}
