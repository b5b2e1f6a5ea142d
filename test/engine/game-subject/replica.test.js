// The devtools on a headless replica of a real room on loopback.
import { trait } from 'koota'
import { expect, onTestFinished, test, vi } from 'vitest'
import { draw } from 'wirehud'
import { attachDevtools, Ground, Hero, registerMap, SpinTrait, Transform, Walker } from 'wirehud/engine'
import { joinRoom, serveRoom } from 'wirehud/room'
import { addBreakVerbs } from '../../../console/verbs/devtools/breaks.ts'
import { addInputVerbs } from '../../../console/verbs/devtools/input.ts'
import { addPlayVerbs } from '../../../console/verbs/devtools/play.ts'
import { addPropVerbs } from '../../../console/verbs/devtools/props.ts'
import { addReplayVerbs } from '../../../console/verbs/devtools/replay.ts'
import { addRowVerbs } from '../../../console/verbs/devtools/rows.ts'
import { addTimelineVerbs } from '../../../console/verbs/devtools/timeline.ts'
import { addTimeVerbs } from '../../../console/verbs/time.ts'
import { asGesture } from '../../../engine/devtools/history.ts'
import { DrawStore } from '../../../engine/draw/draw-store.ts'
import { Notices } from '../../../engine/log/notices.ts'
import { roomOf } from '../../../engine/room/room-link.ts'
import { BUILT_IN } from '../../../engine/simulation/built-ins.ts'
import { addNet } from '../../../overlay-gl/features/net/index.ts'
import { openDesk } from '../../console/desk.js'
import { setUp } from '../../overlay-gl/screen.js'
import { store } from '../games.js'

const KEEPS = 'The room keeps its settings'
const [HERO, COIN, OTHER_HERO] = [2, 3, 4]
const Glow = trait({ power: 1 })
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 })
vi.setConfig({ testTimeout: 60_000 })
registerMap('yard', { size: 8 })

function scene(world) {
  world.spawn(Ground({ map: 'yard' }))
  world.spawn(Hero, Walker, Transform)
  world.spawn(Transform({ x: 2 }), SpinTrait({ speed: 3 }))
  world.spawn(Hero, Walker, Transform({ x: -2 }))
}

const senses = (_, { tick }) => draw.pen({ channel: 'senses' }).text({ x: 0, y: 0, z: 0 }, `drawn in ${tick}`)

/** A room, and a replica with the devtools, a console and the net panel. */
async function open(options) {
  const room = await serveRoom({ scene, systems: [senses], port: 0, allowEdits: true, ...options })
  const games = []
  onTestFinished(async () => {
    for (const game of games) game.dispose()
    await room.close()
  })
  const join = async () => games[games.push(await joinRoom(room.url)) - 1]
  const game = await join()
  attachDevtools(game, { storage: new Map() })

  const desk = openDesk()
  const { verbs } = desk.prompt
  addTimeVerbs(verbs, game.clock, { problem: '', checked: async () => {} })
  for (const add of [addRowVerbs, addTimelineVerbs, addBreakVerbs, addPropVerbs, addPlayVerbs, addInputVerbs])
    add(verbs, async () => {})
  addReplayVerbs(verbs, () => {}, { replay: null }, {})
  verbs.markBuiltIn()
  const notices = new Notices(() => {})
  const shapes = new DrawStore()
  const net = addNet({ verbs, notices, shapes })
  return {
    game,
    join,
    net,
    shapes,
    link: roomOf(game),
    run: desk.run,
    said: async (line) => {
      const { ok, text } = await desk.run(line)
      return ok ? text : `refused: ${text}`
    },
    notices: () => (net.frameEnded(), notices.list.map(({ text }) => text).join('\n')),
    panel: (golden) => {
      const screen = setUp(golden)
      screen.panels.add('net', net.panels.net)
      return screen.read('net').join('\n')
    },
  }
}

const speedIn = (game) => game.dump().entities[COIN]?.spin.speed
const shownSpeed = () => store().cards(COIN)[0].fields[0]
const setSpeed = (value) => store().setProp({ id: COIN, name: 'spin.speed', value })

