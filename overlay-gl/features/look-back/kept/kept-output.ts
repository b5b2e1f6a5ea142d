// The debug shapes and the physics wireframes of a frame.
import type { TickShapes } from '../../../../engine/devtools/overlay-link.ts'
import { Lifetime } from '../../../../engine/draw/channel.ts'
import type { DrawStore } from '../../../../engine/draw/draw-store.ts'
import type { WorldReading } from '../../physics/world-reader.ts'
import { type KeptLayer, type KeptLayers, layerOf } from './kept-layers.ts'

const MAX_SHAPES_PER_FRAME = 4096

export interface KeptOutput {
  readonly shapes: readonly { readonly channel: string; readonly layer: KeptLayer }[]
  readonly droppedShapes: number
  readonly worlds: readonly WorldReading<KeptLayer>[]
  readonly bytes: number
}

function mapLayers<From, To>(reading: WorldReading<From>, map: (layer: From) => To): WorldReading<To> {
  const { picture } = reading
  if (!picture) return { ...reading, picture }
  const { bounds, colliders, marks } = picture.layers
  const layers = { bounds: map(bounds), colliders: map(colliders), marks: map(marks) }
  return { ...reading, picture: { ...picture, layers } }
}

export function keepOutput(kept: KeptLayers, store: DrawStore, readings: readonly WorldReading[]): KeptOutput {
  const shapes = []
  let room = MAX_SHAPES_PER_FRAME
  let droppedShapes = 0
  let bytes = 0
  for (const { name, layers } of store.empty ? [] : store.channels) {
    // The last lifetime is that of what the panels draw.
    for (const source of layers.slice(0, Lifetime.scratch).filter(({ count }) => count > 0)) {
      const layer = kept.keep(source, room)
      shapes.push({ channel: name, layer })
      room -= layer.count
      droppedShapes += source.count - layer.count
      bytes += layer.bytes
    }
  }
  const worlds = readings.map((reading) =>
    mapLayers(reading, (source) => {
      const layer = kept.keep(source, Infinity)
      bytes += layer.bytes
      return layer
    }),
  )
  return { shapes, droppedShapes, worlds, bytes }
}

/** The journal must be at the frame. */
export function paintable({ shapes, droppedShapes, worlds }: KeptOutput): {
  shapes: TickShapes
  worlds: WorldReading[]
} {
  const layers = shapes.map(({ channel, layer }) => ({ channel, layer: layerOf(layer) }))
  return {
    shapes: { layers, dropped: droppedShapes, wholeFrame: true },
    worlds: worlds.map((reading) => mapLayers(reading, layerOf)),
  }
}
