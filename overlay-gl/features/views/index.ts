import type { Camera, Object3D } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import type { Registry } from '../../../console/registry.ts'
import { addViewsVerb, type ViewInfo } from '../../../console/verbs/views.ts'
import type { ScopeRing } from '../../../engine/profiling/scope-ring.ts'
import type { RendererBackend } from '../../backends/backend.ts'
import type { RenderTargets } from '../../frame/render-targets.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { View } from '../../paint/view.ts'
import type { Feature } from '../feature.ts'
import { lensText, overrideText } from './pass-hints.ts'
import { Tracer } from './tracer.ts'

interface ViewsNeeds {
  readonly backend: RendererBackend
  readonly views: ViewPicker
  readonly targets: RenderTargets
  readonly ring: ScopeRing
  readonly verbs: Registry
  /** Asks for a new frame, or else for the held one to be drawn again, and resolves when that is painted. */
  readonly redraw: () => Promise<void>
}

/** The frame's views of one scene through one camera. There are several if the game moves the camera in between. */
const viewsOf = (all: readonly View[], scene: Object3D, camera: Camera): View[] =>
  all.filter((view) => view.scene === scene && view.camera === camera)

function infoOf(view: View, { views, targets }: ViewsNeeds): ViewInfo {
  const { camera, scene, target, viewport, reachesCanvas } = view
  const scenes = [...new Set(views.all.map((other) => other.scene))]
  return {
    number: view.index + 1,
    camera: givenName(camera) || lensText(view),
    scene: givenName(scene) || `scene ${scenes.indexOf(scene) + 1}`,
    material: overrideText(view) || null,
    viewport: reachesCanvas ? { x: viewport.x, y: viewport.y, width: viewport.z, height: viewport.w } : null,
    target: target ? `${targets.see(target, '').name} ${target.width}×${target.height}` : 'canvas',
    main: view === views.main,
    shapes: view.shown,
  }
}

/** Follows each view's picture to the canvas, and lets the user choose the main view. */
export function addViews(needs: ViewsNeeds): Feature {
  const { backend, views, ring, verbs, redraw } = needs
  const tracer = new Tracer(backend, views, ring)
  views.tracer = tracer

  addViewsVerb(verbs, {
    async list() {
      tracer.refresh()
      await redraw()
      const choice = views.chosen ? (views.chosen() ? 'chosen' : 'gone') : 'auto'
      return { views: views.all.map((view) => infoOf(view, needs)), choice, guessed: views.inDoubt && !views.traced }
    },
    choose(number) {
      views.chosen = null
      if (number !== null) {
        const view = views.all[number - 1]
        const { scene, camera } = view
        const nth = viewsOf(views.all, scene, camera).indexOf(view)
        views.chosen = () => viewsOf(views.all, scene, camera)[nth]
      }
      if (views.all.length > 0) views.pick()
    },
  })

  // The frame that raised the doubt may be the game's last for a while.
  let asked = false
  const traceOnce = (): void => {
    if (asked || views.all.length < 2) return
    asked = true
    if (!views.traced) queueMicrotask(() => void redraw())
  }
  traceOnce()
  return { panels: {}, frameEnded: traceOnce }
}
