import type { Registry } from '../../../console/registry.ts'
import { addLogVerbs } from '../../../console/verbs/log.ts'
import type { LogRing } from '../../../engine/log/log-ring.ts'
import type { Feature } from '../feature.ts'
import type { LinksIfAny } from '../source-links/source-links.ts'
import { logPanel } from './log.ts'

/** `log` is null where the game has switched the capture off. */
export function addLog(verbs: Registry, log: LogRing | null, links: LinksIfAny): Feature {
  addLogVerbs(verbs, log)
  return { panels: { log: logPanel(log, links) } }
}
