import type { Wire } from '../draw/wire.ts'
import type { Outline } from './outline.ts'

/** Gives equal wires one identity, so that a thousand copies of a hull are one upload and one draw call. */
export class WirePool {
  readonly #byHash = new Map<number, Wire>()

  share(outline: Outline): Outline {
    return outline.ownWire ? { ...outline, wire: this.#shared(outline.wire) } : outline
  }

  #shared(wire: Wire): Wire {
    const words = new Int32Array(wire.edges.buffer)
    let hash = words.length
    for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ words[i] ^ (hash >>> 15), 0x01000193)
    const known = this.#byHash.get(hash)
    if (known?.edgeCount === wire.edgeCount && known.edges.every((value, i) => value === wire.edges[i])) return known
    this.#byHash.set(hash, wire)
    return wire
  }

  keepOnly(used: ReadonlySet<Wire>): void {
    for (const [hash, wire] of this.#byHash) if (!used.has(wire)) this.#byHash.delete(hash)
  }
}
