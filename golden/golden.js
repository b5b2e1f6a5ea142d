import { expect, openSample, test } from '../test/browser/fixture.js'

/** The canvas as a PNG. It fails, saying why, if the page has no WebGL or the picture is one flat colour. */
export async function capture(page) {
  const { png, flat } = await page.evaluate(async () => {
    const blob = await wirehud.capture()
    const bitmap = await createImageBitmap(blob)
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true })
    context.drawImage(bitmap, 0, 0)
    const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer)
    return {
      png: new Uint8Array(await blob.arrayBuffer()).toBase64(),
      flat: pixels.every((pixel) => pixel === pixels[0]),
    }
  })
  if (flat) throw new Error('the picture is one flat colour: the game drew nothing')
  return Buffer.from(png, 'base64')
}

export async function expectGolden(page, name) {
  expect.soft(await capture(page)).toMatchSnapshot(`${name}.png`)
}

export const run = (page, line) => page.evaluate((text) => wirehud.run(text), line)

export { expect, openSample, test }
