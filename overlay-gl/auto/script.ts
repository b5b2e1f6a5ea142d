// The entry of dist/wirehud.js, which a script tag loads and the page driver injects.
import { readFlags } from '../../console/flags.ts'
import { type Injection, INJECTION } from '../../console/injection.ts'
import { onRival, Rank } from '../copies.ts'
import { heldStartMs, pageQuiet } from '../page-time/bind-page-time.ts'
import { PageTime } from '../page-time/page-time.ts'
import { watchRenderers } from './watch-renderers.ts'

const page = window as unknown as Record<symbol, Injection | undefined>
const injection = page[INJECTION]
// A script tag of the page's own, which runs later, must not take itself for injected.
delete page[INJECTION]

const rank = injection ? Rank.injected : Rank.script
const { hold, golden, pageTime } = readFlags(location.href)
const stop = watchRenderers(rank)
// Time is taken before the game's first line, so that its first timer and its first reading of a clock are ours.
if (injection || hold || pageTime) {
  const quiet = (): Promise<unknown> => injection?.quiet() ?? pageQuiet(() => 0)
  new PageTime({
    held: hold,
    golden: hold && golden,
    startMs: !hold ? performance.now() : injection ? 0 : heldStartMs(),
    quiet,
  })
}
onRival((rival) => {
  if (rival < rank) return
  stop()
  PageTime.current?.release()
})
