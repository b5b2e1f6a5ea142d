import { BoxGeometry, InstancedMesh, Matrix4, MeshBasicMaterial } from 'three'

export default [
  {
    title: 'bounds on 100,000 still instances',
    goal: 'under 2 ms',
    build({ scene }) {
      const crates = new InstancedMesh(new BoxGeometry(0.01, 0.01, 0.01), new MeshBasicMaterial(), 100_000)
      const matrix = new Matrix4()
      for (let i = 0; i < crates.count; i++)
        crates.setMatrixAt(i, matrix.makeTranslation((i % 400) / 50 - 4, Math.floor(i / 400) / 50 - 2.5, 0))
      scene.add(crates)
    },
    async use(hud) {
      await hud.run('overlay bounds')
      return {
        check() {
          if (hud.read('bounds').length === 0) throw new Error('the bounds panel is not shown')
        },
      }
    },
  },
]