test('the room makes each edit, undo and preset, and every replica gets it', async () => {
  const { game, join, said, run } = await open()
  const other = await join()
  expect(await run(`set ${COIN} spin.speed 99`)).toMatchObject({ text: 'spin.speed = 20', data: 20 })
  expect(speedIn(game)).toBe(20)
  await until(() => expect(speedIn(other)).toBe(20))
  expect(store().copyAsProp(COIN)).toBe('speed={20}')

  await run(`select ${COIN}; preset save fast`)
  for (const [line, speed, marks] of [
    ['revert', 3, ''],
    ['preset apply fast', 20, 'speed={20}'],
    ['undo', 3, ''],
    ['redo', 20, 'speed={20}'],
    ['delete', undefined],
    ['undo', 20, 'speed={20}'],
  ]) {
    expect(await said(line)).not.toContain('refused')
    expect([line, speedIn(game), speed && store().copyAsProp(COIN)]).toEqual([line, speed, marks])
  }
  await run(`add ${COIN} bob`)
  expect(game.dump().entities[COIN]).toHaveProperty('bob')
  await run('undo')
  expect(game.dump().entities[COIN]).not.toHaveProperty('bob')

  // The room's own range counts, also where this page knows another.
  const range = BUILT_IN.spin.ranges.speed
  onTestFinished(() => void (range.max = 20))
  const link = roomOf(game)
  const request = link.request.bind(link)
  link.request = (body) => {
    if (body.kind === 'edit') range.max = 10
    return request(body)
  }
  expect(await said(`set ${COIN} spin.speed 19`)).toBe('spin.speed = 10')
  expect(store().copyAsProp(COIN)).toBe('speed={10}')
})

test('a drag is one step that never jumps back, and a refusal leaves nothing behind', async () => {
  const { game, link, said, notices } = await open()
  const request = vi.spyOn(link, 'request')
  const drag = {}
  for (let i = 1; i <= 500; i++) {
    asGesture(drag, () => setSpeed(i / 100))
    expect(shownSpeed().value).toBe(i / 100)
  }
  expect(speedIn(game), 'the replica writes no streamed trait itself').toBe(3)
  const seen = new Set()
  link.updated.listen(() => seen.add(shownSpeed().value))
  await store().answered()
  expect([speedIn(game), [...seen], store().undoSteps.length]).toEqual([5, [5], 1])
  expect(request.mock.calls.filter(([{ kind }]) => kind === 'edit')).toHaveLength(2)
  // The mark goes as a drag passes the first value, and the next one must still revert to that.
  for (const value of [3, 2]) asGesture(drag, () => setSpeed(value))
  await store().answered()
  expect(game.nodes.marks.get(`${COIN}/spin`)).toEqual({ speed: { value: 2, was: 3 } })
  await said('undo')
  expect(speedIn(game)).toBe(3)

  store().setProp({ id: HERO, name: 'seat.player', value: 9 })
  await expect(store().answered()).rejects.toThrow('only the room seats its players')
  expect(notices()).toContain('only the room seats its players')
  expect(store().log.at(-1).text).toContain('only the room seats its players')
  expect(store()).toMatchObject({ undoSteps: [], redoSteps: ['set Entity #3 spin.speed'] })
  expect(await said(`set ${HERO} seat.player 9`)).toBe('refused: set: only the room seats its players')
  expect([store().copyAsProp(HERO), store().undoSteps, notices()]).toEqual(['', [], ''])

  await said('net drop 0.1')
  expect(notices()).toContain('the link to the room is down')
  expect(await said('redo')).toContain('refused: redo: cannot redo now')
  expect(await said('pause')).toBe('refused: pause: The link to the room is down')
  expect(await said('net')).toMatch(/round trip +- \(the link is down\)/)
  await until(() => expect(notices()).toBe(''))
  await said('redo')
  expect(speedIn(game)).toBe(2)
})

