export interface PanelSwitch {
  readonly name: string
  readonly help: string
  on: boolean
}

/** Which overlays exist and which are on. Names match in any letter case. */
export class PanelSwitches {
  readonly #switches = new Map<string, PanelSwitch>()
  /** What was last asked for each name. It outlives the overlay, so a late or remounted one comes up as asked. */
  readonly #wishes = new Map<string, boolean>()
  readonly #everKnown = new Set<string>()
  readonly #onChange: () => void
  readonly #onChosen: (lowerCaseName: string, on: boolean) => void
  #enabled = true
  #defaultsApply = true

  /** `onChosen` hears each `show`, which is what a person does. Options and links use `set`. */
  constructor(onChange: () => void, onChosen: (lowerCaseName: string, on: boolean) => void = () => {}) {
    this.#onChange = onChange
    this.#onChosen = onChosen
  }

  /** The master switch. Off hides panels, shapes and notices, and keeps each overlay's own switch. */
  get enabled(): boolean {
    return this.#enabled
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled
    this.#onChange()
  }

  get all(): PanelSwitch[] {
    return [...this.#switches.values()]
  }

  /** Names that were asked for and have never been registered. */
  get waiting(): string[] {
    return [...this.#wishes.keys()].filter((name) => !this.#everKnown.has(name))
  }

  get(name: string): PanelSwitch | undefined {
    return this.#switches.get(name.toLowerCase())
  }

  /** Whether it is on, under a master switch that is on too. */
  shows(lowerCaseName: string): boolean {
    return this.#enabled && this.#switches.get(lowerCaseName)?.on === true
  }

  /** Like `set`, but switching one on also works the master switch, since whoever asks means to see it. */
  show(name: string, on: boolean): void {
    this.#enabled ||= on
    this.set(name, on)
    this.#onChosen(name.toLowerCase(), on)
  }

  /** Like `set`, for a choice from an earlier visit. Its overlay may be gone, and is not waited for. */
  restore(name: string, on: boolean): void {
    this.#everKnown.add(name.toLowerCase())
    this.set(name, on)
  }

  add(name: string, help: string, onByDefault: boolean): PanelSwitch {
    const key = name.toLowerCase()
    const added = { name, help, on: this.#wishes.get(key) ?? (onByDefault && this.#defaultsApply) }
    this.#switches.set(key, added)
    this.#everKnown.add(key)
    this.#onChange()
    return added
  }

  remove(name: string): void {
    this.#switches.delete(name.toLowerCase())
    this.#onChange()
  }

  /** Also covers overlays that register later and would start on. */
  switchAllOff(): void {
    this.#wishes.clear()
    this.#defaultsApply = false
    for (const overlay of this.#switches.values()) overlay.on = false
    this.#onChange()
  }

  set(name: string, on: boolean): void {
    this.#wishes.set(name.toLowerCase(), on)
    const known = this.get(name)
    if (known) known.on = on
    this.#onChange()
  }
}
