// Round shapes have radius 1 and stand along +Y. Boxes, cylinders and cones are 1 high, about their centre.
import { type Wire, WireBuilder } from './wire.ts'

export const AROUND_Y = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const

function wire(build: (builder: WireBuilder) => void): Wire {
  const builder = new WireBuilder()
  build(builder)
  return builder.build()
}

/** Scaled by the vector from one end to the other. Scaled by zero it is a dot. */
export const SEGMENT = wire((w) => w.edge([0, 0, 0], [1, 1, 1]))

export const BOX = wire((w) => w.box([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]))

export const SHORT_BOX: Wire = { ...BOX, short: true }

export const CIRCLE = wire((w) => w.arc((c, s) => [c, 0, s]))

export const SPHERE = wire((w) => {
  w.arc((c, s) => [c, 0, s])
  w.arc((c, s) => [c, s, 0])
  w.arc((c, s) => [0, s, c])
})

/** `stretch` is the distance between the centres of the two caps. */
export const CAPSULE = wire((w) => {
  for (const end of [0.5, -0.5]) {
    w.arc((c, s) => [c, 0, s, end])
    w.arc((c, s) => [c, s, 0, end], 0, end)
    w.arc((c, s) => [0, s, c, end], 0, end)
  }
  for (const [x, z] of AROUND_Y) w.edge([x, 0, z, -0.5], [x, 0, z, 0.5])
})

export const CYLINDER = wire((w) => {
  for (const y of [0.5, -0.5]) w.arc((c, s) => [c, y, s])
  for (const [x, z] of AROUND_Y) w.edge([x, -0.5, z], [x, 0.5, z])
})

export const CONE = wire((w) => {
  w.arc((c, s) => [c, -0.5, s])
  for (const [x, z] of AROUND_Y) w.edge([x, -0.5, z], [0, 0.5, 0])
})

/** Starts at its tail. `stretch` is the whole length, and the scale is the length of the head. */
export const ARROW = wire((w) => {
  w.edge([0, 0, 0, 0], [0, 0, 0, 1])
  for (const [x, z] of AROUND_Y) w.edge([0, 0, 0, 1], [x * 0.35, -1, z * 0.35, 1])
})
