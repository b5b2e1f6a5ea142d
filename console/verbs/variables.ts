import type { Registry } from '../registry.ts'
import { table } from '../table.ts'
import type { DeclaredVariable } from '../variable.ts'
import { variableReply, type Variables } from '../variables.ts'

const toggles = ({ options: { type } }: DeclaredVariable): boolean => type === 'boolean' || type === 'enum'
const namesOf = (list: readonly DeclaredVariable[]): string[] => list.map(({ name }) => name)

export function addVariableVerbs(registry: Registry, variables: Variables): void {
  registry.add({
    name: 'variables',
    help: 'List the variables. A star marks those that are off their default',
    run: () => ({
      text: table(variables.list.map((v) => [v.name, `${v.text}${v.isDefault ? '' : ' *'}`, v.definition.help ?? ''])),
      data: Object.fromEntries(variables.list.map(({ name, value }) => [name, value])),
    }),
  })
  registry.add({
    name: 'toggle',
    help: 'Flip a boolean variable, or move an enum on to its next word',
    args: { variable: { type: 'string', complete: () => namesOf(variables.list.filter(toggles)) } },
    run: ({ variable: name }) => {
      const variable = variables.get(name)
      if (!toggles(variable)) throw new Error(`${variable.name} is no boolean or enum. It takes ${variable.summary}.`)
      const { values } = variable.options
      const next = values ? values[(values.indexOf(variable.text) + 1) % values.length] : !variable.value
      variables.choose(variable, () => variable.set(next))
      return variableReply(variable)
    },
  })
  registry.add({
    name: 'reset',
    help: 'Put a variable back to its default, or all of them',
    args: { variable: { type: 'string', complete: () => [...namesOf(variables.list), 'all'] } },
    run: ({ variable: name }) => {
      const all = name.toLowerCase() === 'all'
      const chosen = all ? variables.list : [variables.get(name)]
      for (const variable of chosen) variables.choose(variable, () => variable.reset())
      return all ? 'every variable is at its default' : variableReply(chosen[0])
    },
  })
}
