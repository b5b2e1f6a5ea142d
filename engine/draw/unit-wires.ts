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

export const CROSS = wire((w) =>
  w.edge([-0.5, 0, 0], [0.5, 0, 0]).edge([0, -0.5, 0], [0, 0.5, 0]).edge([0, 0, -0.5], [0, 0, 0.5]),
)

/** A square with its diagonals, and an arrow along its normal. */
export const PLANE = wire((w) => {
  const corners = AROUND_Y.map(([c, s]) => [(c - s) / 2, 0, (c + s) / 2] as const)
  w.path([...corners, corners[0]])
    .edge(corners[0], corners[2])
    .edge(corners[1], corners[3])
  w.edge([0, 0, 0], [0, 0.5, 0])
  for (const [x, z] of AROUND_Y) w.edge([0, 0.5, 0], [x * 0.04, 0.4, z * 0.04])
})

/** One side runs along Y for `stretch`, and the scale's x and y are the third corner. */
export const FILLED_TRIANGLE: Wire = {
  ...wire((w) => w.edge([0, 0, 0], [0, 0, 0, 1]).edge([1, 1, 0], [1, 1, 0])),
  filled: true,
}

export const FILLED_BOX: Wire = {
  ...wire((w) => {
    for (const side of [-0.5, 0.5]) {
      for (const v of [-0.5, 0.5]) w.edge([side, -0.5, v], [side, 0.5, v])
      for (const v of [-0.5, 0.5]) w.edge([-0.5, side, v], [0.5, side, v])
      for (const v of [-0.5, 0.5]) w.edge([-0.5, v, side], [0.5, v, side])
    }
  }),
  filled: true,
}
