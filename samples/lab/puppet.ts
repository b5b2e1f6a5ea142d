import {
  AnimationClip,
  AnimationMixer,
  CapsuleGeometry,
  Color,
  DataTexture,
  Group,
  Mesh,
  MeshStandardMaterial,
  NumberKeyframeTrack,
  type Scene,
  SphereGeometry,
} from 'three'
import type { Hud } from 'wirehud'

const SIZE = 8

function chequered(): DataTexture {
  const shade = (texel: number): number => ((texel + Math.floor(texel / SIZE)) % 2 === 0 ? 235 : 110)
  const data = Uint8Array.from({ length: 4 * SIZE ** 2 }, (_, i) => (i % 4 === 3 ? 255 : shade(i >> 2)))
  const texture = new DataTexture(data, SIZE, SIZE)
  texture.name = 'cloth'
  texture.needsUpdate = true
  return texture
}

function createPuppet(): Mesh {
  const geometry = new CapsuleGeometry(0.7, 1.4)
  const stout = geometry.clone().scale(1.6, 0.9, 1.6).attributes.position
  stout.name = 'stout'
  geometry.morphAttributes.position = [stout]
  const material = new MeshStandardMaterial({ map: chequered() })
  const uniforms = { glow: { value: 0.15 }, glowColor: { value: new Color(0xff7a33) } }
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms)
    shader.fragmentShader = `uniform float glow; uniform vec3 glowColor;\n${shader.fragmentShader}`.replace(
      '#include <emissivemap_fragment>',
      '$&\ntotalEmissiveRadiance += glow * glowColor;',
    )
  }
  const puppet = new Mesh(geometry, material)
  puppet.name = 'puppet'
  puppet.userData = { hp: 12, loot: { coins: 3, key: true } }
  // The head has no name, so the tree labels it.
  return puppet.add(new Mesh(new SphereGeometry(0.45), new MeshStandardMaterial({ color: 0xe04040 })).translateY(1.8))
}

/** A verb that adds an animated puppet with a part for each of the inspector's cards. It hands the overlay none of them. */
export function addPuppet(hud: Hud, scene: Scene): void {
  let mixer: AnimationMixer | null = null
  hud.clock.onTick((dt) => mixer?.update(dt))
  hud.verb({
    name: 'lab puppet',
    help: 'Add a puppet with clips, uniforms and a morph, for overlay inspector',
    run: () => {
      if (mixer) return
      const puppet = createPuppet()
      scene.add(new Group().add(puppet).translateY(1.6).translateZ(5))
      mixer = new AnimationMixer(puppet)
      const sway = new NumberKeyframeTrack('.rotation[z]', [0, 0.5, 1.5, 2], [0, 0.4, -0.4, 0])
      const hop = new NumberKeyframeTrack('.position[y]', [0, 0.4, 0.8], [0, 1, 0])
      mixer.clipAction(new AnimationClip('Sway', -1, [sway])).play()
      mixer.clipAction(new AnimationClip('Hop', -1, [hop]))
    },
  })
}
