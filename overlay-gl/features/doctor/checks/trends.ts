// What the game does again in frame after frame, and the memory that it has left behind.
import type { Object3D } from 'three'
import { bytesText, countText, plural } from '../../../../engine/base/text.ts'
import { type Census, type MemoryRow, reportMemory } from '../../../../engine/profiling/memory-ledger.ts'
import type { FrameWork, Tally } from '../evidence/frame-work.ts'
import { type Exam, inOrder, MIN_BYTES, nameList, type Problem, sum } from './problem.ts'

const MIN_UPLOADED_BYTES = 1e6
const MIN_UNUSED = 20
/** Uploads of objects with less than this share of them are left out of a finding's objects. */
const MIN_SHARE_OF_LARGEST = 0.01

const UPLOAD_FIXES = {
  buffers: 'Set needsUpdate only after a change, send only that part with addUpdateRange, or animate in a shader.',
  textures: 'Set needsUpdate only after a change, or keep the part that changes in a small texture of its own.',
}

type Names = Exam['namesOf']

/** A game that ticks less often than it draws does its work in only some of its frames. */
const recurs = (hits: readonly unknown[], work: readonly unknown[]): boolean => 2 * hits.length >= work.length

/** The largest first. An object that came up in one frame only is no cause, unless all did, as when each is made anew. */
function causesOf(tallies: readonly Tally[]): Object3D[] {
  const causes = new Map<Object3D, { amount: number; frames: number }>()
  for (const { byObject } of tallies) {
    for (const [object, amount] of byObject) {
      const before = causes.get(object) ?? { amount: 0, frames: 0 }
      causes.set(object, { amount: before.amount + amount, frames: before.frames + 1 })
    }
  }
  const all = [...causes].sort(([a, ofA], [b, ofB]) => ofB.amount - ofA.amount || a.id - b.id)
  const large = all.filter(([, { amount }]) => amount >= MIN_SHARE_OF_LARGEST * all[0][1].amount)
  const repeated = large.filter(([, { frames }]) => frames > 1)
  return (repeated.length > 0 ? repeated : large).map(([object]) => object)
}

/** The median, so that one frame's loading does not count. */
const typical = (tallies: readonly Tally[]): number =>
  tallies.map(({ total }) => total).sort((a, b) => a - b)[(tallies.length - 1) >> 1]

const forObjects = (objects: readonly Object3D[], namesOf: Names): string =>
  objects.length > 0 ? ` (for ${namesOf(objects)})` : ''

export function checkRepeatedWork(work: readonly FrameWork[], namesOf: Names, bufferAdvice?: string): Problem[] {
  const problems: Problem[] = []
  const inFrames = (hits: readonly Tally[]): string => `in each of ${hits.length} frames out of ${work.length}`

  const compiling = work.map(({ compiles }) => compiles).filter(({ total }) => total > 0)
  if (recurs(compiling, work)) {
    const objects = causesOf(compiling)
    const title = `${plural(typical(compiling), 'shader')}${forObjects(objects, namesOf)}`
    const fix = 'Keep materials and their defines, and put what changes in a uniform. Keep the number of lights fixed.'
    const compiles = (typical(compiling) * compiling.length) / work.length
    const text = `The game compiled ${title} ${inFrames(compiling)}. ${fix}`
    problems.push({ code: 'compile', title, text, objects, saves: { compiles } })
  }

  for (const kind of ['buffers', 'textures'] as const) {
    const uploading = work.map((frame) => frame[kind]).filter(({ total }) => total >= MIN_UPLOADED_BYTES)
    if (!recurs(uploading, work)) continue
    const objects = causesOf(uploading)
    const title = `${kind}${forObjects(objects, namesOf)}`
    const fix = kind === 'buffers' && bufferAdvice ? `${UPLOAD_FIXES[kind]} ${bufferAdvice}` : UPLOAD_FIXES[kind]
    const text = `The game uploaded ${bytesText(typical(uploading))} of ${title} ${inFrames(uploading)}. ${fix}`
    const uploadedBytes = Math.round((typical(uploading) * uploading.length) / work.length)
    problems.push({ code: 'upload', title, text, objects, saves: { uploadedBytes } })
  }
  return problems
}

const rowNames = (rows: readonly MemoryRow[]): string => nameList(rows.map(({ name }) => name))

/** `now` is the memory after the last frame of `work`, and `mark` after some of them. */
export function checkGrowth(
  work: readonly FrameWork[],
  mark: { census: Census; frames: number },
  now: Census,
): Problem[] {
  const growing = work.filter(({ added }) => added > 0)
  const { names, kinds } = reportMemory(now, mark.census).growth!
  const frames = work.length - mark.frames
  const addedBytes = Math.round(sum(kinds, ({ bytes }) => bytes ?? 0) / frames)
  const grew = addedBytes > 0 || sum(kinds, ({ count }) => count) > 0
  if (!recurs(growing, work) || names.length === 0 || !grew) return []
  const title = rowNames(names)
  const rate = addedBytes > 0 ? `, by ${bytesText(addedBytes)} a frame` : ''
  const fix = 'Unless a level is loading, reuse these, or call dispose() on each one that is replaced or removed.'
  const text = `What the GPU holds grew in ${growing.length} frames out of ${work.length}${rate}: ${title}. ${fix}`
  const objects = inOrder(growing.flatMap(({ allocators }) => [...allocators]))
  return [{ code: 'growth', title, text, objects, saves: { addedBytes: Math.max(addedBytes, 0) } }]
}

/** A game may keep a few assets for later. Many of one name are what a leak leaves. */
export function checkUnused(census: Census): Problem[] {
  const rows = reportMemory(census, null).unused.filter(({ count }) => count >= MIN_UNUSED)
  const bytes = sum(rows, (row) => row.bytes ?? 0)
  if (bytes < MIN_BYTES) return []
  const title = rowNames(rows)
  const count = countText(sum(rows, (row) => row.count))
  const fix = `Unless they are kept for later, call dispose() when each is removed, to save ${bytesText(bytes)}.`
  const text = `The GPU holds ${count} resources that no drawn scene uses: ${title}. ${fix}`
  return [{ code: 'unused', title, text, objects: [], saves: { bytes } }]
}
