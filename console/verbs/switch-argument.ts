/** The last argument of a verb that switches something. */
export const SWITCH = { type: 'enum', values: ['on', 'off', 'toggle'], default: 'on' } as const

/** The same, for a verb that toggles its mode when it is given no argument. */
export const FLIP = { ...SWITCH, default: 'toggle' } as const

export function switched(now: boolean, state: (typeof SWITCH.values)[number]): boolean {
  return state === 'toggle' ? !now : state === 'on'
}

export const onOff = (on: boolean): string => (on ? 'on' : 'off')
