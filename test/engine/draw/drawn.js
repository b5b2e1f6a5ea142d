import { Quaternion, Vector3 } from 'three'
import { DrawStore } from '../../../engine/draw/draw-store.ts'
import { Pen } from '../../../engine/draw/pen.ts'
import { Stroke } from '../../../engine/draw/stroke.ts'

export function activeStore() {
  const store = new DrawStore()
  store.activate()
  return { store, draw: new Pen(new Stroke(store, {})) }
}

export const layersOf = (store) => store.channels.flatMap((channel) => channel.layers)

/** Each shape in some layers, with the world ends of its edges, worked out from the record layout. */
export function shapesIn(layers) {
  return layers.flatMap((layer) =>
    layer.buffers.flatMap(({ count, floats, words, wire }) =>
      Array.from({ length: count }, (_, n) => {
        const at = n * (wire.short ? 8 : 16)
        const r = floats.subarray(at, at + 16)
        const f = wire.short ? [...r.subarray(0, 4), 0, 0, 0, 0, ...r.subarray(4, 7), 0, 0, 0, 0, 1] : r
        const origin = new Vector3(f[0] + f[4], f[1] + f[5], f[2] + f[6])
        const turn = new Quaternion().fromArray(f, 12)
        const ends = Array.from({ length: wire.edgeCount * 2 }, (_, v) => {
          const [x, y, z, pull] = wire.edges.subarray(v * 4)
          return new Vector3(x * f[8], y * f[9] + pull * f[11], z * f[10]).applyQuaternion(turn).add(origin)
        })
        return {
          origin,
          ends,
          wire,
          rgb: words[at + 3] & 0xffffff,
          alpha: words[at + 3] >>> 24,
          style: words[at + 7],
        }
      }),
    ),
  )
}
