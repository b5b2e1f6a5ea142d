import {
  Color,
  DataTexture,
  DirectionalLight,
  Fog,
  HemisphereLight,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshBasicMaterial,
  MeshLambertMaterial,
  RepeatWrapping,
  Scene,
  SRGBColorSpace,
} from 'three'

/** A square texture whose brightness at each texel, from 0 to 1, is given by `shade`. */
function painted(name: string, size: number, repeat: number, shade: (u: number, v: number) => number): DataTexture {
  const texels = new Uint8Array(size * size * 4).map((_, i) =>
    i % 4 === 3 ? 255 : 255 * shade((((i >> 2) % size) + 0.5) / size, (Math.floor((i >> 2) / size) + 0.5) / size),
  )
  const texture = new DataTexture(texels, size, size)
  texture.repeat.setScalar(repeat)
  return Object.assign(texture, {
    name,
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  })
}

const planks = painted('planks', 128, 1, (u, v) => {
  const edge = Math.min(u, v, 1 - u, 1 - v)
  if (edge < 0.11) return 1
  if (edge < 0.13) return 0.5
  if (Math.abs(u - v) < 0.08) return 0.95
  return (v * 5) % 1 < 0.08 ? 0.58 : 0.78
})
const tiles = painted('tiles', 128, 6, (u, v) => (u < 0.5 === v < 0.5 ? 1 : 0.92))

export const materials = {
  floor: new MeshLambertMaterial({ color: 0x66748f, map: tiles }),
  crate: new MeshLambertMaterial({ color: 0xe09a55, map: planks }),
  steel: new MeshLambertMaterial({ color: 0x3b4660 }),
  platform: new MeshLambertMaterial({ color: 0x5f8fd6 }),
  lantern: new MeshBasicMaterial({ color: new Color(0xffa040).multiplyScalar(7) }),
  pad: new MeshBasicMaterial({ color: 0x000000 }),
  eye: new MeshBasicMaterial({ color: new Color(0xff4060).multiplyScalar(9) }),
}

export function createScene(): Scene {
  const scene = new Scene()
  scene.background = new Color(0x2c3750)
  scene.fog = new Fog(0x2c3750, 22, 48)
  const sun = new DirectionalLight(0xffe2bd, 2.6)
  sun.name = 'sun'
  sun.position.set(-7, 12, 8)
  sun.castShadow = true
  sun.shadow.mapSize.setScalar(1024)
  sun.shadow.normalBias = 0.04
  sun.shadow.radius = 2
  Object.assign(sun.shadow.camera, { left: -9, right: 9, top: 9, bottom: -9, near: 4, far: 28 })
  scene.add(sun, new HemisphereLight(0xa9c4ff, 0x3a3040, 1.3))
  return scene
}
