import { countText, plural, quote } from '../../engine/base/text.ts'
import { baseName } from '../../engine/debugger/session/file-names.ts'
import { type Bar, field } from './bar.ts'
import { breakpointsIn, runningLine } from './debug-lines.ts'
import type { Editor } from './editor.ts'
import type { Tab } from './files/tab.ts'
import type { Direction } from './text/motions.ts'

const MAX_QUERY_LENGTH = 200

export function findNext(editor: Editor, tab: Tab, by: Direction, from?: number): void {
  editor.finder.select(tab.buffer, by, from)
  tab.viewport.revealLine(tab.buffer.caretLine.number)
}

export function findBar(editor: Editor, tab: Tab, focus: number): Bar {
  const { finder } = editor
  const { buffer } = tab
  const { selected } = buffer
  if (selected !== '' && selected.length <= MAX_QUERY_LENGTH && !selected.includes('\n')) finder.query = selected
  const query = field('find', finder.query)
  const replacement = field('replace', '')
  const replace = (): void => {
    editor.edit(() => finder.replace(buffer, replacement.text))
    tab.viewport.revealLine(buffer.caretLine.number)
  }
  const replaceAll = (): void =>
    editor.edit(() => editor.say(`replaced ${plural(finder.replaceAll(buffer, replacement.text), 'match', 'matches')}`))
  const matchCase = {
    label: 'Aa',
    get on() {
      return finder.matchCase
    },
    press() {
      finder.matchCase = !finder.matchCase
    },
  }
  return {
    focus,
    marksMatches: true,
    fields: [query, replacement],
    buttons: [
      { label: 'replace', press: replace },
      { label: 'all', press: replaceAll },
      { label: '↑', press: () => findNext(editor, tab, -1) },
      { label: '↓', press: () => findNext(editor, tab, 1) },
      matchCase,
    ],
    get text() {
      const count = finder.matches(buffer.doc).length
      const index = finder.indexIn(buffer)
      return index < 0 ? plural(count, 'match', 'matches') : `${countText(index + 1)} of ${countText(count)}`
    },
    edited() {
      if (query.text === finder.query) return
      finder.query = query.text
      findNext(editor, tab, 1, buffer.from)
    },
    submit(shift) {
      if (this.focus === 1) replace()
      else findNext(editor, tab, shift ? -1 : 1)
    },
  }
}

/** Opens a file by a part of its path, at a line if `:27` follows. */
export function openBar(editor: Editor, typed: string): Bar {
  const name = { ...field('open', typed), anchor: typed.length }
  const list = { rows: [] as string[], chosen: 0 }
  const read = (): string[] => /^(.*?)(?::(\d*))?$/.exec(name.text.trim())!.slice(1)
  let paths: readonly string[] = []
  const filter = (): void => {
    const [part, line] = read()
    const wanted = part.toLowerCase()
    const rank = (path: string): number => Number(!baseName(path).toLowerCase().startsWith(wanted))
    const found = paths.filter((path) => path.toLowerCase().includes(wanted)).sort((a, b) => rank(a) - rank(b))
    list.rows = part === '' && line !== undefined && editor.tab ? [editor.tab.path] : found
    list.chosen = 0
  }
  const listed = editor.attempt(async () => {
    paths = await editor.workspace.sources.list()
    filter()
  })
  return {
    focus: 0,
    fields: [name],
    buttons: [],
    list,
    get text() {
      return plural(list.rows.length, 'file')
    },
    edited: filter,
    async submit() {
      await listed
      const [part, line] = read()
      if (list.rows.length === 0) throw new Error(`no file has ${quote(part)} in its path`)
      await editor.show({ file: list.rows[list.chosen], line: Number(line) || undefined })
      editor.closeBar()
    },
  }
}

export function breakpointBar(editor: Editor, tab: Tab, bufferLine: number): Bar {
  const session = editor.debugger
  const line = runningLine(tab, session, bufferLine)
  const { text: lineText } = tab.buffer.doc.line(bufferLine)
  const ran = session.textOf(tab.path)
  const known = breakpointsIn(tab, session).get(bufferLine)
  const condition = field('stop if', known?.condition ?? '')
  const fromHit = field('from hit', String(known?.fromHit ?? 1), 6)
  const set = (): void => {
    const count = fromHit.text.trim() || '1'
    if (!/^\d+$/.test(count)) throw new Error(`from hit takes a whole number from 1, got ${quote(count)}`)
    if (session.textOf(tab.path) !== ran)
      throw new Error(`the file has loaded again. Choose ${quote(lineText.trim())} again`)
    session.setBreakpoint(tab.path, line, { condition: condition.text, fromHit: Number(count) })
    editor.closeBar()
  }
  return {
    text: `line ${bufferLine}`,
    focus: 0,
    fields: [condition, fromHit],
    buttons: [{ label: 'set breakpoint', press: set }],
    submit: set,
  }
}

export function closeQuestion(editor: Editor, tab: Tab): Bar {
  const discard = (): void => {
    editor.closeBar()
    editor.workspace.close(tab)
  }
  const save = async (): Promise<void> => {
    editor.closeBar()
    await editor.save(tab)
    if (!tab.dirty) editor.workspace.close(tab)
  }
  return {
    text: `${baseName(tab.path)} has unsaved edits.`,
    focus: -1,
    fields: [],
    buttons: [
      { label: 'save', press: save },
      { label: 'discard', press: discard },
      { label: 'cancel', press: () => editor.closeBar() },
    ],
  }
}

export function conflictQuestion(editor: Editor, tab: Tab): Bar {
  const overwrite = (): Promise<void> => {
    editor.closeBar()
    tab.keepEdits()
    return editor.save(tab)
  }
  const reload = (): void => {
    editor.closeBar()
    tab.dropEdits()
    editor.say('loaded the text on disk. Undo brings your edits back')
  }
  return {
    text: `${baseName(tab.path)} has changed on disk.`,
    focus: -1,
    fields: [],
    buttons: [
      { label: 'load it', press: reload },
      { label: 'overwrite it', press: overwrite },
    ],
  }
}
