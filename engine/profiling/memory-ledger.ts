const MEMORY_KINDS = ['geometries', 'textures', 'targets', 'programs', 'buffers'] as const
type MemoryKind = (typeof MEMORY_KINDS)[number]

/** It reads `name size (noun)`. The size is there for what has no name of its own. */
export interface Label {
  readonly kind: MemoryKind
  readonly name: string
  readonly size?: string
  readonly noun: string
}

/** One thing that holds GPU memory. */
export interface Resource extends Label {
  /** The same in each census. It keeps nothing of the game's scene alive. */
  readonly id: object
  /** Null where the size cannot be known. */
  bytes: number | null
  /** The part of `bytes` that was allocated before the counting began. */
  estimatedBytes: number
  /** The part that nothing in use refers to. */
  unusedBytes: number
}

export interface Census {
  readonly resources: readonly Resource[]
  /** The renderer's own count. Geometries that share their buffers are one resource. */
  readonly geometries: number
  /** How many the renderer held before the counting began, and that have not been found since. */
  readonly unseen: { readonly geometries: number; readonly textures: number }
  /** How many objects and allocations were gone through. */
  readonly work: number
}

export interface MemoryRow {
  readonly name: string
  count: number
  bytes: number | null
  /** Set if any of the bytes are an estimate. */
  estimated?: true
}

export interface MemoryReport {
  readonly kinds: MemoryRow[]
  readonly totalBytes: number
  /** The part of `totalBytes` that is an estimate. */
  readonly estimatedBytes: number
  /** How many objects have a size that is not known, and so are missing from the bytes. */
  readonly unsized: number
  readonly largest: MemoryRow[]
  /** `largest` at greater length. */
  readonly named: MemoryRow[]
  /** What no scene in use refers to, most bytes first. A leak ends up here. */
  readonly unused: MemoryRow[]
  /** Null without a mark. `names` has what grew, most bytes first. */
  readonly growth: { kinds: MemoryRow[]; names: MemoryRow[] } | null
}

const LISTED = 5
const NAMED = 50
/** Effects keep a spare target or two of one name. */
const SPARE_TARGETS = 2

const bySize = (a: MemoryRow, b: MemoryRow): number => (b.bytes ?? 0) - (a.bytes ?? 0) || (a.name < b.name ? -1 : 1)
const textOf = ({ size, noun }: Label, name: string): string => `${[name, size].filter(Boolean).join(' ')} (${noun})`
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

/** Gives each resource its row's name. Many names that differ only in their numbers share a row, such as `chunk #,#`. */
function nameRows(resources: readonly Resource[]): Map<object, string> {
  const families = new Map<string, Set<string>>()
  const familyNames = resources.map((resource) => {
    const family = textOf(resource, resource.name.replace(/((?<![a-z\d])-)?\d+/gi, '#'))
    families.set(family, (families.get(family) ?? new Set<string>()).add(resource.name))
    return family
  })
  return new Map(
    resources.map((resource, i) => {
      const family = familyNames[i]
      return [resource.id, families.get(family)!.size > LISTED ? family : textOf(resource, resource.name)]
    }),
  )
}

function group(resources: readonly Resource[], key: (resource: Resource) => string): Map<string, MemoryRow> {
  const rows = new Map<string, MemoryRow>()
  for (const resource of resources) {
    const name = key(resource)
    const row = rows.get(name) ?? { name, count: 0, bytes: null }
    rows.set(name, row)
    row.count++
    if (resource.bytes !== null) row.bytes = (row.bytes ?? 0) + resource.bytes
    if (resource.estimatedBytes > 0) row.estimated = true
  }
  return rows
}

function kindRows({ resources, geometries, unseen }: Census): MemoryRow[] {
  const seen = group(resources, ({ kind }) => kind)
  return MEMORY_KINDS.map((name) => {
    const row = seen.get(name) ?? { name, count: 0, bytes: name === 'programs' ? null : 0 }
    const missing = name === 'geometries' || name === 'textures' ? unseen[name] : 0
    if (row.count === 0 && missing > 0) row.bytes = null
    row.count = name === 'geometries' ? geometries : row.count + missing
    return row
  })
}

function minus(row: MemoryRow, before: MemoryRow | undefined): MemoryRow {
  const bytes = row.bytes === null ? null : row.bytes - (before?.bytes ?? 0)
  return { name: row.name, count: row.count - (before?.count ?? 0), bytes }
}

const isListed = ({ name, count }: MemoryRow): boolean => name !== 'buffers' || count !== 0

function growthOf(now: Census, mark: Census): NonNullable<MemoryReport['growth']> {
  // An estimate that was found after the mark was there before it.
  const marked = new Set(mark.resources.map(({ id }) => id))
  const found = now.resources.filter(({ id, estimatedBytes }) => estimatedBytes > 0 && !marked.has(id))
  const earlier = [...mark.resources, ...found.map((resource) => ({ ...resource, bytes: resource.estimatedBytes }))]
  const foundTextures = found.filter(({ kind }) => kind === 'textures' || kind === 'targets').length
  const unseen = { ...mark.unseen, textures: Math.max(now.unseen.textures, mark.unseen.textures - foundTextures) }
  const kindsBefore = kindRows({ ...mark, resources: earlier, unseen })

  // What has been renamed since the mark goes by its new name in both.
  const names = nameRows([...earlier, ...now.resources])
  const nameOf = ({ id }: Resource): string => names.get(id)!
  const namesBefore = group(earlier, nameOf)
  return {
    kinds: kindRows(now)
      .map((row, i) => minus(row, kindsBefore[i]))
      .filter(isListed),
    names: [...group(now.resources, nameOf).values()]
      .map((row) => minus(row, namesBefore.get(row.name)))
      .filter(({ count, bytes }) => count > 0 || (bytes ?? 0) > 0)
      .sort(bySize)
      .slice(0, LISTED),
  }
}

/** Adds a census up, and compares it with the one taken at a mark. */
export function reportMemory(now: Census, mark: Census | null): MemoryReport {
  const { resources, unseen } = now
  const names = nameRows(resources)
  const largestOf = (some: readonly Resource[]): MemoryRow[] =>
    [...group(some, ({ id }) => names.get(id)!).values()].filter(({ bytes }) => bytes).sort(bySize)
  const named = largestOf(resources).slice(0, NAMED)
  const unused = resources
    .filter(({ unusedBytes }) => unusedBytes > 0)
    .map((one) => ({ ...one, bytes: one.unusedBytes }))
  const sizeless = resources.filter(({ kind, bytes }) => bytes === null && kind !== 'programs')
  return {
    kinds: kindRows(now).filter(isListed),
    totalBytes: sum(resources.map(({ bytes }) => bytes ?? 0)),
    estimatedBytes: sum(resources.map(({ estimatedBytes }) => estimatedBytes)),
    unsized: unseen.geometries + unseen.textures + sizeless.length,
    largest: named.slice(0, LISTED),
    named,
    unused: largestOf(unused)
      .filter(({ name, count }) => count > SPARE_TARGETS || !name.endsWith('(target)'))
      .slice(0, LISTED),
    growth: mark && growthOf(now, mark),
  }
}
