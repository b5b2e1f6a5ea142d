import type { Pen } from '../../../engine/draw/pen.ts'
import type { Viewpoint } from '../../../engine/bounds/viewpoint.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { View } from '../../paint/view.ts'
import type { Feature } from '../feature.ts'
import { boundsPanel } from './bounds.ts'
import { bvhPanel } from './bvh.ts'
import { camerasPanel } from './cameras.ts'
import { lightsPanel } from './lights.ts'
import { skeletonsPanel } from './skeletons.ts'

interface WorldNeeds {
  readonly draw: Pen
  readonly views: ViewPicker
  readonly viewpoint: () => Viewpoint | null
  readonly requestPaint: () => void
  /** Holds back `hud.ready`. */
  readonly waitFor: (loading: PromiseLike<unknown>) => void
}

/** The panels that draw parts of the scene: bounds, lights, cameras, skeletons and bounding volume trees. */
export function addWorld({ draw, views, viewpoint, requestPaint, waitFor }: WorldNeeds): Feature {
  const mainView = (): View | null => views.main
  return {
    panels: {
      bounds: boundsPanel(draw, mainView, viewpoint),
      lights: lightsPanel(draw, mainView),
      cameras: camerasPanel(draw, views),
      skeletons: skeletonsPanel(draw, mainView),
      bvh: bvhPanel({ draw, mainView, waitFor, paintAgain: () => queueMicrotask(requestPaint) }),
    },
  }
}
