import type { Vector4 } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import { type ScopeRing, slotOf } from '../../../engine/profiling/scope-ring.ts'
import { readable } from '../../frame/pass-names.ts'
import type { View } from '../../paint/view.ts'
import type { Call } from './picture-flow.ts'
import { isFlat } from './quad-place.ts'

type Size = { readonly width: number; readonly height: number }

/** The word for a share of the canvas's width or height, or '' near the middle. */
function sideText(share: number, low: string, high: string): string {
  if (share < 0.4) return low
  return share > 0.6 ? high : ''
}

/** In words, so that a name holds while a view scrolls or the window is resized. */
function placeText({ x, y, z, w }: Vector4, { width, height }: Size): string {
  const row = sideText((y + w / 2) / height, 'bottom', 'top')
  const column = sideText((x + z / 2) / width, 'left', 'right')
  return `${row} ${column}`.trim() || 'centre'
}

export const lensText = ({ camera }: View): string => {
  if ('isArrayCamera' in camera) return 'array camera'
  return isFlat(camera) ? 'orthographic' : 'perspective'
}

export const overrideText = ({ override }: View): string =>
  override ? givenName(override) || `${readable(override.type).replace(/^mesh /, '')} material` : ''

/** What tells a view from the one that keeps the plain name. */
function hint(view: View, plain: View, canvas: Size): string {
  const { camera, target, area } = view
  if (camera !== plain.camera && givenName(camera)) return givenName(camera)
  if (view.override) return overrideText(view)
  if (view.reachesCanvas && !area.equals(plain.area)) return placeText(area, canvas)
  if (target && target !== plain.target) return `${lensText(view)} ${target.width}×${target.height}`
  if (camera !== plain.camera) return isFlat(camera) === isFlat(plain.camera) ? 'other camera' : lensText(view)
  return view.scene === plain.scene ? 'again' : 'other scene'
}

/** Of the passes that draw a scene under one name, the main view's or else the first keeps it, and the rest get a hint. */
export function nameApart(calls: readonly Call[], main: View | null, canvas: Size, ring: ScopeRing): void {
  for (let i = 0; i < calls.length; i++) {
    const { pass, view } = calls[i]
    if (!pass || !view) continue
    let plain = calls[i]
    for (let n = calls.length - 1; n >= 0; n--) {
      if (calls[n].view && calls[n].pass?.name === pass.name && plain.view !== main) plain = calls[n]
    }
    if (plain.pass === pass) continue
    const { name } = pass
    pass.name = `${name} (${hint(view, plain.view!, canvas)})`
    for (let n = i; n < calls.length; n++) {
      const slot = slotOf(calls[n].scope)
      if (calls[n].pass === pass && ring.names[slot] === name) ring.names[slot] = pass.name
    }
  }
}
