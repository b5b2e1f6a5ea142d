import { quote } from '../base/text.ts'

export const MAX_KEYS = 32

/** The keys of one tick, as values of `KeyboardEvent.code`. */
export interface TickInput {
  readonly keys: readonly string[]
  /** From WASD and the arrows, at most 1 long. W is towards -z. */
  readonly move: { readonly x: number; readonly z: number }
  down(code: string): boolean
  /** True in the first tick that it is down. */
  pressed(code: string): boolean
}

/** `w` is `KeyW`, `1` is `Digit1` and `up` is `ArrowUp`. */
function keyCode(name: string): string {
  if (typeof name !== 'string' || !/^[A-Za-z0-9]{1,24}$/.test(name))
    throw new Error(`${quote(name)} is no key. Use a KeyboardEvent.code such as KeyW or Space, or a letter`)
  if (name.length === 1) return /\d/.test(name) ? `Digit${name}` : `Key${name.toUpperCase()}`
  const word = name[0].toUpperCase() + name.slice(1)
  return /^(Up|Down|Left|Right)$/.test(word) ? `Arrow${word}` : word
}

/** The keys that are down now, and the sample of them that each tick takes. */
export class GameInput implements TickInput {
  keys: readonly string[] = []
  readonly move = { x: 0, z: 0 }
  /** @internal While true, ticks see no key. */
  muted = false
  /** @internal Stands in for the keyboard during a replay. */
  scripted: readonly string[] | null = null
  readonly #held = new Set<string>()
  /** Keys that went down since the last tick, so that a tap between two ticks is not lost. */
  readonly #tapped = new Set<string>()
  #before: readonly string[] = []

  get held(): string[] {
    return [...this.#held].sort()
  }

  /** Holds exactly these keys, from the next tick on. */
  hold(...keys: string[]): void {
    if (keys.length > MAX_KEYS) throw new Error(`up to ${MAX_KEYS} keys can be held, got ${keys.length}`)
    const codes = keys.map(keyCode)
    this.#held.clear()
    for (const code of codes) this.#held.add(code)
  }

  /** Holds a key for the next tick alone. */
  tap(key: string): void {
    if (this.#tapped.size < MAX_KEYS) this.#tapped.add(keyCode(key))
  }

  down(code: string): boolean {
    return this.keys.includes(code)
  }

  pressed(code: string): boolean {
    return this.keys.includes(code) && !this.#before.includes(code)
  }

  /** @internal Starts a tick. Returns whether its keys differ from the last one's. */
  sample(): boolean {
    const before = this.keys
    this.#before = before
    if (before.length + this.#held.size + this.#tapped.size === 0 && !this.scripted) return false
    const now =
      this.scripted ?? (this.muted ? [] : [...new Set([...this.#held, ...this.#tapped])].sort().slice(0, MAX_KEYS))
    this.#tapped.clear()
    if (now.length === before.length && now.every((code, i) => code === before[i])) return false
    this.restore(now)
    return true
  }

  /** @internal Returns a function that puts back the keys of the tick before the last, and those that wait for the next. */
  save(): () => void {
    const before = this.#before
    const tapped = [...this.#tapped]
    return () => {
      this.#before = before
      for (const code of tapped) this.#tapped.add(code)
    }
  }

  /** @internal Makes these the keys of the last tick. */
  restore(keys: readonly string[]): void {
    this.keys = keys
    const either = (a: string, b: string): number => Number(this.down(a) || this.down(b))
    const x = either('KeyD', 'ArrowRight') - either('KeyA', 'ArrowLeft')
    const z = either('KeyS', 'ArrowDown') - either('KeyW', 'ArrowUp')
    const length = x !== 0 && z !== 0 ? Math.SQRT2 : 1
    this.move.x = x / length
    this.move.z = z / length
  }
}
