import { expect, test } from './fixture.js'

test('physics: a world that cannot be read gets a notice and no counts, and goes on stepping', async ({ run }) => {
  const seen = await run(async () => {
    const R = await loadRapier()
    const game = await createGame()
    const hud = await attachLoaded(game.renderer, { flags: '?overlays=physics,-stats' })
    // Becoming ready has every world read again.
    const ready = hud.ready.then(() => true)
    while (!(await Promise.race([ready, game.frame().then(() => false)])));
    const world = new R.World({ x: 0, y: -1, z: 0 })
    const body = world.createRigidBody(R.RigidBodyDesc.dynamic())
    const collider = world.createCollider(R.ColliderDesc.ball(0.1), body)
    hud.physics(world)
    const look = async (line) => {
      const picture = await game.frame(async () => {
        if (line) await hud.run(line)
        world.step()
      })
      return [picture.at(9, 9).toString(16), ...hud.read('physics').slice(1)]
    }
    let failedReads = 0
    collider.isSensor = () => {
      failedReads++
      throw new Error('no such call')
    }
    const failed = await look()
    const before = failedReads
    const later = await look()
    const readAgain = failedReads > before
    const off = await look('overlay physics off')
    delete collider.isSensor
    const mended = await look('overlay physics on')
    world.createVehicleController = undefined
    const flat = await look()
    world.contactPairsWith = undefined
    const old = await look('overlays')
    return { failed, later, readAgain, off: off[0], mended, flat, old, fell: body.translation().y < 0 }
  })
  const refused = (reason) => ['ff6b6b', 'awake -', expect.stringContaining(reason)]
  expect(seen).toEqual({
    failed: refused('no such call'),
    later: refused('no such call'),
    readAgain: false,
    off: '203040',
    mended: expect.arrayContaining(['203040', 'awake 1']),
    flat: refused('needs Rapier 3D'),
    old: refused('needs 0.12 or later'),
    fell: true,
  })
})
