import { Mesh, Vector3 } from 'three'

// Playwright listens to the console, which costs a hundred times what a call costs a player. So both sides log to nothing.
console.debug = () => {}

function flood(title, log) {
  return {
    title: `log: 1,000 ${title} a frame, every panel off`,
    goal: 'under 2 ms added',
    build: () => (frame) => {
      for (let i = 0; i < 1000; i++) log(frame, i)
    },
    async use(hud) {
      await hud.run('overlays off')
      return {
        async check() {
          if (!(await hud.run('log 1')).text.includes('enemy 999')) throw new Error('the last line is not in the log')
        },
      }
    },
  }
}

const at = new Vector3()
const mesh = new Mesh()

export default [
  flood('lines', (frame, i) => console.debug('enemy', i, 'at', frame + i / 7)),
  flood('vectors', (frame, i) => console.debug('enemy', i, at.set(frame, i / 7, 0))),
  flood('meshes', (frame, i) => console.debug('enemy', i, mesh)),
  {
    title: 'log: an object of a million keys on each frame',
    goal: 'no long stall',
    build() {
      const cells = {}
      for (let i = 0; i < 1_000_000; i++) cells[`cell${i}`] = i
      return (frame) => {
        if (frame > 30) console.debug(cells)
      }
    },
    use: (hud) => ({
      async check() {
        if (!(await hud.run('log 1')).text.includes('too slow to list')) throw new Error('the object is not in the log')
      },
    }),
  },
]
