const MEMORY_KINDS = ['geometries', 'textures', 'targets', 'programs'] as const
type MemoryKind = (typeof MEMORY_KINDS)[number]

/** One thing that holds GPU memory. */
export interface Resource {
  readonly kind: MemoryKind
  readonly name: string
  /** An estimate, or null where WebGL offers no way to make one. */
  readonly bytes: number | null
}

export interface Census {
  readonly resources: readonly Resource[]
  /** The renderer's own counts. They also include objects that have not been drawn since the census began. */
  readonly counts: Record<MemoryKind, number>
}

export interface MemoryRow {
  readonly name: string
  count: number
  bytes: number | null
}

export interface MemoryReport {
  readonly kinds: MemoryRow[]
  readonly totalBytes: number
  /** Counted by the renderer and never seen, so missing from the bytes. */
  readonly unsized: number
  readonly largest: MemoryRow[]
  /** Null without a mark. `names` has what grew, most bytes first. */
  readonly growth: { kinds: MemoryRow[]; names: MemoryRow[] } | null
}

const LISTED = 5
const SINGULAR = { geometries: 'geometry', textures: 'texture', targets: 'target', programs: 'program' }
const labelOf = ({ name, kind }: Resource): string => `${name} (${SINGULAR[kind]})`
const bySize = (a: MemoryRow, b: MemoryRow): number => (b.bytes ?? 0) - (a.bytes ?? 0) || (a.name < b.name ? -1 : 1)

function group(resources: readonly Resource[], key: (resource: Resource) => string): Map<string, MemoryRow> {
  const rows = new Map<string, MemoryRow>()
  for (const resource of resources) {
    const row = rows.get(key(resource)) ?? { name: key(resource), count: 0, bytes: null }
    rows.set(row.name, row)
    row.count++
    if (resource.bytes !== null) row.bytes = (row.bytes ?? 0) + resource.bytes
  }
  return rows
}

function kindRows({ resources, counts }: Census): MemoryRow[] {
  const seen = group(resources, ({ kind }) => kind)
  return MEMORY_KINDS.map((name) => ({
    name,
    count: counts[name],
    bytes: name === 'programs' ? null : (seen.get(name)?.bytes ?? (counts[name] > 0 ? null : 0)),
  }))
}

function minus(row: MemoryRow, before: MemoryRow | undefined): MemoryRow {
  const bytes = row.bytes === null ? null : row.bytes - (before?.bytes ?? 0)
  return { name: row.name, count: row.count - (before?.count ?? 0), bytes }
}

/** Adds a census up, and compares it with the one taken at a mark. */
export function reportMemory(now: Census, mark: Census | null): MemoryReport {
  const kinds = kindRows(now)
  const names = [...group(now.resources, labelOf).values()]
  const kindsBefore = mark && kindRows(mark)
  const namesBefore = group(mark?.resources ?? [], labelOf)
  return {
    kinds,
    totalBytes: kinds.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0),
    unsized: Math.max(0, kinds.reduce((sum, { count }) => sum + count, 0) - now.resources.length),
    largest: names
      .filter(({ bytes }) => bytes)
      .sort(bySize)
      .slice(0, LISTED),
    growth: kindsBefore && {
      kinds: kinds.map((row, i) => minus(row, kindsBefore[i])),
      names: names
        .map((row) => minus(row, namesBefore.get(row.name)))
        .filter(({ count, bytes }) => count > 0 || (bytes ?? 0) > 0)
        .sort(bySize)
        .slice(0, LISTED),
    },
  }
}
