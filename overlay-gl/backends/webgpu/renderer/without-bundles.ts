import type { NodeRenderer } from './internals.ts'

/** A bundle's draw calls are made past every hook. three draws them one by one on an API that has none. Returns the undo. */
export function withoutBundles({ backend }: NodeRenderer): () => void {
  const own = Object.getOwnPropertyDescriptor(backend, 'beginBundle')
  Reflect.set(backend, 'beginBundle', undefined)
  return () => {
    if (own) Object.defineProperty(backend, 'beginBundle', own)
    else Reflect.deleteProperty(backend, 'beginBundle')
  }
}
