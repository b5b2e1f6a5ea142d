// What the check of a replay's scene costs in a frame. It runs in the benchmark's page.
import { Bone, Group, LineSegments, Mesh, Object3D, PerspectiveCamera, Scene } from 'three'
import { SceneCheck } from '../../overlay-gl/replay-checks/scene-check.ts'
import { median } from './timing.mjs'

const ROUNDS = 15

/** In milliseconds. A tenth of the objects move. With `churn`, one comes and one goes in every frame. */
export function timeCheck(count, churn) {
  const scene = new Scene()
  const { geometry, material } = new Mesh()
  // Objects of several classes are slower to read than those of one.
  const kinds = [Group, Object3D, Bone, LineSegments]
  const make = (i) => new (kinds[i % 20] ?? Mesh)(geometry, material)
  const objects = Array.from({ length: count }, (_, i) => make(i))
  for (const object of objects) {
    object.position.random()
    scene.add(object)
  }
  const scenes = [scene]
  const camera = new PerspectiveCamera()
  const check = new SceneCheck()
  const frames = 200_000 / count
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
  return median(Array.from({ length: ROUNDS }, round))
}
