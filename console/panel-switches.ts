export interface PanelSwitch {
  readonly name: string
  readonly help: string
  on: boolean
}

/** Which panels exist and which are on. Names match in any letter case. */
export class PanelSwitches {
  readonly #switches = new Map<string, PanelSwitch>()
  /** The last state requested for each name. It outlives the panel, so one that registers late or remounts gets it. */
  readonly #requested = new Map<string, boolean>()
  readonly #everKnown = new Set<string>()
  readonly #onChange: () => void
  readonly #onChosen: (lowerCaseName: string, on: boolean) => void
  #enabled = true
  #defaultsApply = true

  /** `onChosen` is called for each `show`, which is a person's choice. Options and links use `set`. */
  constructor(onChange: () => void, onChosen: (lowerCaseName: string, on: boolean) => void = () => {}) {
    this.#onChange = onChange
    this.#onChosen = onChosen
  }

  /** The master switch. Off hides panels, shapes and notices, and keeps each panel's own switch. */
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
    return [...this.#requested.keys()].filter((name) => !this.#everKnown.has(name))
  }

  get(name: string): PanelSwitch | undefined {
    return this.#switches.get(name.toLowerCase())
  }

  /** Whether it is on, under a master switch that is on too. */
  shows(lowerCaseName: string): boolean {
    return this.#enabled && this.#switches.get(lowerCaseName)?.on === true
  }

  /** Like `set`, but switching a panel on also turns the master switch on, since the user wants to see it. */
  show(name: string, on: boolean): void {
    this.#enabled ||= on
    this.set(name, on)
    this.#onChosen(name.toLowerCase(), on)
  }

  /**
   * Like `set`, for a choice from an earlier visit. The panel may no longer exist, so it is not listed in `waiting`.
   */
  restore(name: string, on: boolean): void {
    this.#everKnown.add(name.toLowerCase())
    this.set(name, on)
  }

  add(name: string, help: string, onByDefault: boolean): PanelSwitch {
    const key = name.toLowerCase()
    const added = { name, help, on: this.#requested.get(key) ?? (onByDefault && this.#defaultsApply) }
    this.#switches.set(key, added)
    this.#everKnown.add(key)
    this.#onChange()
    return added
  }

  remove(name: string): void {
    this.#switches.delete(name.toLowerCase())
    this.#onChange()
  }

  /** Also covers panels that register later and would start on. */
  switchAllOff(): void {
    this.#requested.clear()
    this.#defaultsApply = false
    for (const panel of this.#switches.values()) panel.on = false
    this.#onChange()
  }

  set(name: string, on: boolean): void {
    this.#requested.set(name.toLowerCase(), on)
    const known = this.get(name)
    if (known) known.on = on
    this.#onChange()
  }
}
