import type { Registry } from './registry.ts'

/** A line to type, and what it does. Together they fit the width of a phone. */
export type Step = readonly [line: string, does: string]

const STEPS: readonly Step[] = [
  ['overlay gpu', 'show the GPU time of each pass'],
  ['pause', 'hold the game; then step, resume'],
  ['edit', 'click an object to inspect it'],
]

/** What to try first. A step is left out where the game has taken its verb's name, or this overlay cannot do it. */
export function firstSteps(registry: Registry): Step[] {
  return STEPS.filter(([line]) => {
    const verb = registry.get(line.split(' ')[0])
    if (verb && registry.originOf(verb) === 'game') return false
    return line !== 'edit' || registry.panels?.get('inspector') !== undefined
  })
}