test("pause, step and speed move the room for everyone, and the room's shapes stay and reach a late joiner", async () => {
  const { game, join, said, run, net, shapes, panel } = await open()
  game.clock.pause()
  expect(game.clock.paused, 'a pause of this page alone is taken back').toBe(false)
  const { tick } = (await run('pause')).data
  expect(await said('step 7')).toBe(`stepped 7 ticks, now at ${tick + 7}`)
  store().stepFrame()
  store().setSpeed(0.5)
  await store().answered()
  expect(await said('until tick >= ' + (tick + 10))).toBe('it holds after 2 ticks')

  const late = await join()
  await until(() => expect(late.dump()).toEqual(game.dump()))
  await until(() => expect(roomOf(late).shapes).toEqual(roomOf(game).shapes))
  const drawn = () => {
    shapes.deactivate()
    shapes.activate()
    net.drawShapes()
    return shapes.channel('senses').layers.flatMap(({ labels }) => labels.labels.map(({ text }) => text))
  }
  expect(drawn()).toEqual([`drawn in ${tick + 9}`])
  expect(await said('net shapes')).toBe("the room's shapes are off: 1 shape in senses")
  expect(drawn()).toEqual([])

  expect(await said(`delete ${OTHER_HERO}`)).toContain('refused: delete: #4 is the hero of player 2')
  await run('keys w; step 2; keys')
  expect(game.dump().entities[HERO].transform.z).toBeLessThan(0)
  expect(await said('walk 0.5 0')).toMatch(/^arrived at 0.[45]\d -?0.0\d after \d+ ticks$/)

  expect(await said('net lag 10001')).toContain('ms takes a number from 0 up to 10,000')
  expect(await said('net lag 10000; net lag 30')).toMatch(/^10000 ms are added.*\n30 ms are added/)
  expect((await run('net')).data).toMatchObject({ state: 'joined', player: 1, players: 2, lagMs: 30, paused: true })
  expect(panel()).toMatch(/^tick time, mean [\d.]+ ms$/m)
  expect(panel(true)).toMatch(/^round trip ##\.#$/m)
  expect(panel(true).replace(/player.*|added lag.*|errors.*/g, '')).not.toMatch(/\d/)

  expect(store()).toMatchObject({ paused: true, speed: 0.5 })
  await roomOf(late).request({ kind: 'resume' })
  await until(() => expect(store().paused).toBe(false))
})

test('another room keeps its settings and its clock, and what cannot work on a replica says why', async () => {
  const fails = () => {
    throw new Error('a secret')
  }
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { game, link, said, panel } = await open({ allowEdits: false, systems: { fails } })
  expect(shownSpeed().readOnly).toBe(KEEPS)
  expect(() => setSpeed(5)).toThrow(KEEPS)
  expect(() => store().pause()).toThrow('only a development room')
  expect(() => store().step(1)).toThrow('stepUntil')
  await said(`select ${COIN}; preset save now; edit on`)
  for (const [lines, reason] of [
    [[`set ${COIN} spin.speed 5`, 'delete', `add ${COIN} bob`, 'preset apply now'], KEEPS],
    [['pause', 'resume', 'step', 'speed 2', 'until tick < 0', 'walk 1 1', 'net shapes'], 'only a development room'],
    [['seek 0', 'changes', 'rewind', 'back', 'plot tick'], 'keeps no past ticks'],
    [['break when tick > 1', 'break errors', 'break nonfinite', 'step system'], 'the room runs the systems'],
    [['replay', 'replay save', 'replay play', 'replay minimize tick > 1'], 'a replay cannot repeat'],
    [['map yard', 'map'], 'without a room'],
    [['restart'], 'Restart the room'],
    [['dump physics.awake'], 'the room runs the physics'],
    [['dismiss'], 'no modal is open'],
  ])
    for (const line of lines) expect(await said(line), line).toMatch(new RegExp(`^refused: .*${String(reason)}`))
  expect(await said('breaks clear')).toBe('cleared 0 breaks')
  expect(store()).toMatchObject({ paused: false, speed: 1, undoSteps: [] })

  game.ids.get(COIN).add(Glow)
  expect(await said(`set ${COIN} power 4`)).toMatch(/power = 4$/)
  expect(await said('goto 1 1')).toBe('the hero is on its way to 1 1')
  await until(() => expect(game.dump().entities[HERO].transform.x).toBeCloseTo(1, 1))
  expect(game.ids.get(COIN).get(Glow).power).toBe(4)
  await said('revert')
  expect(game.ids.get(COIN).get(Glow).power).toBe(1)

  // The link compares each update's hash with the world's.
  expect([link.problem, speedIn(game)]).toEqual(['', 3])
  expect(panel()).toContain('Only a development room tells what its errors say.')
  game.dispose()
  expect(panel()).toContain('wirehud room --scene')
})
