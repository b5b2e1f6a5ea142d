/** Tries many heights, which makes it slow. */
function bestHeight(wind) {
  let best = 0
  for (let step = 1; step < 300; step++) {
    if (Math.sin(6 + step / 75 + wind) > Math.sin(6 + best / 75 + wind)) best = step
  }
  return 3 + best / 150
}

const pointAt = (angle) => ({ x: 3 * Math.cos(angle), y: bestHeight(Math.cos(angle)), z: 3 * Math.sin(angle) - 4 })

/** The gull's way round the lighthouse. */
export function findRoute() {
  const points = Array.from({ length: 4000 }, (_, i) => pointAt((i / 2000) * Math.PI))
  return points.filter((_, i) => i % 20 === 0)
}
