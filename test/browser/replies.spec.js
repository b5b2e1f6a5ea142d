import { drawOnlyForCaptures, expect, test } from './fixture.js'
import { LINES } from './verb-lines.js'

test.use({ viewport: { width: 400, height: 300 }, permissions: ['clipboard-read', 'clipboard-write'] })

test('every built-in verb replies, and help has it under a subject', async ({ hud, page, browserName }) => {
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
    // Firefox cannot be told to allow the clipboard without a key press.
    const blocked = browserName === 'firefox' && line === 'agent copy'
    expect.soft(ok, `${line}: ${text}`).toBe(!refused && !blocked)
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
