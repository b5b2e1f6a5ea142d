/**
 * Runs in a sample's page, after `installPlayer`. It defines `soak`, whose rounds play the page's own overlay. That stays
 * attached, so a round ends by switching everything off. Its GPU objects are not counted, since an attached overlay
 * keeps pools of them. `reset` is a line that puts the game into a known state.
 */
export async function setUpSample({ seed, reset }) {
  const REST = [
    'breaks clear; unwatch; memory mark off; reset all; speed 1; pause; keys; gamepad off',
    'edit off; select; hover; solo off; unfocus; culling follow; freecam off; viewmode lit; draws all',
  ].join('; ')
  const player = createPlayer({ seed, canvas: document.querySelector('canvas') })
  await player.use(wirehud)

  const panels = await player.must('overlays')
  const switchPanels = (state) => player.must(panels.map(({ name }) => `overlay ${name} ${state}`).join('; '))

  async function calm() {
    await player.undoAll()
    await player.must(`${REST}; ${reset}; overlays on`)
  }
  async function picture() {
    await calm()
    await player.closeConsole()
    await switchPanels('off')
    await player.must('overlays off')
    const bitmap = await createImageBitmap(await wirehud.capture())
    await player.must('overlays on')
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
    context.drawImage(bitmap, 0, 0)
    return new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer)
  }
  // A panel loads its code and adds its listeners when it is first shown.
  await switchPanels('on')
  await player.must('wait 3')
  const before = await picture()

  window.soak = {
    async lines(lines) {
      const refused = await player.deal(lines, { act: () => player.pick(player.noise)(), calm })
      const changedPixels = (await picture()).filter((color, i) => color !== before[i]).length
      return { refused, crashes: player.takeCrashes(), changedPixels }
    },
  }
}
