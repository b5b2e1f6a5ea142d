// The size of a page's replay file, and what the check of the scene costs. `node test/bench/run-replay-file.mjs` runs it alone.
import { Group, Mesh, Object3D, PerspectiveCamera, PointLight, Scene } from 'three'
import { readTape, writeTape } from '../../dist/console/replay/tape-file.js'
import { SceneCheck } from '../../dist/overlay-gl/replay-checks/scene-check.js'
import { firstPersonTape, POINTERS } from '../console/replay/tapes.js'
import { median } from './timing.mjs'

const TEN_MINUTES = 36_000

async function measureFile(position) {
  const tape = firstPersonTape(TEN_MINUTES, position)
  const start = performance.now()
  const text = await writeTape(tape)
  const written = performance.now()
  await readTape(text)
  const times = `written in ${(written - start).toFixed(0)} ms, read in ${(performance.now() - written).toFixed(0)} ms`
  return { measured: `${(text.length / 1000).toFixed(0)} kB, ${times}`, goal: '1 MB' }
}

/** A tenth of the objects move. With `churn`, one comes and one goes in every frame. */
function measureNote(count, churn) {
  const scene = new Scene()
  const { geometry, material } = new Mesh()
  const kinds = [Group, Object3D, PointLight]
  const make = (i) => (i % 20 < kinds.length ? new kinds[i % 20]() : new Mesh(geometry, material))
  const objects = Array.from({ length: count }, (_, i) => make(i))
  for (const object of objects) {
    object.position.random()
    scene.add(object)
  }
  const scenes = [scene]
  const camera = new PerspectiveCamera()
  const check = new SceneCheck()
  const frames = Math.ceil(200_000 / count / 4) * 4
  const round = () => {
    let ms = 0
    for (let frame = 0; frame < frames; frame++) {
      for (let i = 0; i < count; i += 10) objects[i].position.x += 0.01
      if (churn) scene.remove(scene.children.at(-30)).add(make(5))
      const start = performance.now()
      check.note(scenes, camera)
      ms += performance.now() - start
    }
    return ms / frames
  }
  return `${median(Array.from({ length: 15 }, round)).toFixed(4)} ms`
}

export async function measureReplayFile() {
  const table = {}
  for (const [title, position] of Object.entries(POINTERS)) table[`ten minutes, ${title}`] = await measureFile(position)
  table['check of 50 objects'] = { measured: measureNote(50), goal: '0.005 ms' }
  table['check of 5,000 objects'] = { measured: measureNote(5000), goal: '0.3 ms' }
  table['the same, as objects come and go'] = { measured: measureNote(5000, true), goal: '' }
  table['check of 50,000 objects'] = { measured: measureNote(50_000), goal: '' }
  return table
}

if (process.argv[1] === import.meta.filename) console.table(await measureReplayFile())
