import { Mesh, PlaneGeometry, type Scene, ShaderMaterial } from 'three'
import type { Hud } from 'wirehud'

const MIST = {
  name: 'mist',
  transparent: true,
  depthWrite: false,
  vertexShader: /* glsl */ `
    varying vec2 vUv;
    void main() {
      vUv = uv;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    varying vec2 vUv;
    void main() {
      float swirl = 0.0;
      for (float i = 1.0; i < 1000.0; i++) swirl += sin(i * vUv.x + swirl) * cos(i * vUv.y) / (i * i);
      float edge = smoothstep(0.5, 0.2, distance(vUv, vec2(0.5)));
      gl_FragColor = vec4(0.7, 0.8, 1.0, edge * (0.3 + 0.2 * swirl));
    }`,
}

/** A verb that plants two triangles which cost more than all the others. */
export function addSlowDraw(hud: Hud, scene: Scene): void {
  let mist: Mesh | undefined
  hud.verb({
    name: 'lab mist',
    help: 'Add an object with a slow material, for draws time',
    args: { state: { type: 'boolean', default: true } },
    run: ({ state }) => {
      mist ??= new Mesh(new PlaneGeometry(8, 4), new ShaderMaterial(MIST))
      mist.name = 'mist'
      mist.position.set(0, 1.4, 4)
      if (state) scene.add(mist)
      else mist.removeFromParent()
    },
  })
}
