import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three'

/** They are hidden, so that the bare frame hides none of the overlay's cost. */
function build({ scene }) {
  const [geometry, material] = [new BoxGeometry(), new MeshBasicMaterial()]
  for (let i = 0; i < 50_000; i++)
    scene.add(Object.assign(new Mesh(geometry, material), { name: `rock ${i}`, visible: false }))
}

/** `hit` makes the break's condition true. */
function withBreak(line, goal, hit) {
  return {
    title: `conditions: ${line}, 50,000 objects`,
    goal,
    build,
    async use(hud, { scene }) {
      await hud.run(`overlays off; ${line}`)
      return {
        async check() {
          hit(scene.children.at(-1))
          await hud.run('wait 0.5 seconds')
          if (!hud.clock.paused) throw new Error('the break was not hit')
        },
      }
    },
  }
}

export default [
  withBreak('break when object("rock 49999").position.y > 0', 'as the bare frame', (rock) => rock.translateY(1)),
  withBreak('break when object("boss")', 'under 5 ms added', (rock) => Object.assign(rock, { name: 'boss' })),
  withBreak('break nonfinite', 'under 5 ms added', (rock) => rock.translateY(NaN)),
  {
    title: 'conditions: dump once a second, 50,000 objects',
    goal: 'no task over 200 ms',
    build,
    async use(hud) {
      await hud.run('overlays off')
      let frames = 0
      let last
      return {
        frame() {
          if (frames++ % 60 === 0) last = hud.run('dump')
        },
        async check() {
          if (!(await last).text.includes('50,002 entities')) throw new Error('the dump does not count them all')
        },
      }
    },
  },
]
