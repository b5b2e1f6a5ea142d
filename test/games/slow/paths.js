// The work is counted and not timed, since a held page's clock stands still.

export function findPath(steps) {
  let sum = 0
  for (let i = 0; i < steps; i++) sum = (sum * 1.1 + i) / 1.3
  return sum
}

export const sortUnits = (steps) => {
  let sum = 0
  for (let i = 0; i < steps; i++) sum = (sum * 1.2 + i) / 1.4
  return sum
}
