import * as THREE from 'three'

function build({ scene }) {
  const [geometry, material] = [new THREE.PlaneGeometry(0.05, 0.05), new THREE.MeshLambertMaterial()]
  for (let i = 0; i < 5000; i++) {
    const mesh = new THREE.Mesh(geometry, material)
    mesh.position.set((i % 100) * 0.08 - 4, Math.floor(i / 100) * 0.08 - 2, 0)
    scene.add(mesh)
  }
  scene.children[0].name = 'first'
}

export default ['viewmode draws', 'viewmode wireframe', 'solo first'].map((line) => ({
  title: `${line} with 5,000 draw calls`,
  goal: "a few times the game's own frame",
  build,
  async use(hud) {
    const { ok, text } = await hud.run(line)
    return {
      check() {
        if (!ok) throw new Error(text)
      },
    }
  },
}))
