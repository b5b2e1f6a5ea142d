import { describeType } from '../argument-types.ts'
import type { Registry } from '../registry.ts'
import type { Scrollback } from '../scrollback.ts'
import { table } from '../table.ts'
import type { Reply, Verb } from '../verb.ts'

export function listVerbs(verbs: readonly Verb[]): Partial<Reply> {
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

export function addHelpVerbs(registry: Registry, scrollback: Scrollback): void {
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
  registry.add({ name: 'clear', help: 'Empty the console', run: () => scrollback.clear() })
}
