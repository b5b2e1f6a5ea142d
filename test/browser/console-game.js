/** A game with a `say` verb, which records the keys that reach it. */
export async function start(run, options = {}) {
  await run(async (given) => {
    const game = await createGame({ width: 480 })
    Object.assign(window, {
      game,
      keys: [],
      said: [],
      hud: await attachLoaded(game.renderer, { overlays: '-stats', ...given }),
    })
    for (const type of ['keydown', 'keyup', 'keypress', 'input'])
      document.addEventListener(type, (event) => keys.push(`${type} ${event.code}`), type !== 'input')
    hud.verb({ name: 'say', args: { text: 'rest' }, run: ({ text }) => void said.push(text) })
    await game.tick()
  }, options)
}
export const isOpen = (run) => run(async () => (await captured(hud)).find(0x5cc8ff).count >= 480)
export const field = (page) => page.getByLabel('wirehud console')
