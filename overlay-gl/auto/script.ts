// The entry of dist/wirehud.js, which a script tag loads and the page driver injects.
import { type Injection, INJECTION } from '../../console/injection.ts'
import { onRival, Rank } from '../runtime/rivals.ts'
import { PageTime } from '../page-time/page-time.ts'
import { waitingHandOver } from '../recording/start.ts'
import { takeTimeEarly } from './early-time.ts'
import { watchReact } from './watch-react.ts'
import { watchRenderers } from './watch-renderers.ts'

const page = window as unknown as Record<symbol, Injection | undefined>
const injection = page[INJECTION]
// A script tag of the page's own, which runs later, must not take itself for injected.
delete page[INJECTION]

// A replay that began at the game's own `attach` has to begin there again.
if (!injection || !waitingHandOver()?.start.late) {
  const rank = injection ? Rank.injected : Rank.script
  const stop = watchRenderers(rank)
  watchReact()
  takeTimeEarly(injection)
  onRival((claim) => {
    if (claim.rank < rank) return
    stop()
    if (!claim.sharesTime) PageTime.current?.release()
  })
}
