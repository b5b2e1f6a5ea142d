import type { InputRecord } from '../../console/replay/tape.ts'
import { REAL_LOCK } from '../input/event-origin.ts'
import { dispatch } from './dispatch.ts'
import type { Mode } from './mode.ts'
import { overrideGetter, overrideMethod } from './override.ts'
import { lean, type LockRecord } from './records.ts'
import { shadowOf } from './shadow-roots.ts'
import { pathOf } from './target-path.ts'

interface Request {
  readonly resolve: () => void
  readonly reject: (error: Error) => void
}

/** The element as `root` sees it: itself, or the host of the shadow tree that it is in. */
function seenFrom(root: Node, element: Element | null): Element | null {
  const itsRoot = element?.getRootNode()
  if (itsRoot === root) return element
  return itsRoot instanceof ShadowRoot ? seenFrom(root, itsRoot.host) : null
}

function innermost(element: Element | null): Element | null {
  const inner = element && shadowOf(element)?.pointerLockElement
  return inner ? innermost(inner) : element
}

/** The prototype, and those of `objects` that have a copy of its method. */
function holders<T extends object>(method: keyof T, prototype: T, objects: T[]): T[] {
  return [
    prototype,
    ...objects.filter((object) => Object.hasOwn(object, method) && object[method] === prototype[method]),
  ]
}

/** The pointer lock as the game sees it. A browser grants a real one only after a real click. */
export class PointerLock {
  /** Whether the latest press was sent, so that a request gets a virtual lock. */
  scripted = false
  readonly #mode: Mode
  readonly #send: (record: InputRecord) => void
  readonly #requests: Request[] = []
  /** What the latest record said. */
  #element: Element | null = null
  #virtual = false
  #readingReal = false
  #lastError = ''

  constructor(mode: Mode, send: (record: InputRecord) => void) {
    this.#mode = mode
    this.#send = send
    Object.assign(globalThis, { [REAL_LOCK]: () => this.#real() })
    const read = (real: () => Element | null, root: Node): Element | null =>
      this.#followsRecords ? seenFrom(root, this.#element) : real()
    overrideGetter(document, 'pointerLockElement', read)
    overrideGetter(ShadowRoot.prototype, 'pointerLockElement', read)
    // Many games have copied these to the element or the document, as in `a.exitPointerLock ||= a.mozExitPointerLock`.
    for (const owner of holders('requestPointerLock', Element.prototype, [...document.querySelectorAll('*')]))
      overrideMethod(owner, 'requestPointerLock', (request, element) => this.#request(element, request))
    for (const owner of holders('exitPointerLock', Document.prototype, [document])) {
      overrideMethod(owner, 'exitPointerLock', (exit) => {
        if (this.#virtual && !mode.takenOver) queueMicrotask(() => this.unlock())
        exit()
      })
    }
  }

  /** The element that has the lock, real or virtual. */
  get element(): Element | null {
    return this.#virtual ? this.#element : this.#real()
  }

  get virtual(): boolean {
    return this.#virtual
  }

  /** Ends a virtual lock. */
  unlock(): void {
    if (this.#virtual) this.#send({ type: 'pointerlockchange' })
  }

  /** Call before records begin to decide what the game sees. */
  catchUp(): void {
    if (!this.#virtual) this.#element = this.#real()
  }

  /** Takes in an event of the browser's own lock. */
  realRecord({ type, bubbles }: Event): InputRecord {
    const failed = type === 'pointerlockerror'
    if (!failed) {
      this.#virtual = false
      this.#element = this.#real()
    }
    const target = !failed && this.#element !== null && pathOf(this.#element)
    const record = lean(type, { target, bubbles, error: failed && this.#lastError })
    this.#lastError = ''
    this.#settle(record)
    return record
  }

  apply(record: LockRecord, element: Element | null): void {
    if (record.type === 'pointerlockchange') {
      this.#element = element
      this.#virtual = element !== null
    }
    this.#settle(record)
    dispatch(document, new Event(record.type, { bubbles: record.bubbles }))
  }

  get #followsRecords(): boolean {
    if (this.#readingReal) return false
    // In a replay only the overlay hears the real pointer, and a virtual lock must not keep it from picking.
    if (this.#mode.takenOver) return !(window.event instanceof PointerEvent && window.event.isTrusted)
    return this.#virtual || this.#mode.watching
  }

  #real(): Element | null {
    this.#readingReal = true
    const element = innermost(document.pointerLockElement)
    this.#readingReal = false
    return element
  }

  /** A request's promise settles with the record that answers it, and so at the same point in a replay. */
  #request(element: Element, request: () => Promise<void> | undefined): Promise<void> {
    const { watching, takenOver } = this.#mode
    const virtual = this.scripted && !this.#real()
    if (!watching && !takenOver && !virtual) return request()!
    const answer = new Promise<void>((resolve, reject) => this.#requests.push({ resolve, reject }))
    if (takenOver) return answer
    if (virtual) queueMicrotask(() => this.#grant(element))
    else {
      request()?.catch((error: Error) => {
        this.#lastError = error.name
      })
    }
    return answer
  }

  #grant(element: Element): void {
    if (element.isConnected) this.#send({ type: 'pointerlockchange', target: pathOf(element) })
    else this.#send({ type: 'pointerlockerror', error: 'WrongDocumentError' })
  }

  #settle({ type, target, error = 'NotAllowedError' }: LockRecord): void {
    if (type === 'pointerlockerror')
      this.#requests.pop()?.reject(new DOMException('The pointer was not locked.', error))
    else if (target !== undefined) for (const { resolve } of this.#requests.splice(0)) resolve()
  }
}
