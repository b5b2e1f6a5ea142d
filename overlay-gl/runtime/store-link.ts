import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { ShapeLayer } from '../../engine/draw/shape-layer.ts'
import type { OverlayLink, TickShapes } from '../../engine/devtools/overlay-link.ts'
import type { Stage } from '../../engine/devtools/stage.ts'
import type { Overlay } from './overlay.ts'
import type { PanelUi } from '../ui/panels/panel-ui.ts'

/** At 64 bytes each, 600 ticks of these take 20 MB. */
const MAX_SHAPES_PER_TICK = 512
const NO_SHAPES: TickShapes = { layers: [], dropped: 0 }

function copyShapes({ channels, empty }: DrawStore): TickShapes {
  if (empty) return NO_SHAPES
  let room = MAX_SHAPES_PER_TICK
  let dropped = 0
  const layers = channels.flatMap(({ name, layers: all }) =>
    [all[Lifetime.tick], all[Lifetime.timed]]
      .filter(({ count }) => count > 0)
      .map((source) => {
        const layer = ShapeLayer.copyOf(source, room)
        room -= layer.count
        dropped += source.count - layer.count
        return { channel: name, layer }
      }),
  )
  return { layers, dropped }
}

/** What the page's first overlay lends the devtools store. */
export function linkOf(overlay: Overlay, renderer: Stage['renderer'], golden: boolean): OverlayLink {
  const { frames } = overlay
  const { clock } = overlay.ticks
  const { shapes, history, worlds, gameState } = overlay.watched
  const { prompt, panels } = overlay.commands
  const { painter, composition } = overlay.screen
  return {
    clock,
    history,
    golden,
    gameState,
    storage: prompt.storage,
    get panels() {
      return panels.list
    },
    stage() {
      if (!frames.views.main) return null
      const { scene, camera, layers, viewport: box } = frames.views.main
      const { width, height } = renderer.domElement
      return {
        renderer,
        scene,
        scenes: [scene, ...frames.views.all.filter((view) => view.reachesCanvas).map((view) => view.scene)],
        camera,
        layers,
        viewport: { x: box.x / width, y: box.y / height, width: box.z / width, height: box.w / height },
      }
    },
    componentNames: () => overlay.framework?.componentNames() ?? null,
    addPanel: (name, build) => panels.add(name, build as (ui: PanelUi) => void),
    addPhysics: (source) => worlds.addWatched(source),
    wantGpuTime: frames.gpuTimes.wholeFrame.want,
    copyShapes: () => copyShapes(shapes),
    showShapes(rewound) {
      shapes.dropTimed()
      composition.showRewoundShapes(rewound ?? NO_SHAPES)
    },
    aside(work) {
      const { pass } = overlay.backend
      // A preserved canvas is what the game's next frame starts from.
      if (pass.preserved && !pass.canRestore) pass.paint(null, 'keep')
      frames.aside(work)
      if (pass.canRestore) painter.putPictureBack()
      else frames.held.changed()
      painter.request()
    },
    loadAll: () => overlay.features.loadAll(),
    waitFor: overlay.readiness.waitFor,
    changed: () => overlay.changed(),
  }
}
