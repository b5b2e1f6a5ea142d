import type { PlainOptions } from '../../console/plain-options.ts'
import { pluginLink } from '../../engine/debugger/plugin-link.ts'

/** What vite.config says of the overlay, or nothing without the plugin. */
export const pluginOptions = (): PlainOptions => pluginLink()?.options ?? {}
