import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three'

function addBoxes({ scene }) {
  const [geometry, material] = [new BoxGeometry(0.02, 0.02, 0.02), new MeshBasicMaterial()]
  for (let i = 0; i < 2000; i++)
    scene.add(new Mesh(geometry, material).translateX((i % 50) / 10 - 2.5).translateY(Math.floor(i / 50) / 10 - 2))
}

const rowFor = (what, line) => ({
  title: `${what} on 2,000 draw calls`,
  goal: 'under 3×',
  build: addBoxes,
  async use(hud) {
    const reply = await hud.run(line)
    return {
      check() {
        if (!reply.ok) throw new Error(reply.text)
      },
    }
  },
})

export default [
  rowFor('free camera', 'freecam on'),
  rowFor('free camera and frozen culling', 'freecam on; culling freeze'),
]
