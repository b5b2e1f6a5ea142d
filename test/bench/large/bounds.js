import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, PlaneGeometry } from 'three'

function stillInstances({ scene }) {
  const crates = new InstancedMesh(new BoxGeometry(0.01, 0.01, 0.01), new MeshBasicMaterial(), 100_000)
  const matrix = new Matrix4()
  for (let i = 0; i < crates.count; i++)
    crates.setMatrixAt(i, matrix.makeTranslation((i % 400) / 50 - 4, Math.floor(i / 400) / 50 - 2.5, 0))
  scene.add(Object.assign(crates, { name: 'subject' }))
}

function addSheet(scene, segments) {
  const sheet = new Mesh(new PlaneGeometry(6, 6, segments, segments), new MeshBasicMaterial())
  scene.add(Object.assign(sheet, { name: 'subject' }))
  return sheet
}

/** Selects the subject in the first measured frame, so that a stall on first use is counted. */
async function outline(hud) {
  await hud.run('edit on; overlay tree off; overlay inspector off')
  let selected = null
  return {
    frame() {
      selected ??= hud.run('select subject')
    },
    async check() {
      await selected
      if (!(await hud.run('describe')).data.screenRect) throw new Error('the subject is not on screen')
    },
  }
}

export default [
  {
    title: 'bounds on 100,000 still instances',
    goal: 'under 2 ms',
    build: stillInstances,
    async use(hud) {
      await hud.run('overlay bounds')
      return {
        check() {
          if (hud.read('bounds').length === 0) throw new Error('the bounds panel is not shown')
        },
      }
    },
  },
  { title: 'outline of 100,000 still instances', goal: 'under 2 ms', build: stillInstances, use: outline },
  {
    title: 'outline of 2 million triangles',
    goal: 'no stall over 50 ms',
    build: ({ scene }) => void addSheet(scene, 1000),
    use: outline,
  },
  {
    title: 'outline of 131,000 triangles that change every frame',
    goal: 'under 2 ms',
    build({ scene }) {
      const { position } = addSheet(scene, 256).geometry.attributes
      return (frame) => {
        position.setZ(frame % position.count, Math.sin(frame))
        position.needsUpdate = true
      }
    },
    use: outline,
  },
  {
    title: 'outline of a group of 50,000 objects',
    goal: 'worst 1.5×',
    build({ scene }) {
      const group = Object.assign(new Group(), { name: 'subject' })
      const [geometry, material] = [new BoxGeometry(0.1, 0.1, 0.1), new MeshBasicMaterial()]
      for (let i = 0; i < 50_000; i++) {
        const mesh = new Mesh(geometry, material)
        // Most are out of view, so that the bare game is cheap.
        mesh.position.set((i % 250) - 125, Math.floor(i / 250) - 100, 0)
        mesh.rotation.y = i
        group.add(mesh)
      }
      scene.add(group)
    },
    use: outline,
  },
]
