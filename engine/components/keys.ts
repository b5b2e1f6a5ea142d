import { type GameInput, MAX_KEYS } from '../simulation/input.ts'

/** Feeds the page's keyboard to a game. Returns the undo. */
export function listenToKeys(input: GameInput): () => void {
  const listening = new AbortController()
  const press = (event: KeyboardEvent): void => {
    const { code, ctrlKey, metaKey, target } = event
    if (
      ctrlKey ||
      metaKey ||
      !/^[A-Za-z0-9]{2,24}$/.test(code) ||
      (target as Element).matches?.('input, textarea, select, [contenteditable]')
    )
      return
    if (/^(Space|Arrow)/.test(code) && !(target as Element).matches?.('button')) event.preventDefault()
    if (input.held.includes(code) || input.held.length >= MAX_KEYS) return
    input.hold(...input.held, code)
    if (!input.muted) input.tap(code)
  }
  addEventListener('keydown', press, listening)
  addEventListener('keyup', ({ code }) => input.hold(...input.held.filter((other) => other !== code)), listening)
  addEventListener('blur', () => input.hold(), listening)
  return () => listening.abort()
}
