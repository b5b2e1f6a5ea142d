// Which subject the store acts on, and which overlay shows it. Only attach.ts changes them.
import type { Capabilities } from './capabilities.ts'
import { debugCamera } from './debug-camera.ts'
import type { OverlayLink } from './overlay-link.ts'
import type { Stage } from './stage.ts'
import type { Subject } from './subject.ts'

let overlay: { link: OverlayLink; scene: Subject } | null = null
let attached: Subject | null = null

export function setOverlay(linked: typeof overlay): void {
  overlay = linked
}

export function setAttached(subject: Subject | null): void {
  attached = subject
}

export const overlayLink = (): OverlayLink | null => overlay?.link ?? null

/** The overlay's scene, also while another subject is attached in its place. */
export const overlayScene = (): Subject | null => overlay?.scene ?? null

/** Whether a subject has been attached in place of the overlay's scene. */
export const hasAttachedSubject = (): boolean => attached !== null

export const subjectIfAny = (): Subject | null => attached ?? overlay?.scene ?? null

export function subject(): Subject {
  const found = subjectIfAny()
  if (!found) throw new Error('nothing is attached to the devtools. Call attachDevtools(game), or mount <Game>')
  return found
}

/** The refusal for something that the subject cannot do. `instead` says what works in any game. */
export function unsupported(instead?: string): Error {
  const text = "this needs a game on wirehud's engine. Call attachDevtools(game), or mount <Game>"
  return new Error(instead ? `${text}. In any game, ${instead}` : text)
}

/** Throws the reason if the subject is a replica, which lacks it. */
export function checkRoom(name: keyof Capabilities): void {
  const reason = subjectIfAny()?.room?.lacks[name]
  if (reason) throw new Error(reason)
}

/** Throws if the subject lacks it. */
export function capability<Name extends keyof Capabilities>(name: Name): NonNullable<Subject[Name]> {
  checkRoom(name)
  const found = subjectIfAny()?.[name]
  if (!found) throw unsupported()
  return found
}

/** Whether the linked overlay paints the canvas that shows the subject. */
export function overlayShowsSubject(): boolean {
  const renderer = overlayLink()?.stage()?.renderer
  return renderer !== undefined && renderer === subjectIfAny()?.stage()?.renderer
}

/** Whether a free camera is the overlay's, and not the subject's own. */
export const overlayFlies = (): boolean => overlayShowsSubject() && !debugCamera()?.gaveWay

/** Its camera is the overlay's while the canvas shows the game through that one. */
export function stage(): Stage | null {
  const own = subjectIfAny()?.stage() ?? null
  const camera = debugCamera()?.showing
  return own && camera ? { ...own, camera } : own
}
