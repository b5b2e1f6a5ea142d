import type { Bundle } from '../../../engine/devtools/describe.ts'
import { toJson } from '../../../engine/base/detach.ts'
import type { Registry } from '../../registry.ts'
import { table } from '../../table.ts'
import { ROW, store } from './row-argument.ts'

const NUMBER = { type: 'integer', min: 1, optional: true, help: 'by default, the newest' } as const

function bundleAt(number: number | undefined): Bundle {
  const { bundles } = store()
  const bundle = bundles.findLast((each) => each.number === (number ?? each.number))
  if (!bundle)
    throw new Error(
      bundles.length > 0
        ? `there is no bundle ${number}. "agent" lists them`
        : 'there is no bundle. "agent send" makes one',
    )
  return bundle
}

export const bundleLine = ({ entity, intent }: Bundle): string => `${entity.path.at(-1)}: ${intent}`

export function addAgentVerbs(registry: Registry, copy: (text: string) => Promise<void>): void {
  registry.add({
    name: 'agent',
    help: 'List the bundles for an agent',
    run: () => {
      const data = store().bundles.map((bundle) => ({
        number: bundle.number,
        id: bundle.entity.id,
        text: bundleLine(bundle),
      }))
      return { text: table(data.map(({ number, text }) => [String(number), text])) || 'none', data }
    },
  })
  registry.add({
    name: 'agent send',
    help: "Bundle a row's description, edits and screenshot with what the agent is to do",
    args: { row: ROW, intent: 'rest' },
    run: ({ row, intent }) => {
      const data = store().sendToAgent(row, intent)
      return { text: `bundle ${data.number}, ${bundleLine(data)}`, data }
    },
  })
  registry.add({
    name: 'agent get',
    help: 'Print a bundle. Its data has the screenshot',
    args: { number: NUMBER },
    run: ({ number }) => {
      const data = bundleAt(number)
      return { text: toJson({ ...data, entity: { ...data.entity, screenshot: undefined } }, 1), data }
    },
  })
  registry.add({
    name: 'agent copy',
    help: 'Put a bundle on the clipboard, as JSON',
    args: { number: NUMBER },
    run: ({ number }) => copy(toJson(bundleAt(number), 2)).then(() => 'copied'),
  })
}
