import { Mesh, MeshBasicMaterial, PlaneGeometry } from 'three'

/** Asks for a report in the first measured frame, and again whenever one has come. */
function reportOften(hud, expected) {
  let last = ''
  let asked = null
  const ask = async () => {
    last = (await hud.run('doctor')).text
    asked = null
  }
  return {
    frame() {
      asked ??= ask()
    },
    async check() {
      await asked
      if (!last.includes(expected)) throw new Error(`the report does not say "${expected}": ${last}`)
    },
  }
}

export default [
  {
    title: 'doctor again and again, 50,000 meshes of which 10,000 are drawn',
    goal: 'no task over 250 ms',
    build({ scene }) {
      const geometry = new PlaneGeometry()
      for (let i = 0; i < 50_000; i++) {
        const mesh = new Mesh(geometry, new MeshBasicMaterial())
        mesh.position.z = i % 5 === 0 ? 0 : 100
        scene.add(mesh)
      }
    },
    use: (hud) => reportOften(hud, 'save up to 9,999 of their 10,000 draw calls'),
  },
]
