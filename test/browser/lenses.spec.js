import { expect, test } from './fixture.js'

const TOOLS = ['freecam at 0 0 -6 0 0 0', 'culling freeze', 'viewmode normals', 'solo crate', 'draws upto 3']
const OFF = 'draws all; solo off; viewmode lit; culling follow; freecam off'

for (const paused of [false, true]) {
  test(`the frame debugger's tools combine in either order, and answer for the game's own frame: ${paused ? 'paused' : 'live @long'}`, async ({
    run,
  }) => {
    const found = await run(
      async ([tools, off, pause]) => {
        const game = await createGame({ pipeline: 'addons composer', width: 96, height: 72 })
        const behind = Object.assign(game.box.clone(), { name: 'behind', castShadow: false })
        game.scene.add(behind)
        behind.position.z = 9
        game.box.name = 'crate'
        const hud = await attachLoaded(game.renderer, { overlays: '-stats' })
        game.loop()
        const must = async (line) => {
          const reply = await hud.run(line)
          if (!reply.ok) throw new Error(reply.text)
          return reply.data
        }
        const picture = async () => pictureOf(await createImageBitmap(await hud.capture({ only: 'game' })))
        const answers = async () => ({
          why: [await must('why crate'), await must('why behind')].map(({ reasons }) =>
            reasons.map(({ code }) => code),
          ),
          draws: (await must('draws')).draws.map(({ pass, name }) => `${pass} ${name}`),
          doctor: (await must('doctor')).findings,
        })
        await must(pause ? 'wait 3; pause' : 'wait 3')
        const [own, before] = [await picture(), await answers()]
        const rounds = []
        for (const order of [tools, tools.toReversed()]) {
          await must(order.join('; '))
          const [shown, during] = [await picture(), await answers()]
          await must(off)
          rounds.push({ shown, during, left: (await picture()).diff(own).count })
        }
        return {
          before,
          during: rounds.map(({ during }) => during),
          left: rounds.map(({ left }) => left),
          changed: rounds[0].shown.diff(own).count,
          byOrder: rounds[0].shown.diff(rounds[1].shown).count,
        }
      },
      [TOOLS, OFF, paused],
    )
    expect(found.before.why).toEqual([[], ['out-of-view']])
    expect(found).toMatchObject({ during: [found.before, found.before], left: [0, 0], byOrder: 0 })
    expect(found.changed).toBeGreaterThan(100)
  })
}
