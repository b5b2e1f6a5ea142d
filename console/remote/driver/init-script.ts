import { readFileSync } from 'node:fs'
import { INJECTION, type Injection } from '../../injection.ts'
import { LOAD_HOOKS } from '../../loads/load-hooks.ts'
import { createLoadQueue, type LoadQueue } from '../../loads/load-queue.ts'
import { HAND_OVER_KEY } from '../../replay/hand-over.ts'

/** The function that the driver gives the page. It is `Traffic.quiet`. */
export const QUIET_BINDING = 'wirehudNetworkQuiet'
/** How long a load may keep the later ones waiting. */
const PATIENCE_MS = 10_000

/** Sent to the page as text. Loads are put in order only where the driver has asked for a held or a golden page. */
function prepare(
  { binding, key, handOver, patienceMs }: { binding: string; key: string; handOver: string; patienceMs: number },
  createQueue: typeof createLoadQueue,
  hooks: ((queue: LoadQueue) => void)[],
): void {
  const networkQuiet = (type?: string): Promise<number> => Reflect.get(window, binding)(type)
  const queue = createQueue(patienceMs, () => networkQuiet('script').catch(() => {}), setTimeout.bind(window))
  const held = /[?&]hud\.(golden|hold|step)\b/.test(location.search)
  // A recording puts the loads in order by itself.
  if (held && !/[?&](hud\.)?record\b/.test(location.search) && !(origin !== 'null' && handOver in sessionStorage))
    for (const hook of hooks) hook(queue)
  const injection: Injection = {
    async quiet() {
      for (;;) {
        const turns = await queue.drained()
        const requests = await networkQuiet()
        if (turns === (await queue.drained())) return requests + turns
      }
    },
  }
  Reflect.set(window, Symbol.for(key), injection)
}

/** What runs before a page's own code: the order of its loads, and then the overlay. */
export function initScript(): string {
  const settings = JSON.stringify({
    binding: QUIET_BINDING,
    key: INJECTION.description,
    handOver: HAND_OVER_KEY,
    patienceMs: PATIENCE_MS,
  })
  return [
    "if (window === top && location.href !== 'about:blank') {",
    `(${String(prepare)})(${settings}, ${String(createLoadQueue)}, [${LOAD_HOOKS.map(String).join()}]);`,
    readFileSync(new URL('../../../wirehud.js', import.meta.url), 'utf8'),
    '}',
    // Profiles and stack traces then name it.
    '//# sourceURL=wirehud.js',
  ].join('\n')
}
