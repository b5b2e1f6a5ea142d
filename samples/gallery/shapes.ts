import {
  BoxGeometry,
  Euler,
  IcosahedronGeometry,
  Matrix4,
  Mesh,
  MeshNormalMaterial,
  PerspectiveCamera,
  Quaternion,
  type Scene,
  TorusKnotGeometry,
  Vector3,
} from 'three'
import { draw, type Hud } from 'wirehud'

type Exhibit = (at: (x?: number, y?: number, z?: number) => Vector3, turn: Quaternion) => void

const COLUMNS = 6
const SPACING = 2.6
const UP = new Vector3(0, 1, 0)
const knot = new Mesh(new TorusKnotGeometry(0.35, 0.1, 64, 8), new MeshNormalMaterial())
const wide = draw.pen({ width: 8 })
const faint = draw.pen({ channel: 'faint', opacity: 0.35, width: 4 })
const hair = draw.pen({ width: 1 })
const dashed = draw.pen({ dash: 6 })
const space = new Matrix4()
const local = draw.pen({ transform: space })
const lens = new PerspectiveCamera(40, 1.3, 0.3, 1.3)
const gem = new IcosahedronGeometry(0.7)
const block = new Mesh(new BoxGeometry(0.7, 0.7, 0.7), knot.material)
const blocks = { hide: block, dim: block.clone() }
const ORIGIN = new Vector3()
const trailCentre = new Vector3()
const HUES = Uint32Array.of(0xff6b6b, 0xffd23d, 0x57d98a, 0x5cc8ff, 0xc792ea)
const RADII = Float32Array.of(0.3, 0.26, 0.22, 0.18, 0.14)

function occluded(depth: keyof typeof blocks): Exhibit {
  const pen = draw.pen({ depth })
  return (at, turn) => {
    blocks[depth].position.copy(at())
    blocks[depth].quaternion.copy(turn)
    pen.orientedBox(at(), 0.9, turn)
  }
}

function fan(at: Vector3): Float32Array {
  return Float32Array.from({ length: 12 * 6 }, (_, i) => {
    const angle = (Math.floor(i / 6) * Math.PI) / 6
    const reach = i % 6 < 3 ? 0.25 : 0.7
    return [at.x + Math.cos(angle) * reach, at.y + Math.sin(angle) * reach, at.z][i % 3]
  })
}

/** The x, y and z of `count` points on a circle. */
function ring(centre: Vector3, radius: number, count: number): Float32Array {
  const positions = new Float32Array(count * 3)
  for (let i = 0; i < count; i++) {
    const angle = (i / count) * 2 * Math.PI
    positions.set([centre.x + Math.cos(angle) * radius, centre.y + Math.sin(angle) * radius, centre.z], i * 3)
  }
  return positions
}

