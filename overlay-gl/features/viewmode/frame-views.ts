import { Vector4 } from 'three'
import type { FrameView, FrameViews } from '../../backends/view-modes.ts'
import { fullscreenMaterial } from '../../frame/pass-names.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import type { View } from '../../paint/view.ts'

const sameSight = (a: View, b: View): boolean => a.scene === b.scene && a.camera === b.camera

/** Of two passes that draw one sight into different targets for one place, as selective bloom does, one is the picture. */
function givesWay(view: View, other: View, main: View | null): boolean {
  if (view.target === other.target || !sameSight(view, other) || !view.area.equals(other.area)) return false
  if (Boolean(view.override) !== Boolean(other.override)) return view.override !== null
  if (view.layers !== other.layers || view === main) return false
  return other === main || other.index > view.index
}

function roleOf(view: View, shown: readonly View[], main: View | null): FrameView['role'] {
  if (shown.includes(view)) return shown.some((other) => givesWay(view, other, main)) ? 'helper' : 'picture'
  return shown.some((other) => sameSight(view, other)) ? 'helper' : 'texture'
}

/** The views of the frame that was drawn last. Call it before the canvas's size can have changed. */
export function frameViews({ all, main }: ViewPicker, { width, height }: HTMLCanvasElement): FrameViews {
  const toShare = new Vector4(1 / width, 1 / height, 1 / width, 1 / height)
  const shown = all.filter((view) => view.reachesCanvas || view === main)
  return {
    views: all.map((view) => ({
      target: view.target,
      viewport: view.viewport.clone().multiply(toShare),
      area: view.area.clone().multiply(toShare),
      role: roleOf(view, shown, main),
      isMain: view === main,
      covers: view.toCanvas || !main?.area.equals(view.area),
    })),
    isEffect: (scene, camera) => fullscreenMaterial(scene, camera) !== null,
  }
}
