import type { Object3D } from 'three'
import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { subject } from '../../engine/devtools/current.ts'
import type { Rerun } from '../../engine/devtools/rerun.ts'
import type { SceneSubject } from '../../engine/scene-subject/scene-subject.ts'
import type { Feature } from '../features/feature.ts'
import { addLookBack } from '../features/look-back/index.ts'
import { WorldReader } from '../features/physics/world-reader.ts'
import { withSceneOf } from '../frame/lens.ts'
import { PageTime } from '../page-time/page-time.ts'
import type { Overlay } from './overlay.ts'

/** These draw parts of the scene, so they must see the frame that the canvas shows. */
const SCENE_PANELS = ['bounds', 'lights', 'cameras', 'skeletons', 'bvh']

function nameOf(object: Object3D): string {
  const { id, name } = (subject() as SceneSubject).hierarchy().headOf(object)
  return name === object.type ? `${name} ${id}` : name
}

/** `rerun` is null unless the page runs under `?record`. */
export function addLookBackTo(overlay: Overlay, rerun: Rerun | null): Feature {
  const { frames, notices, ticks, watched, commands } = overlay
  const { held, views } = frames
  const { painter, composition } = overlay.screen
  void held.load()
  composition.withShownScene = (work) => withSceneOf(held.lenses, work)
  for (const name of SCENE_PANELS)
    wrapMethod(commands.panels.get(name), 'build', (build) => (ui) => composition.withShownScene(() => build(ui)))
  return addLookBack({
    backend: overlay.backend,
    rerun,
    views,
    notices,
    nameOf,
    clock: ticks.clock,
    clockChanged: ticks.clockChanged,
    tickStarted: ticks.tickStarted,
    history: watched.history,
    shapes: watched.shapes,
    gameState: watched.gameState,
    worlds: WorldReader.of(watched.worlds),
    addLens: (lens) => held.addLens(lens),
    repaint() {
      overlay.changed()
      return painter.painted()
    },
    redrawNow() {
      if (held.loaded && !composition.runner.running) held.drawNow()
    },
    settled: async () => PageTime.current?.settled,
    showRewoundShapes(shapes) {
      if (shapes) watched.shapes.dropTimed()
      composition.showRewoundShapes(shapes)
    },
  })
}
