// The editor's keys. In these tables `ctrl` stands for Cmd too.
import { chordsOf, type KeyPress } from '../key-names.ts'
import type { Bar } from './bar.ts'
import { findNext } from './bars.ts'
import { editBreakpoint, find, goToChange, pickFile, revertChange, switchTab, toggleMarkers } from './commands.ts'
import { complete, type Completion } from './completion.ts'
import type { Editor } from './editor.ts'
import type { Tab } from './files/tab.ts'
import { breakLine, erase, indent, outdent } from './text/edits.ts'
import { byWord, type Direction, lineStart, moveLines, moveSideways, moveTo } from './text/motions.ts'
import type { TextBuffer } from './text/text-buffer.ts'

type Motion = (buffer: TextBuffer, extend: boolean, tab: Tab) => void
type Action = () => unknown

const to =
  (place: (buffer: TextBuffer, head: number) => number): Motion =>
  (buffer, extend) =>
    moveTo(buffer, place(buffer, buffer.selection.head), extend)

const word = (by: Direction): Motion => to(({ doc }, head) => byWord(doc, head, by))
const home = to(({ doc }, head) => lineStart(doc, head))
const end = to(({ caretLine }) => caretLine.to)
const top = to(() => 0)
const bottom = to(({ doc }) => doc.length)
const page =
  (by: Direction): Motion =>
  (buffer, extend, { viewport }) => {
    const lines = by * Math.max(1, viewport.rows - 1)
    viewport.top += lines
    moveLines(buffer, lines, extend)
  }

/** With Shift they select. */
const MOTIONS: Record<string, Motion> = {
  left: (buffer, extend) => moveSideways(buffer, -1, extend),
  right: (buffer, extend) => moveSideways(buffer, 1, extend),
  up: (buffer, extend) => moveLines(buffer, -1, extend),
  down: (buffer, extend) => moveLines(buffer, 1, extend),
  'ctrl+left': word(-1),
  'ctrl+right': word(1),
  'alt+left': word(-1),
  'alt+right': word(1),
  home,
  end,
  'meta+left': home,
  'meta+right': end,
  'ctrl+home': top,
  'ctrl+end': bottom,
  'meta+up': top,
  'meta+down': bottom,
  pageup: page(-1),
  pagedown: page(1),
}

const EDITS: Record<string, (buffer: TextBuffer) => void> = {
  enter: breakLine,
  'shift+enter': breakLine,
  tab: indent,
  'shift+tab': outdent,
  backspace: (buffer) => erase(buffer, -1, false),
  'shift+backspace': (buffer) => erase(buffer, -1, false),
  delete: (buffer) => erase(buffer, 1, false),
  'ctrl+backspace': (buffer) => erase(buffer, -1, true),
  'alt+backspace': (buffer) => erase(buffer, -1, true),
  'ctrl+delete': (buffer) => erase(buffer, 1, true),
  'alt+delete': (buffer) => erase(buffer, 1, true),
  'ctrl+z': (buffer) => buffer.undo(),
  'ctrl+shift+z': (buffer) => buffer.redo(),
  'ctrl+y': (buffer) => buffer.redo(),
}

/** These work in a bar too. */
const COMMANDS: Record<string, (editor: Editor, tab: Tab) => unknown> = {
  'ctrl+s': (editor, tab) => editor.save(tab),
  'ctrl+g': (editor) => pickFile(editor, ':'),
  'ctrl+f': (editor, tab) => find(editor, tab),
  'ctrl+h': (editor, tab) => find(editor, tab, 1),
  f3: (editor, tab) => findNext(editor, tab, 1),
  'shift+f3': (editor, tab) => findNext(editor, tab, -1),
  f9: (editor, tab) => editor.toggleBreakpoint(tab, tab.buffer.caretLine.number),
  'shift+f9': (editor, tab) => editBreakpoint(editor, tab),
  'ctrl+alt+down': (editor, tab) => goToChange(editor, tab, 1),
  'ctrl+alt+up': (editor, tab) => goToChange(editor, tab, -1),
  'ctrl+alt+z': (editor, tab) => revertChange(editor, tab),
  'ctrl+alt+m': toggleMarkers,
  'alt+pagedown': (editor, tab) => switchTab(editor, tab, 1),
  'alt+pageup': (editor, tab) => switchTab(editor, tab, -1),
  'alt+w': (editor, tab) => editor.close(tab),
}

