// `import 'wirehud/auto'`, before the game makes its renderer.
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { Rank } from '../runtime/rivals.ts'
import { takeTimeEarly } from './early-time.ts'
import { watchReact } from './watch-react.ts'
import { watchRenderers } from './watch-renderers.ts'

/** The Vite plugin serves the script to a page with classic scripts. If one has made its renderer, this copy has missed it. */
const scriptHasGame = (): boolean => pluginLink() !== undefined && Object.hasOwn(window, 'wirehud')

if (typeof window !== 'undefined' && typeof document !== 'undefined' && !scriptHasGame()) {
  watchRenderers(Rank.module)
  watchReact()
  takeTimeEarly()
}
