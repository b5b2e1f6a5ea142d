import { expect, test } from './fixture.js'

/** How many pixels of each picture of the overlay alone differ from WebGL's by more than rounding. */
async function compareWithWebGL(games) {
  const { galleryPictures, differing, flipped } = await loadGalleryGame()
  const expected = await galleryPictures({ backend: 'webgl' })
  const names = Object.keys(expected)
  // Where the game drew a texture itself, the renderers may put an edge one texel apart, or lose the texel at a tip.
  const compare = (picture, name) =>
    /target|depth|shadow/.test(name) ? differing(picture, expected[name], 3) - 4 : differing(picture, expected[name], 0)
  const differences = []
  for (const { compatibility, ...options } of games) {
    const adapter = compatibility && (await navigator.gpu.requestAdapter({ featureLevel: 'compatibility' }))
    const pictures = await galleryPictures({
      ...options,
      renderer: adapter && { device: await adapter.requestDevice() },
    })
    const counts = names.map((name) => [name, compare(pictures[name], name)])
    differences.push(Object.fromEntries(counts.filter(([, count]) => count > 0)))
  }
  // Blank pictures would agree too, so each must fail the same comparison when it is upside down.
  const passFlipped = names.filter((name) => compare(flipped(expected[name]), name) < 100)
  return { pictures: names.length, differences, passFlipped }
}

for (const [title, games] of Object.entries({
  'on WebGPU and on the fallback': [{ backend: 'webgpu' }, { backend: 'fallback' }],
  'in compatibility mode and on r180 @long': [
    { backend: 'webgpu', compatibility: true },
    { backend: 'webgpu', release: 'r180' },
    { backend: 'fallback', release: 'r180' },
  ],
})) {
  test(`shapes, panels, text and thumbnails look as on WebGL ${title}`, async ({ run }) => {
    const found = await run(compareWithWebGL, games)
    expect(found).toEqual({ pictures: 14, differences: games.map(() => ({})), passFlipped: [] })
  })
}
