import RAPIER from '@dimforge/rapier3d-compat'
import OLD_RAPIER from 'rapier-0.19'
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, LineBasicMaterial, LineSegments, Vector3 } from 'three'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js'
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js'
import { configureTextBuilder, Text } from 'troika-three-text'
import { attach, draw } from 'wirehud'

const BOXES = 10_000
const BODIES = 5000
const LABELS = 300
const FONT = '/node_modules/@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf'

const ENDS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7]
const CORNERS = Float32Array.from(ENDS.flatMap((n) => [(n & 1) - 0.5, ((n >> 1) & 1) - 0.5, (n >> 2) - 0.5]))

const spots = (count) =>
  Array.from({ length: count }, (_, i) => {
    const side = Math.ceil(Math.sqrt(count))
    return new Vector3(((i % side) / side - 0.5) * 180, 0.5, (Math.floor(i / side) / side - 0.5) * 180)
  })

function expectRow(hud, panel, pattern) {
  if (!hud.read(panel).some((row) => pattern.test(row)))
    throw new Error(`no ${pattern} in ${hud.read(panel).join(', ')}`)
}

async function expectShapes(hud, count) {
  const { data } = await hud.run('channel')
  if (data[0].shapes !== count) throw new Error(`${data[0].shapes} boxes were drawn`)
}

const attachWith = ({ renderer }, overlays) => attach(renderer, { overlays: ['-stats', ...overlays], flags: false })

function addLines(scene) {
  const lines = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true }))
  lines.frustumCulled = false
  scene.add(lines)
  return lines.geometry
}

/** Bodies that rest on a floor, so each has contacts: half cuboids and half balls, or cuboids alone. */
async function bodies({ rapier = RAPIER, awake = true, cuboidsOnly = false, count = BODIES }) {
  await rapier.init()
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 })
  world.createCollider(rapier.ColliderDesc.cuboid(100, 0.5, 100).setTranslation(0, -0.5, 0))
  const { ColliderDesc } = rapier
  const shapes = [ColliderDesc.cuboid(0.5, 0.5, 0.5), ColliderDesc.ball(0.5)]
  for (const [i, { x, y, z }] of spots(count).entries()) {
    const desc = rapier.RigidBodyDesc.dynamic().setTranslation(x, y, z).setCanSleep(!awake)
    world.createCollider(shapes[cuboidsOnly ? 0 : i % 2], world.createRigidBody(desc))
  }
  for (let i = 0; i < (awake ? 2 : 200); i++) world.step()
  return world
}

const debugRender =
  (kind) =>
  async ({ scene }) => {
    const world = await bodies(kind)
    const geometry = addLines(scene)
    const first = world.debugRender()
    geometry.setAttribute('position', new BufferAttribute(first.vertices, 3).setUsage(DynamicDrawUsage))
    geometry.setAttribute('color', new BufferAttribute(first.colors, 4).setUsage(DynamicDrawUsage))
    return {
      untimed: () => world.step(),
      frame() {
        // The GL buffers are reused and nothing is copied, which is the quickest way to use debugRender.
        const { vertices, colors } = world.debugRender()
        Object.assign(geometry.attributes.position, { array: vertices, needsUpdate: true })
        Object.assign(geometry.attributes.color, { array: colors, needsUpdate: true })
      },
    }
  }

const physicsOverlay = (kind) => async (stage) => {
  const world = await bodies(kind)
  const hud = attachWith(stage, ['physics'])
  hud.physics(world)
  await hud.run('echo')
  return {
    untimed: () => world.step(),
    check: () =>
      expectRow(
        hud,
        'physics',
        new RegExp(`^${kind.awake === false ? 'asleep' : 'awake'} ${(kind.count ?? BODIES).toLocaleString('en')}$`),
      ),
  }
}

const troika =
  (useWorker) =>
  ({ scene }) => {
    configureTextBuilder({ useWorker })
    const labels = spots(LABELS).map((position) => {
      const label = Object.assign(new Text(), { font: FONT, fontSize: 4 })
      label.position.copy(position)
      scene.add(label)
      return label
    })
    const change = (label, text) => new Promise((synced) => Object.assign(label, { text }).sync(synced))
    // Typesetting is asynchronous, so this case is timed by the main thread's CPU clock and not around the frame.
    return { before: (n) => Promise.all(labels.map((label, i) => change(label, `hp ${n + i}`))) }
  }

