import type { OverlayPass } from '../../../paint/draw-list.ts'
import type { DepthCopy } from '../../backend.ts'
import type { FallbackApi, NativeApi } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { FallbackDepthCopy } from './fallback/depth-copy.ts'
import { FallbackState } from './fallback/fallback-state.ts'
import { FallbackPass } from './fallback/final-pass.ts'
import { NativeDepthCopy } from './native/depth-copy.ts'
import { NativePass } from './native/final-pass.ts'

export interface Painting {
  readonly pass: OverlayPass
  readonly depth: DepthCopy
  /** Frees all that it has on the GPU. */
  release(): void
}

export function createPainting(parts: Parts): Painting {
  const api = parts.renderer.backend
  const { pass, depth } = api.isWebGPUBackend ? nativeParts(parts, api) : fallbackParts(parts, api)
  const release = (): void =>
    asOwnWork(parts, () => {
      depth.keep(null)
      pass.release()
    })
  return { pass, depth, release }
}

function nativeParts(parts: Parts, api: NativeApi): { pass: NativePass; depth: DepthCopy } {
  const depth = new NativeDepthCopy(parts, api)
  return { pass: new NativePass(parts, api, depth.slots), depth }
}

function fallbackParts(parts: Parts, api: FallbackApi): { pass: FallbackPass; depth: DepthCopy } {
  const context = new FallbackState(parts.renderer, api)
  const depth = new FallbackDepthCopy(parts, context)
  return { pass: new FallbackPass(parts, context, depth.slots), depth }
}
