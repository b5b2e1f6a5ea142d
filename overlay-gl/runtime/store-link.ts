import { Lifetime } from '../../engine/draw/channel.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import { ShapeLayer } from '../../engine/draw/shape-layer.ts'
import type { OverlayLink, TickShapes } from '../../engine/devtools/overlay-link.ts'
import type { WatchedWorld } from '../../engine/physics/rapier/physics-worlds.ts'
import type { Overlay } from './overlay.ts'
import type { PanelUi } from '../ui/panels/panel-ui.ts'

/** At 64 bytes each, 600 ticks of these take 20 MB. */
const MAX_SHAPES_PER_TICK = 512
const NO_SHAPES: TickShapes = { layers: [], dropped: 0 }

function copyShapes({ channels, empty }: DrawStore): TickShapes {
  if (empty) return NO_SHAPES
  let [room, dropped] = [MAX_SHAPES_PER_TICK, 0]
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

export function linkOf(overlay: Overlay, golden: boolean): OverlayLink {
  const { clock, history, renderer, host, store, painter, worlds, composition } = overlay
  return {
    clock,
    history,
    golden,
    storage: overlay.prompt.storage,
    get panels() {
      return overlay.panels.list
    },
    stage() {
      if (!host.views.main) return null
      const { scene, camera, viewport: box } = host.views.main
      const { width, height } = renderer.domElement
      return {
        renderer,
        scene,
        camera,
        viewport: { x: box.x / width, y: box.y / height, width: box.z / width, height: box.w / height },
      }
    },
    componentNames: () => overlay.componentNames?.() ?? null,
    addPanel: (name, build) => overlay.panels.add(name, build as (ui: PanelUi) => void),
    addPhysics: (source) => worlds.addWatched(source as WatchedWorld),
    wantGpuTime: host.frameTimer.want,
    copyShapes: () => copyShapes(store),
    showShapes(shapes) {
      store.dropTimed()
      composition.rewoundShapes = shapes ?? NO_SHAPES
    },
    aside(work) {
      host.aside(work)
      painter.putPictureBack()
    },
    changed: () => overlay.changed(),
  }
}
