import type { Text } from '@codemirror/state'
import { errorText } from '../../engine/base/text.ts'
import type { LineDebugger } from '../../engine/debugger/line-debugger.ts'
import { lineDebugger } from '../../engine/debugger/needs-plugin.ts'
import type { PluginLink, SourcePlace } from '../../engine/debugger/plugin-link.ts'
import { baseName } from '../../engine/debugger/session/file-names.ts'
import type { Bar } from './bar.ts'
import { closeQuestion, conflictQuestion } from './bars.ts'
import { complete, type Completion } from './completion.ts'
import { breakpointsIn, runningLine } from './debug-lines.ts'
import type { Tab } from './files/tab.ts'
import { Workspace } from './files/workspace.ts'
import { typeText } from './text/edits.ts'
import { Finder } from './text/finder.ts'
import type { Hunk } from './text/line-diff.ts'
import { indentOf } from './text/motions.ts'
import type { TextBuffer } from './text/text-buffer.ts'

export const READ_ONLY = 'read-only. To edit, write wirehud({ edit: true }) in vite.config'
/** How long a keystroke, and then its paint, may each spend on parsing. */
export const PARSE_MS = 2

export type Place = Pick<SourcePlace, 'file'> & Partial<SourcePlace>

/** All that the editor shows, and what can be done to it. It knows nothing of the DOM or of painting. */
export class Editor {
  readonly workspace: Workspace
  /** Null without `debug: true`. */
  readonly session: LineDebugger | null
  readonly finder = new Finder()
  /** Whether the keys go to the bar, and not to the code. */
  inBar = false
  /** The answer to the last thing that was done. */
  message: { text: string; failed: boolean } | null = null
  readonly changed: () => void
  // Each of these ends by itself when its tab, or its text, is no longer the one shown.
  #bar: { tab: Tab | null; bar: Bar } | null = null
  #conflict: { tab: Tab; bar: Bar } | null = null
  #completion: { doc: Text; caret: number; completion: Completion | null } | null = null
  #pinned: { doc: Text; baseline: string | null; hunk: Hunk | null } | null = null

  constructor(link: PluginLink, changed: () => void) {
    this.workspace = new Workspace(link.sources, changed)
    this.session = link.debugger
    this.changed = changed
  }

  get tab(): Tab | null {
    return this.workspace.active
  }

  /** Throws, and says how to switch it on. */
  get debugger(): LineDebugger {
    return this.session ?? lineDebugger()
  }

  /** The bar that was opened, or else the question that a change on disk raises. */
  get bar(): Bar | null {
    const { tab } = this
    if (this.#bar?.tab === tab) return this.#bar.bar
    if (!tab?.conflict) return null
    if (this.#conflict?.tab !== tab) this.#conflict = { tab, bar: conflictQuestion(this, tab) }
    return this.#conflict.bar
  }

  /** The bar, while it has the keys. */
  get activeBar(): Bar | null {
    return this.inBar ? this.bar : null
  }

  get completion(): Completion | null {
    const buffer = this.tab?.buffer
    const kept = this.#completion
    return kept && kept.doc === buffer?.doc && kept.caret === buffer.selection.head ? kept.completion : null
  }

  set completion(completion: Completion | null) {
    const buffer = this.tab?.buffer
    this.#completion = buffer ? { doc: buffer.doc, caret: buffer.selection.head, completion } : null
  }

  /** The change whose old text stays in sight. */
  get pinned(): Hunk | null {
    const { tab } = this
    const kept = this.#pinned
    return kept && kept.doc === tab?.buffer.doc && kept.baseline === tab.baseline ? kept.hunk : null
  }

  set pinned(hunk: Hunk | null) {
    this.#pinned = this.tab && { doc: this.tab.buffer.doc, baseline: this.tab.baseline, hunk }
  }

  say(text: string, failed = false): void {
    this.message = { text, failed }
  }

  /** Does what the user asked for, and shows why if that fails. Work that needs no waiting is done on return. */
  async attempt(work: () => unknown): Promise<void> {
    this.message = null
    try {
      const result = work()
      if (result instanceof Promise) {
        this.changed()
        await result
      }
    } catch (error) {
      this.say(errorText(error), true)
    }
    this.changed()
  }

  openBar(bar: Bar): void {
    this.#bar = { tab: this.tab, bar }
    this.inBar = true
  }

  closeBar(): void {
    this.#bar = null
    this.#conflict = null
    this.inBar = false
  }

  /** Opens a file with the caret at a place. That is a place in `textOf(tab)` if given, and else in the buffer. */
  async show({ file, line, column }: Place, textOf?: (tab: Tab) => string): Promise<void> {
    const { tab: before } = this
    const tab = await this.workspace.open(file)
    if (tab !== before) this.closeBar()
    if (line === undefined) return
    const found = tab.buffer.line(textOf ? tab.comparedWith(textOf(tab)).toNew(line).line : line)
    const offset = column ? Math.min(found.length, column - 1) : indentOf(found.text).length
    tab.buffer.select(found.from + offset)
    tab.viewport.revealLine(found.number)
  }

  /** Every change to the text that the user makes goes through here. */
  edit(work: (buffer: TextBuffer, tab: Tab) => void): void {
    const { tab } = this
    if (!tab) return
    if (!this.workspace.sources.writable) throw new Error(READ_ONLY)
    work(tab.buffer, tab)
    tab.viewport.revealCaret()
  }

  type(text: string): void {
    this.edit((buffer, tab) => {
      typeText(buffer, text, tab.syntax.isCode)
      if (!/^[\p{ID_Continue}$#.]$/u.test(text)) return
      const { head } = buffer.selection
      tab.syntax.advance(buffer.doc, head, PARSE_MS)
      if (tab.syntax.isCode(head - 1)) this.completion = complete(tab, this.session, false)
    })
  }

  accept({ from, choices, chosen }: Completion): void {
    this.edit((buffer) => buffer.replace(choices[chosen].word, '', from, buffer.selection.head))
  }

  async save(tab: Tab): Promise<void> {
    if (!this.workspace.sources.writable) throw new Error(READ_ONLY)
    if (!tab.dirty) return this.say('there is nothing to save')
    if (!tab.conflict && (await tab.save())) {
      if (!tab.disk.diagnostic) this.say(`saved ${baseName(tab.path)}`)
    } else if (tab.conflict) {
      this.workspace.active = tab
      this.closeBar()
      this.inBar = true
      this.say('not saved. Choose with Tab and Enter, or press Escape to go on editing', true)
    }
  }

  close(tab: Tab): void {
    if (!tab.dirty) return this.workspace.close(tab)
    this.workspace.active = tab
    this.openBar(closeQuestion(this, tab))
  }

  toggleBreakpoint(tab: Tab, bufferLine: number): void {
    const session = this.debugger
    const known = breakpointsIn(tab, session).get(bufferLine)
    if (known) {
      session.clearBreakpoints(tab.path, known.line)
      return
    }
    const wanted = runningLine(tab, session, bufferLine)
    const { line, problem } = session.setBreakpoint(tab.path, wanted)
    if (problem) this.say(problem)
    else if (line !== wanted)
      this.say(`line ${bufferLine} starts no statement, so the breakpoint is on the next that does`)
  }
}
