import { NEWEST_BACKENDS, longOnNodes, onEach } from './backends.js'
import { expect, test } from './fixture.js'

onEach(NEWEST_BACKENDS, ({ backend }) => {
  test(`bulk calls paint the pixels of single calls, also 100 km from the origin${longOnNodes(backend)}`, async ({
    run,
  }) => {
    const results = await run(async () => {
      const game = await createGame()
      await attachTo(game, { overlays: '-stats' })
      const colors = Uint32Array.of(0xff0000, 0x00ff00, 0x0000ff)
      const sizes = Float32Array.of(0.3, 0.4, 0.5, 0.6, 0.3, 0.2, 0.4, 0.4, 0.4)
      const turns = Float32Array.of(0, 0.6, 0, 0.8, 0.6, 0, 0, 0.8, 0, 0, 0.6, 0.8)
      const found = []
      for (const x of [0, 100_000.003]) {
        game.camera.position.x = x
        const row = (y) => Float64Array.of(x - 2, y, 0, x, y, 0, x + 2, y, 0)
        const at = (list, i) => new game.three.Vector3().fromArray(list, i * 3)
        const bulk = await game.frame(() => {
          draw.points(row(2), colors)
          draw.spheres(row(1), sizes.subarray(0, 3), colors)
          draw.boxes(row(-0.5), sizes, colors)
          draw.orientedBoxes(row(-2), sizes, turns, colors)
        })
        const single = await game.frame(() => {
          for (const [i, color] of colors.entries()) {
            draw.point(at(row(2), i), color)
            draw.sphere(at(row(1), i), sizes[i], color)
            draw.box(at(row(-0.5), i), at(sizes, i), color)
            draw.orientedBox(at(row(-2), i), at(sizes, i), new game.three.Quaternion().fromArray(turns, i * 4), color)
          }
        })
        found.push({
          differing: bulk.diff(single).count,
          painted: [...colors].map((rgb) => bulk.find(rgb).count > 150),
        })
      }
      return found
    })
    expect(results).toEqual(Array.from({ length: 2 }, () => ({ differing: 0, painted: [true, true, true] })))
  })
})