const EXHIBITS: Record<string, Exhibit> = {
  line: (at) => draw.line(at(-0.6, -0.5), at(0.6, 0.5), 0x57d98a),
  segments: (at) => draw.segments(fan(at()), 'orange'),
  ray: (at) => draw.ray(at(-0.6, 0.5), new Vector3(1.2, -1, 0), 0xffd23d),
  arrow: (at) => draw.arrow(at(-0.5, -0.6), at(0.5, 0.6), 0x5cc8ff),
  point: (at) => [-0.4, 0, 0.4].forEach((x) => draw.point(at(x), '#ff6b6b')),
  axes: (at, turn) => draw.axes(at(0, -0.3), turn, 0.8),
  box: (at) => draw.box(at(), { x: 1.2, y: 0.8, z: 0.8 }, 0x3dff6e),
  orientedBox: (at, turn) => draw.orientedBox(at(), 0.9, turn, 0x4c8dff),
  bounds: (at, turn) => {
    knot.position.copy(at())
    knot.quaternion.copy(turn)
    draw.bounds(knot, 0xc792ea)
  },
  sphere: (at) => draw.sphere(at(), 0.65, 0xff7ad9),
  circle: (at, turn) => draw.circle(at(), UP.clone().applyQuaternion(turn), 0.65),
  capsule: (at) => draw.capsule(at(-0.25, -0.3), at(0.25, 0.3), 0.35, 0x5cc8ff),
  cylinder: (at) => draw.cylinder(at(0, -0.5), at(0, 0.5, 0.2), 0.45, 0xffc24d),
  cone: (at) => draw.cone(at(0, -0.5), at(0, 0.6, 0.2), 0.5, 0x57d98a),
  polyline: (at) => draw.polyline([at(-0.7, -0.5), at(-0.3, 0.5), at(0.1, -0.2), at(0.7, 0.4)], 0x4fd6c8),
  arc: (at) => draw.arc(at(), { x: 0, y: 0, z: 1 }, { x: 0.65, y: 0, z: 0 }, 4.2, 'orange'),
  grid: (at, turn) => {
    space.makeRotationFromQuaternion(turn).setPosition(at())
    local.grid(ORIGIN, 1.3, 4, 0x8b98a5)
  },
  plane: (at, turn) => draw.plane(at(0, -0.1), UP.clone().applyQuaternion(turn), 1.3, 0x57d98a),
  frustum: (at) => {
    lens.position.copy(at(-0.8))
    lens.lookAt(at(1, 0, 0.7))
    draw.frustum(lens, 0xffd23d)
  },
  cross: (at) => draw.cross(at(), 1.2, 0xff6b6b),
  wireMesh: (at, turn) => {
    space.makeRotationFromQuaternion(turn).setPosition(at())
    local.wireMesh(gem, 0x5cc8ff)
  },
  filledTriangle: (at) => draw.filledTriangle(at(-0.7, -0.5), at(0.7, -0.4), at(0, 0.6), 0xff7ad9),
  filledBox: (at) => draw.filledBox(at(), 1, 0xffd23d),
  trail: (at) => {
    trailCentre.copy(at())
  },
  text: (at) => draw.text(at(), 'hp 40\nmana 12', 0xffc24d),
  'width: 1': (at) => hair.sphere(at(), 0.65),
  'width: 8': (at, turn) => wide.orientedBox(at(), 0.8, turn, 0xff6b6b),
  'opacity: 0.35': (at) => faint.sphere(at(), 0.65),
  'dash: 6': (at) => {
    dashed.circle(at(), { x: 0, y: 0, z: 1 }, 0.65)
    dashed.line(at(-0.65), at(0.65))
  },
  transform: (at, turn) => {
    space.compose(at(), turn, new Vector3(1.5, 0.6, 1))
    local.sphere(ORIGIN, 0.55, 0xc792ea)
  },
  "depth: 'hide'": occluded('hide'),
  "depth: 'dim'": occluded('dim'),
  points: (at) => draw.points(ring(at(), 0.6, 14), 0x4fd6c8),
  boxes: (at) => draw.boxes(ring(at(), 0.55, 5), 0.35, HUES),
  orientedBoxes: (at, turn) => {
    const rotations = new Float32Array(5 * 4)
    for (let i = 0; i < 5; i++) turn.toArray(rotations, i * 4)
    draw.orientedBoxes(ring(at(), 0.55, 5), 0.3, rotations, HUES)
  },
  spheres: (at) => draw.spheres(ring(at(), 0.5, 5), RADII, HUES),
}

/** Returns what draws one frame of the gallery, at a time in seconds. */
export function createShapes(scene: Scene, hud: Hud): (seconds: number) => void {
  scene.add(knot, blocks.hide, blocks.dim)
  const tail = draw.pen({ seconds: 0.9 })
  hud.clock.onTick(() => {
    const angle = hud.clock.time * 6
    if (trailCentre.lengthSq() > 0)
      tail.trail(tail, new Vector3(Math.sin(angle) * 0.7, Math.sin(2 * angle) * 0.4).add(trailCentre), 0xffc24d)
  })
  const turn = new Quaternion()
  const exhibits = Object.entries(EXHIBITS)
  const rows = Math.ceil(exhibits.length / COLUMNS)
  return (seconds) => {
    turn.setFromEuler(new Euler(0.5, 0.6 + seconds * 0.5, 0.2))
    exhibits.forEach(([name, exhibit], i) => {
      const centre = new Vector3(
        ((i % COLUMNS) - (COLUMNS - 1) / 2) * SPACING,
        ((rows - 1) / 2 - Math.floor(i / COLUMNS)) * SPACING,
      )
      const at = (x = 0, y = 0, z = 0): Vector3 => new Vector3(x, y, z).add(centre)
      exhibit(at, turn)
      draw.text(at(0, -1.1), name, 0x8b98a5)
    })
    draw.screenText(280, 8, 'screenText: ÀÉÎÕÜ ñ ß ± ° × → {[(0O1lI)]}', 0x5cc8ff)
  }
}
