// `wirehud` under the export condition `wirehud-off`.
import type { Pen } from '../../engine/draw/pen.ts'
import type { AttachOptions, Hud } from '../hud.ts'
import { inertHud, inertPen, nothing } from './inert-hud.ts'

export const draw = inertPen as Pen
export const registerVerb = nothing
export const registerPhysics = nothing

export function attach(renderer?: object, options: AttachOptions = {}): Hud {
  return inertHud(renderer, options) as Hud
}
