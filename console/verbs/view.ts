import { quote } from '../../engine/base/text.ts'
import type { Registry } from '../registry.ts'
import { didYouMean } from '../../engine/base/suggest.ts'

/** The name of the target that the view panel shows, or '' for the first. */
export interface ViewedTarget {
  name: string
}

export interface ViewSources {
  readonly viewed: ViewedTarget
  targets(): { name: string; text: string }[]
  /** Tracks one frame's draw calls, to find the render targets that three does not expose. */
  search(): Promise<void>
  show(on: boolean): void
}

export function addViewVerb(registry: Registry, sources: ViewSources): void {
  const names = (): string[] => sources.targets().map(({ name }) => name)
  registry.add({
    name: 'view',
    help: 'Show a render target, shadow map or depth texture, or list them',
    args: { target: { type: 'string', optional: true, help: 'a name, or off', complete: () => [...names(), 'off'] } },
    run: async ({ target }) => {
      const name = target?.toLowerCase()
      if (name === 'off') {
        sources.show(false)
        return 'view off'
      }
      if (name === undefined || !names().includes(name)) await sources.search()
      if (name === undefined) {
        const lines = sources.targets().map(({ text }) => text)
        return { text: lines.join('\n') || 'the game has drawn to no render target', data: names() }
      }
      if (!names().includes(name)) {
        throw new Error(
          `no target is named ${quote(target)}.${didYouMean(name, names()) || ' Type view for the list.'}`,
        )
      }
      sources.viewed.name = name
      sources.show(true)
      return `viewing ${name}`
    },
  })
}
