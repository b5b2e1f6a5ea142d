// The stored part `tabs`. A save often reloads the page, and the editor comes back as it was.
import { ChangeSet } from '@codemirror/state'
import { isText, type PartFormat, type Storage } from '../../../engine/base/storage.ts'
import { isFields } from '../../../engine/base/stored-map.ts'
import { errorText } from '../../../engine/base/text.ts'
import type { Step } from '../text/text-buffer.ts'
import { Tab } from './tab.ts'
import type { Workspace } from './workspace.ts'

/** Of one tab's undo steps, as JSON. The newest that fit are kept. */
const MAX_UNDO_LENGTH = 20_000

/** Unsaved text, and the hash of the file that it started from. */
interface Draft {
  readonly text: string
  readonly hash: string
}

interface StoredTab {
  readonly path: string
  /** The anchor, the caret, and how many lines and columns it is scrolled by. */
  readonly place: readonly [number, number, number, number]
  /** Of the file when the undo steps were stored, or '' if they apply to its draft. */
  readonly hash: string
  readonly undo: readonly unknown[]
}

/** What the window around the tabs keeps. */
export interface WindowState {
  /** Whether it had the keys. */
  readonly typing: boolean
  /** As shares of the canvas, once the user has chosen a size. */
  readonly size: readonly [width: number, height: number] | null
}

interface Stored extends WindowState {
  readonly tabs: readonly StoredTab[]
  readonly active: string
  readonly markers: boolean
  readonly drafts: Readonly<Record<string, Draft>>
}

const areNumbers = (value: unknown, count: number): boolean =>
  Array.isArray(value) && value.length === count && value.every(Number.isFinite)

const isTab = (tab: unknown): boolean =>
  isFields(tab) && isText(tab.path) && isText(tab.hash) && areNumbers(tab.place, 4) && Array.isArray(tab.undo)

const isDraft = (draft: unknown): boolean => isFields(draft) && isText(draft.text) && isText(draft.hash)

const FORMAT: PartFormat<Stored> = {
  part: 'tabs',
  empty: { tabs: [], active: '', markers: true, drafts: {}, typing: false, size: null },
  check: (data): data is Stored =>
    isFields(data) &&
    Array.isArray(data.tabs) &&
    data.tabs.every(isTab) &&
    isFields(data.drafts) &&
    Object.values(data.drafts).every(isDraft) &&
    (data.size === null || areNumbers(data.size, 2)),
  // A note of each change would hold whole files. `holdsDrafts` finds a write that was lost.
  note: () => null,
  redo: (data) => data,
}

function packSteps(steps: readonly Step[]): unknown[] {
  const packed: unknown[] = []
  let room = MAX_UNDO_LENGTH
  for (const { changes, selection } of steps.toReversed()) {
    const step = [changes.toJSON(), selection.anchor, selection.head]
    room -= JSON.stringify(step).length
    if (room < 0) break
    packed.unshift(step)
  }
  return packed
}

/** None, unless all can be read and lead back from a text of this length. */
function unpackSteps(packed: readonly unknown[], length: number): Step[] {
  try {
    const steps = (packed as [unknown, number, number][]).map(([json, anchor, head]) => ({
      changes: ChangeSet.fromJSON(json),
      selection: { anchor: anchor | 0, head: head | 0 },
    }))
    return steps.every(({ changes }, i) => changes.length === (steps[i + 1]?.changes.newLength ?? length)) ? steps : []
  } catch {
    return []
  }
}

function packTab({ path, buffer, viewport, dirty, disk }: Tab): StoredTab {
  const { anchor, head } = buffer.selection
  const place = [anchor, head, viewport.firstLine - 1, viewport.firstColumn] as const
  return { path, place, hash: dirty ? '' : disk.hash, undo: packSteps(buffer.undoSteps) }
}

/** Keeps a workspace over a reload. Of the drafts, it replaces only those that this page has read or written. */
export class StoredTabs {
  readonly #storage: Storage
  readonly #workspace: Workspace
  readonly #ownDrafts = new Map<string, string>()
  #lastWritten = ''

  constructor(storage: Storage, workspace: Workspace) {
    this.#storage = storage
    this.#workspace = workspace
  }

  /** Whether all unsaved text would come back after a reload. */
  get holdsDrafts(): boolean {
    const drafts = this.#storage.read(FORMAT)?.drafts
    return this.#workspace.tabs.every(
      ({ path, dirty, buffer }) => !dirty || drafts?.[path]?.text === buffer.doc.toString(),
    )
  }

  async restore(): Promise<WindowState> {
    const workspace = this.#workspace
    const stored = this.#storage.read(FORMAT) ?? FORMAT.empty
    const paths = new Set([...stored.tabs.map(({ path }) => path), ...Object.keys(stored.drafts)])
    const tabs = await Promise.all([...paths].map((path) => this.#reopen(path, stored)))
    await Promise.all(tabs.filter((tab) => tab !== null).map((tab) => workspace.add(tab)))
    workspace.active = workspace.find(stored.active) ?? workspace.tabs[0] ?? null
    workspace.markers = stored.markers !== false
    return { typing: stored.typing === true, size: stored.size }
  }

  write(state: WindowState): void {
    const { tabs, active, markers } = this.#workspace
    const unsaved = tabs.filter(({ dirty }) => dirty)
    const own = new Map(
      unsaved.map(({ path, buffer, baseHash }) => [path, { text: buffer.doc.toString(), hash: baseHash }]),
    )
    const rest = { ...state, tabs: tabs.map(packTab), active: active?.path ?? '', markers }
    const written = JSON.stringify([rest, [...own]])
    // What the verb forget has deleted stays deleted until something changes.
    if (written === this.#lastWritten) return
    this.#lastWritten = written

    const change = ({ drafts }: Stored): Stored => {
      const others = Object.entries(drafts).filter(([path, { text }]) => this.#ownDrafts.get(path) !== text)
      return { ...rest, drafts: Object.fromEntries([...own, ...others]) }
    }
    this.#storage.update(FORMAT, change, 'all')
    this.#storage.flush()
    const stored = this.#storage.read(FORMAT)?.drafts
    for (const [path, { text }] of own) if (stored?.[path]?.text === text) this.#ownDrafts.set(path, text)
  }

  /** A file that cannot be read any more keeps its tab only if it has a draft. */
  async #reopen(path: string, stored: Stored): Promise<Tab | null> {
    const { sources } = this.#workspace
    const draft = Object.hasOwn(stored.drafts, path) ? stored.drafts[path] : undefined
    let tab: Tab
    try {
      tab = new Tab(sources, path, await sources.read(path), draft?.text)
    } catch (error) {
      if (!draft) return null
      tab = new Tab(sources, path, { text: '', hash: draft.hash, diagnostic: null }, draft.text)
      tab.problem = errorText(error)
    }
    if (draft) this.#ownDrafts.set(path, draft.text)
    if (draft && tab.dirty) tab.baseHash = draft.hash

    const kept = stored.tabs.find((each) => each.path === path)
    if (!kept) return tab
    const { buffer, viewport, disk } = tab
    const [anchor, head, top, left] = kept.place
    buffer.select(Math.round(anchor), Math.round(head))
    viewport.top = top
    viewport.left = left
    if (kept.hash === (draft ? '' : disk.hash)) buffer.undoSteps = unpackSteps(kept.undo, buffer.doc.length)
    return tab
  }
}
