import { countText, errorText } from '../../../../engine/base/text.ts'
import type { LineDebugger, LineStop, Local } from '../../../../engine/debugger/line-debugger.ts'

export interface VariableRow {
  /** A remark says how many more there are, or why there are none. */
  readonly kind: 'scope' | 'variable' | 'remark'
  /** The same from stop to stop. */
  readonly key: string
  readonly depth: number
  readonly name: string
  readonly text: string
  /** Null for what does not unfold. */
  readonly open: boolean | null
  readonly changed: boolean
  readonly now: boolean
}

type Path = readonly string[]

/** The text of each recorded value that was listed, by the key of its path. */
type Texts = Map<string, string>

const SCOPES = ['local', 'closure', 'module'] as const
const PLAIN = { text: '', open: null, changed: false, now: false }

const keyOf = (path: Path): string => JSON.stringify(path)

const remark = (path: Path, name: string): VariableRow => ({
  ...PLAIN,
  kind: 'remark',
  key: `remark ${keyOf(path)}`,
  depth: path.length,
  name,
})

/** Names a frame by its function and its callers, which a step inside it leaves the same. */
const frameKey = ({ frames }: LineStop, index: number): string =>
  keyOf(frames.slice(index).map(({ name, file }) => `${name} ${file}`))

/** The rows of the selected frame's variables. It asks the debugger only when they may differ. */
export class VariableTree {
  rows: readonly VariableRow[] = []
  readonly #debugger: LineDebugger
  /** The rows that are not as they start: scopes start open, and variables closed. */
  readonly #flipped = new Set<string>()
  #sequence = -1
  #frame = -1
  /** What each frame has shown at this stop, and at the one before. */
  #shown = new Map<string, Texts>()
  #shownBefore = new Map<string, Texts>()
  #texts: Texts = new Map()
  #textsBefore: Texts | undefined

  constructor(lineDebugger: LineDebugger) {
    this.#debugger = lineDebugger
  }

  flip({ key }: VariableRow): void {
    if (!this.#flipped.delete(key)) this.#flipped.add(key)
    this.#frame = -1
  }

  /** The game has run on, so the next stop has nothing to be compared with. */
  forget(): void {
    this.rows = []
    this.#shown.clear()
    this.#frame = -1
  }

  update(): void {
    const { stop, sequence, frame } = this.#debugger
    if (!stop || (sequence === this.#sequence && frame === this.#frame)) return
    if (sequence !== this.#sequence) {
      this.#shownBefore = this.#shown
      this.#shown = new Map()
    }
    this.#sequence = sequence
    this.#frame = frame
    const key = frameKey(stop, frame)
    this.#texts = new Map()
    this.#textsBefore = this.#shownBefore.get(key)
    this.#shown.set(key, this.#texts)
    this.rows = this.#rowsAt([])
  }

  #rowsAt(path: Path): VariableRow[] {
    try {
      const { locals, more } = this.#debugger.locals(this.#frame, path)
      for (const { name, text, now } of locals) if (!now) this.#texts.set(keyOf([...path, name]), text)
      const rows = path.length === 0 ? this.#byScope(locals) : locals.flatMap((local) => this.#rowsOf(local, path))
      if (more > 0) rows.push(remark(path, `${countText(more)} more`))
      return rows.length > 0 ? rows : [remark(path, 'none')]
    } catch (error) {
      return [remark(path, errorText(error))]
    }
  }

  #byScope(locals: readonly Local[]): VariableRow[] {
    return SCOPES.flatMap((scope) => {
      const members = locals.filter((local) => local.scope === scope)
      if (members.length === 0) return []
      const open = !this.#flipped.has(scope)
      const heading: VariableRow = { ...PLAIN, kind: 'scope', key: scope, depth: 0, name: scope, open }
      return open ? [heading, ...members.flatMap((local) => this.#rowsOf(local, []))] : [heading]
    })
  }

  #rowsOf({ name, text, expandable, now }: Local, parent: Path): VariableRow[] {
    const path = [...parent, name]
    const key = keyOf(path)
    const before = this.#textsBefore?.get(key)
    // A variable that was not listed has just been declared, but a field may only have been folded away.
    const declared = this.#textsBefore !== undefined && parent.length === 0
    const changed = !now && (before === undefined ? declared : before !== text)
    const open = expandable ? this.#flipped.has(key) : null
    const row: VariableRow = { kind: 'variable', key, depth: parent.length, name, text, open, changed, now }
    return open ? [row, ...this.#rowsAt(path)] : [row]
  }
}
