/** The states that are drawn, each in a colour of its own. */
export const STATES = ['awake', 'asleep', 'static', 'kinematic', 'sensor'] as const
export const COLLIDER_STATES = [...STATES, 'disabled'] as const
export type ColliderState = (typeof COLLIDER_STATES)[number]
/** Each state's index in `COLLIDER_STATES`. */
export const State = { awake: 0, asleep: 1, static: 2, kinematic: 3, sensor: 4, disabled: 5 } as const

export type PhysicsColors = Record<(typeof STATES)[number] | 'contact' | 'joint' | 'bounds', number>
