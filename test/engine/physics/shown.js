// A three.js game with a physics world, the physics panel and the inspector, driven by the console. There is no GL.
import { BoxGeometry, Mesh, Vector3 } from 'three'
import { onTestFinished } from 'vitest'
import { addRowVerbs } from '../../../console/verbs/devtools/rows.ts'
import { addPropVerbs } from '../../../console/verbs/devtools/props.ts'
import { addPhysics } from '../../../overlay-gl/features/physics/index.ts'
import { theme } from '../../../overlay-gl/ui/theme.ts'
import { setUp } from '../../overlay-gl/screen.js'
import { shapesIn } from '../draw/drawn.js'
import { named, openGame, store } from '../scene-subject/plain-game.js'
import { v } from './watch.js'

export const ADAPTERS = Object.values(import.meta.glob('./adapters/*.js', { eager: true, import: 'default' }))
/** The first adapter of each library. */
export const LIBRARIES = ADAPTERS.map(([first]) => first)

const DEFAULTS = { shape: 'box', type: 'dynamic', rotation: { x: 0, y: 0, z: 0, w: 1 }, canSleep: false }
const geometry = new BoxGeometry()

export function mesh(name, position = v(0, 0, 0), object = new Mesh(geometry)) {
  object.position.copy(position)
  return named(name, object)
}

export function openShown(world, jolt) {
  const game = openGame()
  const { scene, worlds, verbs } = game
  if (world) worlds.add(world, jolt)
  addRowVerbs(verbs)
  addPropVerbs(verbs, async () => {})
  const eye = new Vector3()
  const layers = new Set()
  const { panels } = addPhysics({
    worlds,
    verbs,
    views: { main: { eye } },
    notices: { keep() {} },
    show: (layer) => layers.add(layer),
    withShownScene: (work) => work(),
  })
  const screen = setUp()
  screen.paint()
  screen.panels.add('physics', panels.physics)
  return {
    ...game,
    eye,
    /** The panel's rows, and the shapes that it draws. */
    look: () => {
      scene.updateMatrixWorld()
      layers.clear()
      const rows = screen.read('physics')
      const shapes = shapesIn([...layers])
      const of = (...kinds) => shapes.filter(({ rgb }) => kinds.some((kind) => theme.physics[kind] === rgb))
      return { rows, shapes, of, colliders: of('awake', 'asleep', 'static', 'kinematic', 'sensor') }
    },
    /** The body's card, as `describe` gives it. */
    card: (name) => {
      scene.updateMatrixWorld()
      const card = store()
        .cards(name)
        .find(({ id }) => id.endsWith('/physicsBody'))
      return card && Object.fromEntries(card.fields.map((field) => [field.name, field.value]))
    },
  }
}

export function openLibrary({ create }) {
  const library = create()
  onTestFinished(() => library.free?.())
  const add = (position, options) => library.add({ ...DEFAULTS, position, ...options })
  const steps = (count) => {
    for (let i = 0; i < count; i++) library.step()
  }
  return { ...openShown(library.world, library.jolt), library, add, steps }
}
