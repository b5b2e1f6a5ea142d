import { quote } from '../base/text.ts'
import { whenLinked } from './attach.ts'
import { overlayLink } from './current.ts'
import { publish } from './publish.ts'

/** What `registerPanel` was given. The store lists these while there is no overlay. */
let registered: readonly { readonly name: string }[] = []
const listed = /* @__PURE__ */ new WeakMap<object, readonly { title: string }[]>()

/** The same array until it changes. */
export function readPanels(): readonly { title: string }[] {
  const source = overlayLink()?.panels ?? registered
  if (!listed.has(source)) {
    const titles = source.map(({ name }) => ({ title: name }))
    listed.set(source, titles)
  }
  return listed.get(source)!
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
  const added = { name: title.replaceAll(' ', '-') }
  const undo = whenLinked((link) => {
    const remove = link.addPanel(added.name, component)
    return () => {
      // An overlay that has left is being disposed of, and is not changed any more.
      if (overlayLink() === link) remove()
    }
  })
  registered = [...registered, added]
  publish()
  return () => {
    registered = registered.filter((other) => other !== added)
    undo()
    publish()
  }
}
