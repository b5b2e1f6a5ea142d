import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  DataTexture,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  PlaneGeometry,
  type Scene,
  SphereGeometry,
} from 'three'
import type { Hud } from 'wirehud'

/** Fills a group, and may return what must run in each frame. */
type Plant = (group: Group) => (() => void) | void

const paint = (color: number): MeshLambertMaterial => new MeshLambertMaterial({ color })

/** Puts `count` objects in a ring around the pond. */
function ring(group: Group, name: string, count: number, radius: number, make: (i: number) => Object3D): void {
  for (let i = 0; i < count; i++) {
    const angle = (2 * Math.PI * i) / count
    const object = make(i)
    object.name = count > 1 ? `${name} ${i + 1}` : name
    object.position.set(radius * Math.sin(angle), object.position.y + 0.25, radius * Math.cos(angle))
    group.add(object)
  }
}

function checker(name: string, size: number): DataTexture {
  const texels = new Uint32Array(size * size)
  const square = (at: number): number => Math.floor((4 * at) / size)
  for (let i = 0; i < texels.length; i++)
    texels[i] = (square(i % size) + square(i / size)) % 2 ? 0xff5f7ae0 : 0xffdef1f4
  const texture = new DataTexture(new Uint8Array(texels.buffer), size, size)
  texture.name = name
  texture.needsUpdate = true
  return texture
}

/** One for each code of the doctor that `lab leak` does not plant. */
const PLANTS: Record<string, Plant> = {
  instance(group) {
    const geometry = new ConeGeometry(0.16, 0.5, 5)
    const material = paint(0x81b29a)
    ring(group, 'reed', 40, 3.8, () => new Mesh(geometry, material))
  },
  merge(group) {
    const material = paint(0x9aa0a6)
    ring(group, 'stone', 30, 5.7, (i) => new Mesh(new IcosahedronGeometry(0.12 + i / 200), material))
  },
  'same-material'(group) {
    ring(group, 'lantern', 24, 5.1, (i) => new Mesh(new SphereGeometry(0.15, 32 + i, 20), paint(0xffb347)))
  },
  'same-texture'(group) {
    const geometry = new BoxGeometry(0.5, 0.5, 0.5)
    ring(group, 'crate', 5, 4.4, () => new Mesh(geometry, new MeshLambertMaterial({ map: checker('crate art', 256) })))
  },
  'instance-buffer'(group) {
    const geometry = new BoxGeometry(0.2, 0.2, 0.2)
    const material = paint(0xb48ead)
    ring(group, 'chunk', 4, 2.6, () => {
      const chunk = new InstancedMesh(geometry, material, 32_768)
      chunk.count = 3
      for (let i = 0; i < chunk.count; i++) chunk.setMatrixAt(i, new Matrix4().setPosition(0, i / 4, 0))
      return chunk
    })
  },
  'texture-size'(group) {
    const material = new MeshBasicMaterial({ map: checker('sign art', 2048) })
    ring(group, 'sign', 1, 6, () => new Mesh(new PlaneGeometry(0.5, 0.5), material))
  },
  shadow(group) {
    const geometry = new BoxGeometry(0.008, 0.008, 0.008)
    ring(group, 'mote', 24, 1.6, (i) => {
      const mote = new Mesh(geometry, new MeshLambertMaterial({ emissive: 0x0a0a0a * (i + 1) }))
      mote.castShadow = true
      return mote
    })
  },
  compile(group) {
    const material = paint(0xe07a5f)
    ring(group, 'beacon', 1, 4.9, () => new Mesh(new ConeGeometry(0.2, 0.5), material))
    let pulse = 0
    return () => {
      material.dispose()
      material.defines = { PULSE: pulse++ }
      material.needsUpdate = true
    }
  },
  upload(group) {
    // The draw range keeps the sample fast. All of the buffer is uploaded even so.
    const geometry = new PlaneGeometry(1, 1, 299, 299)
    geometry.setDrawRange(0, 6 * 299 * 8)
    ring(group, 'ripples', 1, 3.2, () => new Mesh(geometry, paint(0x7aa5d2)))
    return () => {
      geometry.attributes.position.needsUpdate = true
    }
  },
}

function dispose(group: Group): void {
  group.removeFromParent()
  for (const mesh of group.children as Mesh<BufferGeometry, Material & { map?: DataTexture }>[]) {
    mesh.geometry.dispose()
    mesh.material.map?.dispose()
    mesh.material.dispose()
    if (mesh instanceof InstancedMesh) mesh.dispose()
  }
}

/** The verb `lab waste`, which plants what `doctor` finds. Returns what must run in each frame. */
export function addWaste(hud: Hud, scene: Scene): () => void {
  const planted = new Map<string, { group: Group; update: ReturnType<Plant> }>()
  hud.verb({
    name: 'lab waste',
    help: 'Plant something wasteful, for doctor',
    args: { kind: Object.keys(PLANTS), state: { type: 'boolean', default: true } },
    run: ({ kind, state }) => {
      const before = planted.get(kind)
      if (before) dispose(before.group)
      planted.delete(kind)
      if (!state) return
      const group = new Group()
      group.name = kind
      planted.set(kind, { group, update: PLANTS[kind](group) })
      scene.add(group)
    },
  })
  return () => {
    for (const { update } of planted.values()) update?.()
  }
}
