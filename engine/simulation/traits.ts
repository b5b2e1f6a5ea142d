// The engine's own traits. Lengths are metres, times seconds and angles radians.
import { trait } from 'koota'

/** Where an entity is in the world. A walker's is at its feet. */
export const Transform = trait({ x: 0, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 })

export const Velocity = trait({ x: 0, y: 0, z: 0 })

/** A Rapier body. A ball's diameter is its `width`. Move one by setting its Transform or its Velocity. */
export const Body = trait({
  kind: 'dynamic' as 'dynamic' | 'fixed' | 'kinematic',
  shape: 'box' as 'box' | 'ball',
  width: 1,
  height: 1,
  depth: 1,
  friction: 0.5,
  bounce: 0,
})

/** Moved by Rapier's character controller, towards `moveX` and `moveZ` at up to `speed`. `jump` is a height. */
export const Walker = trait({
  speed: 6,
  jump: 1.2,
  radius: 0.4,
  height: 1.4,
  moveX: 0,
  moveZ: 0,
  rise: 0,
  grounded: false,
})

/** The corners that a walker has still to reach, as x, y, z of each. */
export const Route = trait(() => ({ points: [] as number[] }))

/** The keys steer it, and pickups, triggers and chasers act on it. */
export const Hero = trait()

/** In a room, the number of the player whose keys steer this hero. */
export const Seat = trait({ player: 0 })

/** In a room, the world has this: the players' numbers, rising. One whose link has dropped is listed while its seat is kept. */
export const Players = trait(() => ({ numbers: [] as number[] }))

export const Wallet = trait({ coins: 0 })

/** The registered map that the game stands on. */
export const Ground = trait({ map: '' })

export const SpinTrait = trait({ speed: 2 })

export const BobTrait = trait({ height: 0.2, period: 2, phase: 0, lift: 0 })

export const PickupTrait = trait({ radius: 0.9, value: 1 })

/** `shield` is the time until it can be hurt again, which a hit sets to `grace`. */
export const HealthTrait = trait({ max: 3, current: 3, grace: 1, shield: 0 })

export const TriggerTrait = trait({ radius: 2, inside: false })

export const ChaseTrait = trait({ speed: 3, range: 100, reach: 0.9, damage: 1 })
