import { SpinTrait, Transform } from 'wirehud/engine'

export const tickRate = 30
export const scene = (world) => world.spawn(Transform, SpinTrait)
