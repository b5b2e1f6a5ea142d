import { drawOnlyForCaptures, expect, test } from './fixture.js'

test.use({ viewport: { width: 400, height: 300 }, permissions: ['clipboard-read', 'clipboard-write'] })

const REFUSED = true

/** A line for each built-in verb and for each of its forms that has nothing to list, with what the reply must say. */
const LINES = [
  ['help'],
  ['find gpu'],
  ['clear', 'cleared the console'],
  ['echo', 'nothing to print'],
  ['echo hello', 'hello'],
  ['copy'],
  ['wait', 'waited 1 frame'],
  ['wait 0 seconds', 'waited 0 seconds'],
  ['exec'],
  ['exec blank', 'ran blank'],
  ['alias'],
  ['alias hi echo hi'],
  ['unalias hi'],
  ['bind'],
  ['bind f2 echo hi'],
  ['unbind f2'],
  ['forget all'],
  ['variables'],
  ['toggle hud.timers'],
  ['reset all'],
  ['watch'],
  ['unwatch', 'nothing is watched'],
  ['watch silent', 'watching silent'],
  ['watch echo a'],
  ['unwatch silent', 'stopped watching silent'],
  ['unwatch', 'stopped watching 1 line'],

  ['overlays'],
  ['panel time fold', 'time is folded, and off. To see it, type: overlay time'],
  ['overlay time'],
  ['panel time unfold', /^time is unfolded$/],
  ['panel time top-right', /^time is at the top-right$/],
  ['click time/step'],
  ['channel'],
  ['physics', 'None of it is drawn until you type: overlay physics'],
  ['overlay physics'],
  ['physics axes', /^axes +on$/],
  ['overlays off'],

  ['net', 'this game is in no room', REFUSED],
  ['net lag 100', 'this game is in no room', REFUSED],
  ['net drop', 'this game is in no room', REFUSED],
  ['net shapes', 'this game is in no room', REFUSED],

  ['frame'],
  ['budget'],
  ['hitches'],
  ['hitch'],
  ['trace'],
  ['memory'],
  ['memory mark'],
  ['view'],
  ['view off', 'view off'],
  ['views'],
  ['draws', /^\d+ draw calls, /],
  ['draws sort triangles'],
  ['draws group material'],
  ['draws search coin', 'that match "coin"'],
  ['draws time'],
  ['draws upto 2', 'after draw 2 of'],
  ['draws all', 'showing the whole frame'],
  ['pixel 0 0'],
  ['doctor', /^no findings/],
  ['doctor outline', 'nothing is outlined'],
  ['doctor select 1', 'the last report has no findings', REFUSED],
  ['doctor next', 'the last report has no findings', REFUSED],
  ['doctor previous', 'the last report has no findings', REFUSED],
  ['log filter'],
  ['log level'],
  ['log clear', /^cleared \d+ lines?$/],
  ['log'],
  ['log clear', 'cleared 0 lines'],
  ['source main.ts', 'source files come from the Vite plugin', REFUSED],
  ['source open main.ts:1', 'source files come from the Vite plugin', REFUSED],

  ['resume'],
  ['pause'],
  ['speed 1'],
  ['restart 7', 'restarted on seed 7'],
  ['restart', 'restarted on the same seed'],
  ['plot tick', 'the timeline plots tick. To record it, type: edit'],
  ['edit'],
  ['plot', 'the timeline plots nothing'],
  ['keys w Space', 'holding w, Space'],
  ['step 5'],
  ['keys', 'holding no keys'],
  ['until tick > 8'],
  ['changes'],
  ['seek 6'],
  ['rewind'],
  ['back'],
  ['dump'],
  ['mouse move 5 5'],
  ['mouse move by 1 1'],
  ['mouse down'],
  ['mouse up'],
  ['mouse click'],
  ['mouse dblclick'],
  ['mouse wheel 1'],
  ['mouse unlock'],
  ['gamepad a'],
  ['gamepad off'],
  ['replay', 'replay save'],
  ['replay save'],
  ['replay play'],
  ['replay minimize tick > 1'],
  ['break when tick > 9000'],
  ['break when tick > 9001'],
  ['break nonfinite'],
  ['break nonfinite off'],
  ['break errors'],
  ['breaks'],
  ['breaks clear 1', 'cleared break 1: tick > 9000'],
  ['breaks clear', 'cleared 1 break, and the break on errors'],
  ...['break at main.ts:1', 'break remove', 'break next', 'continue', 'stack', 'locals', 'print 1']
    .concat(['in', 'over', 'out', 'back'].map((kind) => `step ${kind}`))
    .map((line) => [line, 'the line debugger needs the Vite plugin', REFUSED]),
  ['step system'],
  ['step'],
  ['goto hilltop', 'the hero is on its way to hilltop, once the game resumes'],
  ['walk hilltop within 2'],

  ['tree'],
  ['search Crate', /^found 2 rows$/],
  ['search', 'the tree panel is not filtered'],
  ['pick 0 0'],
  ['hover'],
  ['select 5'],
  ['describe'],
  ['why', /^Coin.* is /],
  ['actions'],
  ['focus'],
  ['unfocus', /^no longer looking at Coin/],
  ['unfocus', 'the camera is focused on no row'],
  ['freecam at 0 9 9 0 0 0', 'free camera at 0 9 9, looking at 0 0 0'],
  ['freecam speed', 'the free camera flies 12 units a second'],
  ['culling freeze'],
  ['culling follow', 'culling follows the camera'],
  ['freecam off'],
  ['viewmode', /^view mode lit/],
  ['viewmode draws', /^view mode draws/],
  ['viewmode lit'],
  ['solo', /^showing only Coin/],
  ['solo off', /^Coin.* is no longer shown alone$/],
  ['solo off', 'no row is shown alone'],
  ['hide'],
  ['show'],
  ['add 5'],
  ['props'],
  ['revert', 'nothing of it is edited'],
  ['set 5 spin.speed 9'],
  ['preset'],
  ['preset save fast'],
  ['revert', /^reverted spin\.speed$/],
  ['preset apply fast'],
  ['preset delete fast'],
  ['undo', /^undid preset fast on Coin #5$/],
  ['redo', /^redid preset fast on Coin #5$/],
  ['redo', 'there is nothing to redo'],
  ['duplicate'],
  ['agent'],
  ['agent send 5 faster'],
  ['agent get'],
  ['agent copy'],
  ['delete'],
  ['screenshot'],
  ['capture'],
  ['capture from 0 9 9 0 0 0'],
  ['set Referee round.secondsLeft 0'],
  ['step 2'],
  ['dismiss', 'told the topmost modal to close'],
  ['map meadow', 'previewing meadow'],
  ['map', 'back in the game'],
]

test('every built-in verb replies, and help has it under a subject', async ({ hud, page }) => {
  await page.addInitScript(drawOnlyForCaptures)
  await hud.open('/samples/coins/')
  await page.evaluate(() => {
    wirehud.script('blank', '# nothing yet')
    wirehud.verb({ name: 'silent', run() {} })
  })
  const names = async (line) => (await hud.run(line)).data.map(({ name }) => name)
  const verbs = await names('help')
  expect(await names('help game')).toEqual(['report', 'silent'])
  expect((await hud.run('help all')).text).not.toMatch(/^other:/m)

  const variables = Object.keys((await hud.run('variables')).data)
  const untried = new Set(verbs.filter((name) => name !== 'report' && name !== 'silent'))
  for (const [line, expected = /\S/, refused = false] of [...variables.map((name) => [name]), ...LINES]) {
    const { ok, text } = await hud.reply(line)
    expect.soft(ok, `${line}: ${text}`).toBe(!refused)
    expect.soft(text, line).toMatch(expected)
    // The names are sorted, so a subcommand comes after its verb.
    untried.delete(verbs.findLast((name) => `${line} `.startsWith(`${name} `)))
  }
  expect([...untried], 'verbs that have no line in this test').toEqual([])
})

test('names that are numbers or null trouble no panel and no verb', async ({ run }) => {
  const { failed, memory, tree } = await run(async () => {
    const game = await createGame()
    const { renderer, scene, camera, box } = game
    const target = new THREE.WebGLRenderTarget(16, 16)
    const monitor = new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map: target.texture }))
    const spy = camera.clone()
    scene.add(monitor.translateX(2), spy, new THREE.Bone().add(new THREE.Bone()))
    const things = [target.texture, box.material.map, camera]
    scene.traverse((object) => things.push(object, object.material ?? {}))
    things.forEach((thing, i) => (thing.name = i % 4 === 3 ? null : i))
    Object.assign(box, { name: 77 })
    game.render = () => {
      monitor.visible = false
      renderer.setRenderTarget(target)
      renderer.render(scene, spy)
      renderer.setRenderTarget(null)
      monitor.visible = true
      renderer.render(scene, camera)
    }
    const panels = ['gpu', 'graph', 'memory', 'lights', 'cameras', 'skeletons', 'bounds', 'view']
    const hud = await attachLoaded(renderer, { overlays: panels.join() })
    game.loop()
    const replies = {}
    for (const line of ['wait 3', 'memory', 'views', 'frame', 'tree', 'edit on', 'pick 0 0', 'describe', 'props'])
      replies[line] = await hud.run(line)
    await hud.capture()
    const texts = [...Object.values(replies).map(({ text }) => text), ...panels.flatMap((name) => hud.read(name))]
    return {
      failed: texts.filter((text) => /not a function|Cannot read/.test(text)),
      memory: replies.memory.text,
      tree: replies.tree.text,
    }
  })
  expect(failed).toEqual([])
  expect(memory).toContain('77 (geometry)')
  expect(tree).toMatch(/^ +77 +o\d+/m)
})
