// An editor over files in memory, worked by keys.
import { Editor } from '../../../console/editor/editor.ts'
import { pressKey } from '../../../console/editor/keys.ts'
import { statusOf } from '../../../console/editor/status.ts'

export const settle = () => new Promise((resolve) => setImmediate(resolve))

/** `files` and `index` map paths to their texts on disk and in git. A text with `@@` does not compile. */
export function memorySources(files, index = {}, writable = true) {
  const listeners = new Set()
  const fileOf = (path) => {
    const text = files[path]
    if (text === undefined) throw new Error(`there is no ${path}`)
    const line = text.split('\n').findIndex((each) => each.includes('@@')) + 1
    return { text, hash: `hash of ${text}`, diagnostic: line ? { line, column: 1, message: 'Unexpected @' } : null }
  }
  return {
    writable,
    list: async () => Object.keys(files),
    read: async (path) => fileOf(path),
    baseline: async (path) => index[path] ?? null,
    async save(path, text, hash) {
      const saved = hash === fileOf(path).hash
      if (saved) files[path] = text
      return { saved, file: fileOf(path) }
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    /** Another program writes the file. */
    write(path, text) {
      files[path] = text
      for (const listener of listeners) listener(path)
      return settle()
    },
  }
}

export function deskOf(sources, session = null) {
  const editor = new Editor({ sources, debugger: session }, () => {})
  return {
    editor,
    sources,
    /** Returns whether the last was a command. */
    press(...chords) {
      const results = chords.map((chord) => {
        const parts = chord.split('+')
        const key = parts.pop()
        const [ctrlKey, altKey, shiftKey, metaKey] = ['ctrl', 'alt', 'shift', 'meta'].map((name) =>
          parts.includes(name),
        )
        return pressKey(editor, { key, code: '', ctrlKey, altKey, shiftKey, metaKey })
      })
      return results.at(-1)
    },
    type(text) {
      for (const character of text) {
        if (character === '\n') this.press('Enter')
        else void editor.attempt(() => editor.type(character))
      }
    },
    /** Fills the bar's field that has the keys. */
    fill(text) {
      editor.bar.fields[editor.bar.focus].text = text
      editor.bar.edited?.()
    },
    async choose(label) {
      await editor.attempt(() => editor.bar.buttons.find((button) => button.label === label).press())
    },
    get text() {
      return editor.tab.buffer.doc.toString()
    },
    /** The text with the caret as `|`, or the selection between `«` and `»`. */
    get shown() {
      const { from, to, selected } = editor.tab.buffer
      return this.text.slice(0, from) + (selected ? `«${selected}»` : '|') + this.text.slice(to)
    },
    get status() {
      return statusOf(editor).text
    },
  }
}

/** Opens `a.ts` with this text, in which `|` is the caret. */
export async function editing(text, { index, writable, session } = {}) {
  const files = { 'a.ts': text.replace('|', ''), 'src/b.ts': 'one\ntwo\nthree\n' }
  const desk = deskOf(memorySources(files, { 'a.ts': index }, writable), session)
  await desk.editor.show({ file: 'a.ts' })
  const { buffer, syntax } = desk.editor.tab
  buffer.select(text.indexOf('|'))
  syntax.advance(buffer.doc, buffer.doc.length, Infinity)
  return Object.assign(desk, { files })
}
