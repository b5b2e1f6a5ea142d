// `import 'wirehud/auto'`, before the game makes its renderer.
import { Rank } from '../runtime/rivals.ts'
import { takeTimeEarly } from './early-time.ts'
import { watchReact } from './watch-react.ts'
import { watchRenderers } from './watch-renderers.ts'

if (typeof window !== 'undefined' && typeof document !== 'undefined') {
  watchRenderers(Rank.module)
  watchReact()
  takeTimeEarly()
}
