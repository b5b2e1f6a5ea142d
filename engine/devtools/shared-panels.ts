import { quote } from '../base/text.ts'
import type { OverlayLink, PanelBuild } from './overlay-link.ts'
import { publish } from './publish.ts'
import { bound } from './state.ts'

interface Contribution {
  readonly name: string
  readonly component: PanelBuild
  undo?: (() => void) | undefined
}

/** Panels that wait for an overlay, and go to each one that is linked. */
let contributions: readonly Contribution[] = []
const listed = /* @__PURE__ */ new WeakMap<object, readonly { title: string }[]>()

export function readPanels(): readonly { title: string }[] {
  const source = bound.link?.panels ?? contributions
  if (!listed.has(source))
    listed.set(
      source,
      source.map(({ name }) => ({ title: name })),
    )
  return listed.get(source)!
}

export function handOverPanels(link: OverlayLink | null): void {
  for (const each of contributions) each.undo = link?.addPanel(each.name, each.component)
}

/** Adds a panel to the overlay, now or once there is one. `component` is the function that `hud.panel` takes. Returns the undo. */
export function registerPanel<Ui>({ title, component }: { title: string; component: (ui: Ui) => void }): () => void {
  if (
    typeof title !== 'string' ||
    !/^(?!none$)[\p{L}_][\p{L}\p{N}_. -]{0,63}$/iu.test(title) ||
    typeof component !== 'function'
  )
    throw new Error(
      `registerPanel takes { title, component }: words that begin with a letter, and a function. Got ${quote(title)}`,
    )
  const name = title.replaceAll(' ', '-')
  const added: Contribution = { name, component, undo: bound.link?.addPanel(name, component) }
  contributions = [...contributions, added]
  publish()
  return () => {
    contributions = contributions.filter((other) => other !== added)
    added.undo?.()
    publish()
  }
}
