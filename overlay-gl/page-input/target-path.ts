// Names an element so that it can be found again after a reload, as in `#menu/button:1` or `body/my-game/>/canvas`.
import { OWN_ATTRIBUTE } from '../input/modal-host.ts'
import { shadowOf } from './shadow-roots.ts'

const INTO_SHADOW = '>'
/** An id with a digit may have been generated, and differ in the next page. */
const STABLE_ID = /^[a-z_-]+$/i
const MAX_STEPS = 512

export const belongsToOverlay = (target: EventTarget | null | undefined): target is Element =>
  target instanceof Element && target.hasAttribute(OWN_ATTRIBUTE)

/** The element's tag, and how many siblings before it have the same. */
function stepTo(element: Element): string {
  const { localName } = element
  let index = 0
  for (let other = element.previousElementSibling; other; other = other.previousElementSibling)
    if (other.localName === localName && !belongsToOverlay(other)) index++
  return index === 0 ? localName : `${localName}:${index}`
}

export function pathOf(target: EventTarget): string {
  if (target instanceof ShadowRoot) return `${pathOf(target.host)}/${INTO_SHADOW}`
  if (!(target instanceof Node)) return 'window'
  if (target === document.body || belongsToOverlay(target)) return 'body'
  if (target === document.documentElement) return 'html'
  if (!target.parentNode) return 'document'
  if (!(target instanceof Element)) return pathOf(target.parentNode)
  const { id } = target
  if (STABLE_ID.test(id) && document.getElementById(id) === target) return `#${id}`
  return `${pathOf(target.parentNode)}/${stepTo(target)}`
}

function startOf(name: string): EventTarget | null {
  if (name.startsWith('#')) return document.getElementById(name.slice(1))
  if (name === 'body') return document.body
  if (name === 'html') return document.documentElement
  if (name === 'document') return document
  return name === 'window' ? window : null
}

function follow(parent: EventTarget | null, step: string): EventTarget | null {
  if (step === INTO_SHADOW) return parent instanceof Element ? shadowOf(parent) : null
  if (!(parent instanceof Element || parent instanceof ShadowRoot)) return null
  const [, localName, index = 0] = /^(.*?)(?::(\d+))?$/s.exec(step)!
  let left = Number(index)
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (child.localName !== localName || belongsToOverlay(child)) continue
    if (left === 0) return child
    left--
  }
  return null
}

export function targetAt(path: string): EventTarget | null {
  const [start, ...steps] = path.split('/', MAX_STEPS)
  return steps.reduce(follow, startOf(start))
}
