// Marks out of a draw store, and into one.
import type { DrawStore } from '../../draw/draw-store.ts'
import type { Label } from '../../draw/label-buffer.ts'
import { Placement } from '../../draw/placement.ts'
import { RECORD_WORDS, type ShapeBuffer, SHORT_RECORD_WORDS } from '../../draw/shape-buffer.ts'
import { BOX } from '../../draw/unit-wires.ts'
import type { Mark, RoomShapes } from './format.ts'

const ALPHA_SHIFT = 24
const RGB = 0xffffff

export function labelMark(channel: number, label: Label): Mark {
  const { text, onScreen, rgb, alpha } = label
  return { channel, at: new Placement().at(label), color: rgb | (alpha << ALPHA_SHIFT), text, onScreen }
}

/** Unpacks one of a buffer's records, whose layout shape-buffer.ts gives. */
export function shapeMark(channel: number, { wire, floats, words }: ShapeBuffer, index: number): Mark {
  const start = index * (wire.short ? SHORT_RECORD_WORDS : RECORD_WORDS)
  const vector = (word: number) => ({
    x: floats[start + word],
    y: floats[start + word + 1],
    z: floats[start + word + 2],
  })
  const [color, style] = [words[start + 3], words[start + 7]]
  const at = new Placement().at(vector(0))
  if (wire.short) return { channel, at: at.scale(vector(4)), color, style, wire: BOX }
  const rounding = vector(4)
  at.x += rounding.x
  at.y += rounding.y
  at.z += rounding.z
  at.scale(vector(8)).rotate({ ...vector(12), w: floats[start + 15] })
  at.stretch = floats[start + 11]
  return { channel, at, color, style, wire }
}

/** Draws a room's shapes as a pen would now, each in the channel of its name. */
export function drawRoomShapes(store: DrawStore, { channels, marks }: RoomShapes): void {
  const { lifetime } = store
  const layers = new Map(
    [...channels].map(([index, name]) => [index, (store.channel(name) ?? store.channels[0]).layers[lifetime]]),
  )
  for (const mark of marks) {
    if (!store.admit(lifetime, true)) continue
    const layer = layers.get(mark.channel)!
    const rgb = mark.color & RGB
    const alpha = mark.color >>> ALPHA_SHIFT
    if ('text' in mark) layer.labels.push(mark.at, mark.text, rgb, alpha, mark.onScreen)
    else {
      const buffer = layer.bufferFor(mark.wire)
      buffer.push(mark.at, rgb, alpha, mark.style)
      store.depthWanted ||= buffer.needsDepth
    }
  }
}
