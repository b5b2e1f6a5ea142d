import type { PanelSwitches } from '../panel-switches.ts'
import { quote } from '../../engine/base/text.ts'
import { describeType } from '../argument-types.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import type { Reply, Verb } from '../verb.ts'

function listVerbs(verbs: readonly Pick<Verb, 'name' | 'usage' | 'help'>[]): Partial<Reply> {
  return {
    text: table(verbs.map(({ usage, help }) => [usage, help])),
    data: verbs.map(({ name, usage, help }) => ({ name, usage, help })),
  }
}

function explain(verb: Verb): string {
  const rows = verb.args.map((arg) => [
    `  ${arg.name}`,
    [arg.help, describeType(arg), arg.default !== undefined && `${JSON.stringify(arg.default)} if left out`]
      .filter(Boolean)
      .join('; '),
  ])
  return [verb.usage, verb.help, table(rows)].filter(Boolean).join('\n')
}

export function addHelpVerbs(registry: Registry, switches: PanelSwitches): void {
  registry.add({
    name: 'help',
    help: 'List the verbs, or explain one',
    args: { verb: { type: 'rest', optional: true, complete: () => registry.nextWords([]) } },
    run: ({ verb }) => {
      if (verb === undefined) return listVerbs(registry.all)
      const family = registry.all.filter(({ name }) => `${name} `.toLowerCase().startsWith(`${verb} `.toLowerCase()))
      if (family.length === 0) throw registry.unknown(verb)
      return { ...listVerbs(family), text: family.map(explain).join('\n') }
    },
  })
  registry.add({
    name: 'find',
    help: 'Search the names and help of verbs, variables, aliases and overlays',
    args: { words: 'rest' },
    run: ({ words }) => {
      const panels = switches.all.map(({ name, help }) => ({
        name: `overlay ${name}`,
        usage: `overlay ${name}`,
        help,
      }))
      const wanted = words.toLowerCase().split(/\s+/)
      const found = [...registry.all, ...panels].filter(({ name, help }) =>
        wanted.every((word) => `${name} ${help}`.toLowerCase().includes(word)),
      )
      return found.length > 0 ? listVerbs(found) : { text: `nothing mentions ${quote(words)}`, data: [] }
    },
  })
}