const boxes = (count, overlays) => async (stage) => {
  const hud = attachWith(stage, overlays)
  // The backend for WebGPU loads on demand.
  if (stage.device) await hud.run('echo')
  const centres = spots(count)
  const size = new Vector3(1, 1, 1)
  return {
    untimed: (n) => centres.forEach((centre, i) => (centre.y = Math.sin(n + i))),
    frame() {
      for (let i = 0; i < count; i++) draw.box(centres[i], size, 0x00ff00 + (i & 255))
    },
    check: () => expectShapes(hud, count),
  }
}

/** The same boxes as `boxes` draws, from typed arrays. */
async function bulkBoxes(stage) {
  const hud = attachWith(stage, [])
  if (stage.device) await hud.run('echo')
  const centres = Float32Array.from(spots(BOXES).flatMap((centre) => centre.toArray()))
  const colors = Uint32Array.from({ length: BOXES }, (_, i) => 0x00ff00 + (i & 255))
  const size = new Vector3(1, 1, 1)
  return {
    untimed(n) {
      for (let i = 0; i < BOXES; i++) centres[i * 3 + 1] = Math.sin(n + i)
    },
    frame: () => draw.boxes(centres, size, colors),
    check: () => expectShapes(hud, BOXES),
  }
}

export const drawing = {
  lineSegmentsBoxes({ scene }) {
    const geometry = addLines(scene)
    const positions = new Float32Array(BOXES * 72)
    const colors = new Float32Array(BOXES * 72)
    geometry.setAttribute('position', new BufferAttribute(positions, 3).setUsage(DynamicDrawUsage))
    geometry.setAttribute('color', new BufferAttribute(colors, 3).setUsage(DynamicDrawUsage))
    const centres = spots(BOXES)
    const size = new Vector3(1, 1, 1)
    const box = (at, { x, y, z }, { x: width, y: height, z: depth }, rgb) => {
      const [r, g, b] = [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255]
      for (let k = 0; k < 72; k += 3) {
        positions[at + k] = x + CORNERS[k] * width
        positions[at + k + 1] = y + CORNERS[k + 1] * height
        positions[at + k + 2] = z + CORNERS[k + 2] * depth
        colors[at + k] = r
        colors[at + k + 1] = g
        colors[at + k + 2] = b
      }
    }
    return {
      untimed: (n) => centres.forEach((centre, i) => (centre.y = Math.sin(n + i))),
      frame() {
        for (let i = 0; i < BOXES; i++) box(i * 72, centres[i], size, 0x00ff00 + (i & 255))
        geometry.attributes.position.needsUpdate = geometry.attributes.color.needsUpdate = true
      },
    }
  },

  fatLinesBoxes({ scene }) {
    const positions = new Float32Array(BOXES * 72)
    const geometry = new LineSegmentsGeometry().setPositions(positions)
    scene.add(
      Object.assign(new LineSegments2(geometry, new LineMaterial({ linewidth: 2, color: 0x00ff00 })), {
        frustumCulled: false,
      }),
    )
    const centres = spots(BOXES)
    return {
      untimed: (n) => centres.forEach((centre, i) => (centre.y = Math.sin(n + i))),
      frame() {
        for (let i = 0; i < positions.length; i++)
          positions[i] = centres[(i / 72) | 0].getComponent(i % 3) + CORNERS[i % 72]
        geometry.attributes.instanceStart.data.needsUpdate = true
      },
    }
  },

  wirehudBoxes: boxes(BOXES, []),
  wirehudBulkBoxes: bulkBoxes,
  wirehudManyBoxes: boxes(BOXES * 10, []),
  wirehudBoxesAndStats: boxes(BOXES, ['stats']),
  wirehudFewBodies: physicsOverlay({ count: BODIES / 10 }),
  debugRenderAwake: debugRender({}),
  wirehudAwake: physicsOverlay({}),
  debugRenderAsleep: debugRender({ awake: false }),
  wirehudAsleep: physicsOverlay({ awake: false }),
  debugRenderCuboids: debugRender({ cuboidsOnly: true }),
  wirehudCuboids: physicsOverlay({ cuboidsOnly: true }),
  debugRenderOld: debugRender({ rapier: OLD_RAPIER }),
  wirehudOld: physicsOverlay({ rapier: OLD_RAPIER }),
  troikaLabels: troika(true),

  wirehudLabels(stage) {
    attachWith(stage, [])
    const positions = spots(LABELS)
    return {
      frame(n) {
        for (let i = 0; i < LABELS; i++) draw.text(positions[i], `hp ${n + i}`, 0xffffff)
      },
    }
  },
}