function chordsFor({ key, code, ctrlKey, metaKey, altKey }: KeyPress, shiftKey: boolean): string[] {
  // With Num Lock off, the number pad's keys are arrows. AltGr comes as Ctrl and Alt, and types what `key` says.
  const place = code.startsWith('Numpad') || (ctrlKey && altKey && /^[^a-z]$/iu.test(key)) ? '' : code
  const press = { key, code: place, ctrlKey, metaKey, altKey, shiftKey }
  return [...chordsOf(press), ...chordsOf({ ...press, ctrlKey: ctrlKey || metaKey, metaKey: false })]
}

const lookUp = <T>(table: Record<string, T>, chords: readonly string[]): T | undefined =>
  table[chords.find((chord) => Object.hasOwn(table, chord))!]

const cycle = (index: number, by: number, count: number): number =>
  index < 0 && by < 0 ? count - 1 : (index + by + count) % count

function barAction(editor: Editor, bar: Bar, { key, shiftKey }: KeyPress): Action | undefined {
  const { fields, buttons, list } = bar
  const button = buttons[bar.focus - fields.length]
  if (key === 'Escape') return () => editor.closeBar()
  if (key === 'Enter' || (key === ' ' && button)) return () => (button ? button.press() : bar.submit?.(shiftKey))
  if (key === 'Tab') {
    return () => {
      bar.focus = cycle(bar.focus, shiftKey ? -1 : 1, fields.length + buttons.length)
    }
  }
  if (!list?.rows.length || (key !== 'ArrowDown' && key !== 'ArrowUp')) return undefined
  return () => {
    list.chosen = cycle(list.chosen, key === 'ArrowUp' ? -1 : 1, list.rows.length)
  }
}

function completionAction(editor: Editor, completion: Completion, [chord]: string[]): Action | undefined {
  if (chord === 'tab' || (chord === 'enter' && completion.takesEnter)) return () => editor.accept(completion)
  if (chord !== 'up' && chord !== 'down') return undefined
  return () => {
    completion.chosen = cycle(completion.chosen, chord === 'up' ? -1 : 1, completion.choices.length)
    completion.takesEnter = true
  }
}

function escapeAction(editor: Editor, tab: Tab): Action | undefined {
  if (!editor.completion && !editor.pinned) return editor.bar && !tab.conflict ? () => editor.closeBar() : undefined
  return () => {
    editor.completion = null
    editor.pinned = null
  }
}

function codeAction(editor: Editor, tab: Tab, press: KeyPress, chords: string[]): Action | undefined {
  const { buffer, viewport } = tab
  if (press.key === 'Escape') return escapeAction(editor, tab)
  if (chords.includes('ctrl+a')) return () => buffer.select(0, buffer.doc.length)
  if (chords.includes('ctrl+space')) {
    return () => {
      editor.completion = complete(tab, editor.session, true)
      if (!editor.completion) editor.say('there is nothing to complete this with')
    }
  }
  const edit = lookUp(EDITS, chords)
  if (edit) return () => editor.edit(edit)
  const motion = lookUp(MOTIONS, chordsFor(press, false))
  if (!motion) return undefined
  return () => {
    editor.completion = null
    motion(buffer, press.shiftKey, tab)
    viewport.revealCaret()
  }
}

function actionFor(editor: Editor, press: KeyPress): Action | undefined {
  const { tab, activeBar, completion } = editor
  const chords = chordsFor(press, press.shiftKey)
  if (chords.includes('ctrl+p')) return () => pickFile(editor)
  const command = lookUp(COMMANDS, chords)
  if (command) return () => tab && command(editor, tab)
  if (activeBar) return barAction(editor, activeBar, press)
  if (!tab) return undefined
  return (completion && completionAction(editor, completion, chords)) ?? codeAction(editor, tab, press, chords)
}

/** Acts on a key, and returns whether it was a command. Other keys type, or are the browser's. */
export function pressKey(editor: Editor, press: KeyPress): boolean {
  // A question that comes up while the user types must not take the keys.
  if (!editor.bar) editor.inBar = false
  const action = actionFor(editor, press)
  if (action) void editor.attempt(action)
  return action !== undefined
}
