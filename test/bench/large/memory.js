import { BufferAttribute, BufferGeometry, Mesh, MeshBasicMaterial } from 'three'

const material = new MeshBasicMaterial()
const triangle = () => new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(9), 3))

function fill(scene, count, geometryOf) {
  for (let i = 0; i < count; i++) scene.add(Object.assign(new Mesh(geometryOf(), material), { name: `rock ${i}` }))
}

function expectCounted(hud, text) {
  if (!hud.read('memory').join().includes(text)) throw new Error(`the memory panel does not list ${text}`)
}

export default [
  {
    title: 'memory counted, 5,000 objects and a new geometry in each frame',
    goal: 'under 1 ms',
    build({ scene }) {
      const shared = triangle()
      fill(scene, 5000, () => shared)
      const [streamed] = scene.children
      return () => {
        if (streamed.geometry !== shared) streamed.geometry.dispose()
        streamed.geometry = triangle()
      }
    },
    async use(hud) {
      await hud.run('overlay stats off')
      return { check: () => expectCounted(hud, 'rock') }
    },
  },
  {
    title: 'memory panel, 10,000 objects with a geometry each',
    goal: 'under 2 ms',
    build: ({ scene }) => fill(scene, 10_000, triangle),
    async use(hud) {
      await hud.run('overlay memory')
      return { check: () => expectCounted(hud, 'rock # (geometry) 10,000') }
    },
  },
]
