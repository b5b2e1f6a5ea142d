import { quote } from '../../engine/base/text.ts'
import { plainKey } from '../key-names.ts'
import { KEY_NAMES, readChord } from '../read-chord.ts'
import { MAX_SHORTCUTS } from '../limits.ts'
import type { Prompt } from '../prompt.ts'
import { Expansion } from '../runner.ts'
import { isText, STORED_PARTS } from '../../engine/base/storage.ts'
import { StoredMap } from '../../engine/base/stored-map.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { table } from '../table.ts'
import { checkName, isName, type Reply } from '../verb.ts'

function listing(entries: ReadonlyMap<string, string>, none: string): Partial<Reply> {
  return { text: table([...entries]) || none, data: Object.fromEntries(entries) }
}

function checkLimit({ entries }: StoredMap<string>, key: string, undoVerb: string): void {
  if (entries.size >= MAX_SHORTCUTS && !entries.has(key))
    throw new Error(`the limit is ${MAX_SHORTCUTS}. Remove one with ${undoVerb}.`)
}

export function addAliasVerbs({ verbs, storage }: Prompt): void {
  const aliases = new StoredMap(storage, 'aliases', isText)
  const undos = new Map<string, () => void>()
  const names = (): string[] => [...aliases.entries.keys()]
  const register = (name: string, line: string): void => {
    undos.get(name)?.()
    const args = { more: { type: 'rest', optional: true } } as const
    const run = (): Expansion => new Expansion('alias', name, line)
    undos.set(name, verbs.add({ name, help: `Alias of: ${line}`, args, run }, 'beneath'))
  }
  const lineOf = (name: string): string => {
    const line = aliases.entries.get(name.toLowerCase())
    if (line === undefined) throw new Error(`no alias is named ${quote(name)}.${didYouMean(name, names())}`)
    return line
  }
  for (const [name, line] of aliases.entries) if (isName(name)) register(name, line)

  verbs.add({
    name: 'alias',
    help: 'Name a line, or list the aliases',
    args: { name: { type: 'string', optional: true, complete: names }, line: { type: 'rest', optional: true } },
    run: ({ name, line }) => {
      if (name === undefined) return listing(aliases.entries, 'no aliases. Try: alias slow "speed 0.25; resume"')
      if (line === undefined) return `${name}  ${lineOf(name)}`
      checkName('an alias', name)
      const key = name.toLowerCase()
      if (verbs.has(key) && !undos.has(key)) throw new Error(`${quote(name)} is a verb. Choose another name.`)
      checkLimit(aliases, key, 'unalias')
      aliases.set(key, line)
      register(key, line)
      return `${key}  ${line}`
    },
  })
  verbs.add({
    name: 'unalias',
    help: 'Remove an alias',
    args: { name: { type: 'string', complete: names } },
    run: ({ name }) => {
      const key = name.toLowerCase()
      const line = lineOf(name)
      undos.get(key)?.()
      undos.delete(key)
      aliases.set(key, undefined)
      return `removed ${key}  ${line}`
    },
  })
}

export function addBindVerbs({ verbs, binds }: Prompt, toggleKeys: readonly string[]): void {
  const lineOf = (chord: string): string => {
    const line = binds.entries.get(chord)
    if (line === undefined) throw new Error(`${chord} is not bound. Type bind for the list.`)
    return line
  }
  verbs.add({
    name: 'bind',
    help: 'Run a line on a key such as ctrl+g, or list the binds',
    args: {
      key: { type: 'string', optional: true, complete: () => KEY_NAMES },
      line: { type: 'rest', optional: true },
    },
    run: ({ key, line }) => {
      if (key === undefined) return listing(binds.entries, 'no binds. Try: bind f2 overlay gpu toggle')
      const chord = readChord(key)
      if (line === undefined) return `${chord}  ${lineOf(chord)}`
      if (toggleKeys.map(plainKey).includes(chord)) throw new Error(`${chord} opens the console. Choose another key.`)
      checkLimit(binds, chord, 'unbind')
      binds.set(chord, line)
      return `${chord}  ${line}`
    },
  })
  verbs.add({
    name: 'unbind',
    help: 'Give a key back to the game',
    args: { key: { type: 'string', complete: () => [...binds.entries.keys()] } },
    run: ({ key }) => {
      const chord = readChord(key)
      const line = lineOf(chord)
      binds.set(chord, undefined)
      return `removed ${chord}  ${line}`
    },
  })
}

export function addForgetVerb({ verbs, storage }: Prompt): void {
  verbs.add({
    name: 'forget',
    help: 'Delete what is stored for the next reload',
    args: { part: [...STORED_PARTS, 'all'] },
    run: ({ part }) => {
      const parts = part === 'all' ? STORED_PARTS : [part]
      for (const each of parts) storage.forget(each)
      return `the next reload starts without: ${parts.join(', ')}`
    },
  })
}
