import { ArrayCamera, BoxGeometry, Mesh, PerspectiveCamera, Scene } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SpinTrait, Transform } from 'wirehud/engine'
import { Storage } from '../../../engine/base/storage.ts'
import { attachSubject } from '../../../engine/devtools/attach.ts'
import { subject } from '../../../engine/devtools/current.ts'
import { offerLink } from '../../../engine/devtools/rendezvous.ts'
import { SceneSubject } from '../../../engine/scene-subject/scene-subject.ts'
import { GameClock } from '../../../engine/time/game-clock.ts'
import { start, store } from '../games.js'

const CAPABILITIES = ['timeline', 'breaks', 'camera', 'player', 'state', 'entities', 'maps']
const NEEDS_ENGINE = "this needs a game on wirehud's engine. Call attachDevtools(game), or mount <Game>"

/** Offers the store an overlay over a scene with one mesh, named Crate. */
function linkScene() {
  const crate = new Mesh(new BoxGeometry())
  crate.name = 'Crate'
  const stage = { renderer: {}, scene: new Scene().add(crate), camera: new PerspectiveCamera() }
  const link = {
    clock: new GameClock(60, { advanced() {}, tickStarted() {}, tickEnded() {}, badElapsed() {}, changed() {} }),
    history: { profiler: null },
    storage: new Storage(null, '', () => {}),
    panels: [],
    stage: () => stage,
    componentNames: () => null,
    addPanel: vi.fn(() => () => {}),
    addPhysics: () => () => {},
    changed() {},
  }
  const joined = vi.fn()
  const withdraw = offerLink(link, joined)
  onTestFinished(withdraw)
  return { crate, link, joined, withdraw }
}

/** Runs `work` twice. First `submit` drops the edits, and `read` must not change. Returns the second run's edits. */
function editsOf(work, read) {
  const submit = vi.spyOn(subject(), 'submit')
  const before = read()
  submit.mockImplementation(() => {})
  work()
  expect(read()).toEqual(before)
  submit.mockReset()
  work()
  expect(read()).not.toEqual(before)
  const edits = submit.mock.calls.map(([edit]) => edit)
  submit.mockRestore()
  return edits
}

test('a plain scene lacks what only the engine has, and each refusal says why', async () => {
  const { link } = linkScene()
  expect(subject()).toBeInstanceOf(SceneSubject)
  expect(CAPABILITIES.filter((name) => subject()[name])).toEqual(['breaks', 'camera', 'player', 'state'])
  for (const method of [
    ...'walkTo holdKeys closeModal restart saveReplay playReplay minimizeReplay'.split(' '),
    ...'seek scrub changes rewind stepSystem'.split(' '),
    ...'previewMap addBehaviour pickEntity'.split(' '),
  ])
    await expect(async () => store()[method]('Crate'), method).rejects.toThrow(NEEDS_ENGINE)
  const reason = "The game is not on wirehud's engine"
  expect(store().readDisabledActions('Crate')).toEqual({ addBehaviour: reason, show: 'It is not hidden' })
  link.stage().camera = new ArrayCamera()
  const several = 'The main view is drawn through an ArrayCamera'
  expect(() => store().setFreeCamera(true)).toThrow(`there is no free camera: ${several}`)
  expect(store().readDisabledActions('Crate').focusCamera).toBe(several)
  expect([store().recordedFrames, store().behaviourOptions('Crate')]).toEqual([0, []])
})

test('a subject that is not a game can offer a capability, or part of one', async () => {
  const { link } = linkScene()
  const own = new SceneSubject(link)
  const timeline = { count: 3, setRecording: vi.fn(), scrub: vi.fn() }
  own.timeline = timeline
  onTestFinished(attachSubject(own, () => () => {}))
  store().setEditing(true)
  store().scrub(1)
  expect(timeline.setRecording).toHaveBeenLastCalledWith(true)
  expect(timeline.scrub).toHaveBeenCalledWith(1)
  expect(store().recordedFrames).toBe(3)
  await expect(store().rewind(1)).rejects.toThrow(NEEDS_ENGINE)
})

test('every edit of a scene goes through submit', () => {
  const { crate } = linkScene()
  const nodeId = `o${crate.id}`
  const edits = (work) => editsOf(work, () => [crate.material.opacity, crate.parent !== null])
  const opacity = (value) => ({ kind: 'set', cardId: `${nodeId}/material`, field: 'opacity', value })
  store().select('Crate')
  expect(edits(() => store().setProp({ id: 'Crate', name: 'opacity', value: -1 }))).toEqual([opacity(0)])
  store().savePreset('clear')
  expect(edits(() => store().resetProps('Crate'))).toEqual([{ kind: 'revert', cardId: `${nodeId}/material` }])
  expect(edits(() => store().applyPreset('clear'))).toEqual([opacity(0)])
  expect(edits(() => store().deleteEntity('Crate'))).toEqual([{ kind: 'delete', nodeId }])
})

test('hiding, showing, and showing again when the overlay leaves go through submit', () => {
  const { crate, withdraw } = linkScene()
  const submit = vi.spyOn(subject(), 'submit')
  store().hide('Crate')
  store().show('Crate')
  store().hide('Crate')
  expect(crate.visible).toBe(false)
  withdraw()
  expect(crate.visible).toBe(true)
  expect(submit.mock.calls).toEqual(
    [false, true, false, true].map((visible) => [{ kind: 'setVisible', nodeId: `o${crate.id}`, visible }]),
  )
})

test('a game has every capability, and each of its edits goes through submit into the journal', async () => {
  const game = await start({ scene: (world) => world.spawn(Transform, SpinTrait({ speed: 1 })) })
  expect(CAPABILITIES.filter((name) => subject()[name])).toEqual(CAPABILITIES)
  const edits = (work) => editsOf(work, () => game.dump().hash)
  const speed = (value) => ({ kind: 'set', cardId: '1/spin', field: 'speed', value })
  expect(edits(() => store().setProp({ id: 1, name: 'speed', value: 5 }))).toEqual([speed(5)])
  expect(edits(() => store().resetProps(1))).toEqual([{ kind: 'revert', cardId: '1/spin' }, speed(1)])
  expect(edits(() => store().addBehaviour(1, 'Bob'))).toEqual([{ kind: 'addBehaviour', nodeId: '1', name: 'Bob' }])
  expect(edits(() => store().deleteEntity(1))).toEqual([{ kind: 'delete', nodeId: '1' }])
  expect(game.journal.map(({ edit }) => edit.kind)).toEqual(['set', 'set', 'add', 'delete'])
})

test('a game and a panel wait for an overlay, and go on to the next one', async () => {
  const game = await start()
  const ownClock = game.clock
  const component = () => {}
  onTestFinished(store().registerPanel({ title: 'my panel', component }))
  for (let round = 0; round < 2; round++) {
    const { link, joined, withdraw } = linkScene()
    expect(joined).toHaveBeenCalledOnce()
    expect(link.addPanel.mock.calls).toEqual([['my-panel', component]])
    expect(game.clock).toBe(link.clock)
    withdraw()
    expect(game.clock).toBe(ownClock)
    expect(store().panels).toEqual([{ title: 'my-panel' }])
  }
})
