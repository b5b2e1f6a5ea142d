import type { GpuMemory, Resources } from '../../backend.ts'
import type { Parts } from '../renderer/parts.ts'

export interface WatchedResources extends Resources {
  /** Counts allocations until the returned undo. */
  watch(): () => void
}

// SCAFFOLD: counts nothing.
export function createResources({ renderer }: Parts): WatchedResources {
  return {
    memory: {
      sizeOf: ({ width, height, samples }: Record<string, number>) => ({ width, height, samples }),
      imageOf: () => null,
    } as unknown as GpuMemory,
    isUploaded: () => true,
    describeCanvas: () => ({
      width: renderer.domElement.width,
      height: renderer.domElement.height,
      format: 'rgba8',
      samples: 0,
    }),
    async load() {},
    watch: () => () => {},
  }
}
