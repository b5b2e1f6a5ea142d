import { focusWithin, shadowOf, watchShadowRoots } from './shadow-roots.ts'

const SECRET_AUTOCOMPLETE = /(^|\s)(current-password|new-password|one-time-code|cc-)/i
/** A page may show a password by putting a plain field in its place. */
const SECRET_NAME = /passw|passphrase|passcode|pwd/i

/** The focus is in a closed shadow root that cannot be read, since its host could not have the focus itself. */
function hidesFocus(element: Element): boolean {
  if (!(element instanceof HTMLElement) || element === document.body || shadowOf(element)) return false
  if (!/-|^(div|span|section|article|aside|main|header|footer|nav|p)$/.test(element.localName)) return false
  if (element.isContentEditable || !element.matches(':focus-within')) return false
  return element.localName.includes('-') || !element.hasAttribute('tabindex')
}

/** Decides which input must not be recorded, because it is typed into a field for a password or the like. */
export class SecretFields {
  readonly #known = new WeakSet<Element>()
  readonly #typeChanges = new MutationObserver((changes) => this.#note(changes))
  /** The keys that went down in such a field, and those that went down elsewhere. */
  readonly #secretKeys = new Set<string>()
  readonly #plainKeys = new Set<string>()
  readonly #visited: () => void
  #visiting: Element | null = null

  /** `visited` is called when something is first typed after the focus has come to a field. */
  constructor(visited: () => void) {
    this.#visited = visited
    const observe = (root: Node): void =>
      this.#typeChanges.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true })
    observe(document)
    watchShadowRoots(observe)
  }

  /** Whether to leave out an event of a key or a form control. */
  hides(
    type: string,
    target: EventTarget,
    { code = '', repeat = false }: { code?: string; repeat?: boolean },
  ): boolean {
    if (type === 'keyup') {
      const wentDownElsewhere = this.#plainKeys.delete(code)
      if (this.#secretKeys.delete(code)) return true
      return !wentDownElsewhere && this.#fieldAt(target) !== null
    }
    const field = this.#fieldAt(target)
    if (field && field !== this.#visiting && type !== 'change') {
      this.#visiting = field
      this.#visited()
    }
    if (type === 'keydown' && !repeat) {
      this.#secretKeys.delete(code)
      this.#plainKeys.delete(code)
    }
    const hidden = field !== null || this.#secretKeys.has(code)
    if (type === 'keydown' && !this.#plainKeys.has(code)) {
      const keys = hidden ? this.#secretKeys : this.#plainKeys
      keys.add(code)
    }
    return hidden
  }

  focusMoved(): void {
    this.#visiting = null
  }

  #note(changes: MutationRecord[]): void {
    for (const { target, oldValue } of changes)
      if (oldValue?.toLowerCase() === 'password') this.#known.add(target as Element)
  }

  #fieldAt(target: EventTarget): Element | null {
    if (!(target instanceof Element)) return null
    const element = focusWithin(target)
    if (hidesFocus(element)) return element
    if (!element.matches('input, textarea, select')) return null
    this.#note(this.#typeChanges.takeRecords())
    const { type, name, id } = element as HTMLInputElement
    const isSecret =
      type === 'password' ||
      SECRET_AUTOCOMPLETE.test(element.getAttribute('autocomplete') ?? '') ||
      SECRET_NAME.test(`${name} ${id}`) ||
      /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'))
    if (isSecret) this.#known.add(element)
    return this.#known.has(element) ? element : null
  }
}
