import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three'

function build({ scene }) {
  const geometry = new BoxGeometry(0.05, 0.05, 0.05)
  const materials = Array.from({ length: 20 }, (_, i) => new MeshBasicMaterial({ color: i * 0x0a0b0c }))
  for (let i = 0; i < 5000; i++) {
    const rock = new Mesh(geometry, materials[i % materials.length])
    rock.name = `rock ${i}`
    rock.position.set((i % 100) / 12 - 4, Math.floor(i / 100) / 12 - 2, 0)
    scene.add(rock)
  }
}

const opened = (line) => async (hud) => {
  await hud.run(`overlay stats off; overlay draws; ${line}`)
  return {
    check() {
      if (!hud.read('draws')[0].includes('5,000 calls')) throw new Error('the panel does not list 5,000 calls')
    },
  }
}

export default [
  { title: 'draws panel, 5,000 draw calls', goal: 'at most 20% more', build, use: opened('draws') },
  {
    title: 'draws panel, 5,000 draw calls searched and sorted',
    goal: 'at most 20% more',
    build,
    use: opened('draws search rock; draws sort name'),
  },
]
