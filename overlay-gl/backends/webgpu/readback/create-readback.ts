import type { Parts } from '../renderer/parts.ts'
import { FallbackReadback } from './fallback-readback.ts'
import { NativeReadback } from './native-readback.ts'
import type { Readback } from './readback.ts'

export function createReadback(parts: Parts): Readback {
  const { backend } = parts.renderer
  return backend.isWebGPUBackend ? new NativeReadback(parts, backend) : new FallbackReadback(parts, backend)
}
