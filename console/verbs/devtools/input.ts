import type { Registry } from '../../registry.ts'
import { store } from './row-argument.ts'

export function addInputVerbs(registry: Registry): void {
  registry.add({
    name: 'keys',
    help: 'Hold these keys, as in keys w Space. Left out, none',
    args: { keys: { type: 'rest', default: '', complete: () => ['w', 'a', 's', 'd', 'Space'] } },
    run: ({ keys }) => {
      const held = keys.split(/[\s,]+/).filter(Boolean)
      store().holdKeys(...held)
      return `holding ${held.join(', ') || 'no keys'}`
    },
  })
}
