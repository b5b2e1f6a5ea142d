import { realDelay, realNow } from '../../engine/time/real-time.ts'

/** Resolves when the document has loaded, and the loads that three has announced are done. */
export async function pageQuiet(pending: () => number): Promise<number> {
  do await realDelay(30)
  while (document.readyState !== 'complete' || pending() > 0)
  return performance.getEntriesByType('resource').filter(({ name }) => !name.endsWith('/@wirehud/sources')).length
}

/** Where a page that is held from its start begins: the same in every run, and not before a time that it has been told. */
export const heldStartMs = (): number => Math.ceil(realNow() / 10_000) * 10_000
