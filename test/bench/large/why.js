import * as THREE from 'three'

function build({ scene }) {
  const [geometry, material] = [new THREE.PlaneGeometry(0.05, 0.05), new THREE.MeshBasicMaterial()]
  const crowd = Object.assign(new THREE.Group(), { name: 'crowd' })
  // One in a hundred is in view.
  for (let i = 0; i < 50_000; i++)
    crowd.add(new THREE.Mesh(geometry, material).translateX(i % 100 ? 100 : i / 10_000).translateY((i % 7) / 2))
  const lost = Object.assign(new THREE.Mesh(geometry, material), { name: 'lost' })
  scene.add(crowd, lost.translateZ(20))
}

export default ['lost', 'crowd'].map((name) => ({
  title: `the inspector's why for "${name}" among 50,000 objects`,
  goal: 'under 2 ms more, and no stall of 50 ms',
  build,
  async use(hud) {
    await hud.run(`overlay stats off; overlay inspector; select ${name}`)
    return {
      check() {
        const isExplained = hud.read('inspector').includes('Why: it is behind the camera')
        if (isExplained !== (name === 'lost')) throw new Error(`the inspector says ${hud.read('inspector')}`)
      },
    }
  },
}))
