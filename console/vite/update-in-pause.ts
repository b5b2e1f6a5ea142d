import type { Plugin } from 'vite'
import { REAL_TIMERS } from '../../engine/time/real-time.ts'
import { fileOf } from './paths/game-modules.ts'

const UPDATERS = /\/vite\/dist\/client\/client\.mjs$|^\/@react-refresh$/

const timers = `(globalThis[Symbol.for('${REAL_TIMERS.description}')] ?? globalThis)`
/** Declarations are hoisted, so these go last and move no line. */
const OWN_TIMERS = ['setTimeout', 'clearTimeout']
  .map((name) => `\nfunction ${name}(...args) { return ${timers}.${name}(...args) }`)
  .join('')

/** Vite's client and Fast Refresh wait on a timer before they update the page, and a pause holds the page's timers. */
export const updateInPause = (): Plugin => ({
  name: 'wirehud:update-in-pause',
  transform: (code, id) => (UPDATERS.test(fileOf(id)) ? { code: code + OWN_TIMERS, map: null } : null),
})
