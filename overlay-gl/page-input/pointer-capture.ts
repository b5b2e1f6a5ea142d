import type { Mode } from './mode.ts'
import { overrideMethod } from './override.ts'

/** Pointer capture for sent pointers, which the browser does not know and would throw for. */
export class PointerCapture {
  /** The ids of the pointers whose latest event was sent. */
  readonly sent = new Set<number>()
  /** The element that has asked for each pointer. */
  readonly wanted = new Map<number, Element>()

  constructor(mode: Mode, isDown: (id: number) => boolean) {
    const isVirtual = (id: number): boolean => mode.takenOver || this.sent.has(id)
    overrideMethod(Element.prototype, 'setPointerCapture', (set, element, id) => {
      if (!isVirtual(id)) set()
      // As in a browser, these two cases differ: a lock is an error, and a pointer that is up is ignored.
      else if (document.pointerLockElement) throw new DOMException('The pointer is locked.', 'InvalidStateError')
      else if (isDown(id)) this.wanted.set(id, element)
    })
    overrideMethod(Element.prototype, 'releasePointerCapture', (release, element, id) => {
      if (!isVirtual(id)) release()
      else if (this.wanted.get(id) === element) this.wanted.delete(id)
    })
    overrideMethod(Element.prototype, 'hasPointerCapture', (has, element, id) =>
      isVirtual(id) ? this.wanted.get(id) === element : has(),
    )
  }
}
