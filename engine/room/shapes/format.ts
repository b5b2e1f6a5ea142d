// The bytes of a `shapes` message: how many were left out, a problem, the channels' names, and then each mark.
import { Placement } from '../../draw/placement.ts'
import { DEPTH_MODES, DEPTH_SHIFT } from '../../draw/shape-buffer.ts'
import * as unit from '../../draw/unit-wires.ts'
import type { Wire } from '../../draw/wire.ts'

/** The most that the marks of one message take. That is 992 shapes. */
export const MAX_MARK_BYTES = 65_536
/** Longer texts are cut. A pen's labels have this limit already. */
const MAX_TEXT_LENGTH = 256
/** It leaves room for the longest name of each channel. */
const MAX_MESSAGE_BYTES = 262_144 + MAX_MARK_BYTES

/** A mark's first byte is an index into this, or one of the two kinds of label. */
const WIRES = [
  unit.SEGMENT,
  unit.BOX,
  unit.CIRCLE,
  unit.SPHERE,
  unit.CAPSULE,
  unit.CYLINDER,
  unit.CONE,
  unit.ARROW,
  unit.CROSS,
  unit.PLANE,
  unit.FILLED_TRIANGLE,
  unit.FILLED_BOX,
]
const LABEL = 254
const SCREEN_LABEL = 255
const POSITION = ['x', 'y', 'z'] as const
const FORM = ['scaleX', 'scaleY', 'scaleZ', 'stretch', 'qx', 'qy', 'qz', 'qw'] as const
const ORIGIN = { x: 0, y: 0, z: 0 }

/** A shape or a label. `channel` is an index into the channels' names, and `color` is 0xAARRGGBB. */
export type Mark = { readonly channel: number; readonly at: Placement; readonly color: number } & (
  { readonly wire: Wire; readonly style: number } | { readonly text: string; readonly onScreen: boolean }
)

export interface RoomShapes {
  readonly channels: ReadonlyMap<number, string>
  readonly marks: readonly Mark[]
  /** How many did not fit. */
  readonly dropped: number
  /** The latest misuse of a pen, or ''. */
  readonly problem: string
}

const encoder = new TextEncoder()
const decoder = new TextDecoder()

/** Reads or writes one value after another. It throws a RangeError at the end of its bytes. */
class Cursor {
  offset = 0
  readonly bytes: Uint8Array
  readonly view: DataView

  constructor(bytes: Uint8Array) {
    this.bytes = bytes
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  /** Moves on by `size`, and gives the offset from before. */
  pass(size: number): number {
    this.offset += size
    if (this.offset > this.bytes.length) throw new RangeError('it ends too soon')
    return this.offset - size
  }

  putText(text: string): void {
    const bytes = encoder.encode(text.slice(0, MAX_TEXT_LENGTH))
    this.view.setUint16(this.pass(2), bytes.length)
    this.bytes.set(bytes, this.pass(bytes.length))
  }

  text(): string {
    const length = this.view.getUint16(this.pass(2))
    const start = this.pass(length)
    return decoder.decode(this.bytes.subarray(start, start + length)).slice(0, MAX_TEXT_LENGTH)
  }
}

let scratch: Cursor | undefined

function written(write: (out: Cursor) => void): Uint8Array {
  scratch ??= new Cursor(new Uint8Array(MAX_MESSAGE_BYTES))
  scratch.offset = 0
  write(scratch)
  return scratch.bytes.slice(0, scratch.offset)
}

function kindOf(mark: Mark): number {
  if ('wire' in mark) return WIRES.indexOf(mark.wire)
  return mark.onScreen ? SCREEN_LABEL : LABEL
}

export function writeMark(mark: Mark): Uint8Array {
  return written((out) => {
    const { view } = out
    view.setUint8(out.pass(1), kindOf(mark))
    view.setUint8(out.pass(1), mark.channel)
    for (const key of POSITION) view.setFloat64(out.pass(8), mark.at[key])
    view.setUint32(out.pass(4), mark.color)
    if ('text' in mark) return out.putText(mark.text)
    view.setUint32(out.pass(4), mark.style)
    for (const key of FORM) view.setFloat32(out.pass(4), mark.at[key])
  })
}

/** `marks` come from `writeMark`. */
export function writeShapes(
  { channels, dropped, problem }: Omit<RoomShapes, 'marks'>,
  marks: Uint8Array[],
): Uint8Array {
  return written((out) => {
    out.view.setUint32(out.pass(4), dropped)
    out.putText(problem)
    out.view.setUint16(out.pass(2), channels.size)
    for (const [index, name] of channels) {
      out.view.setUint8(out.pass(1), index)
      out.putText(name)
    }
    for (const mark of marks) out.bytes.set(mark, out.pass(mark.length))
  })
}

function readMark(from: Cursor): Mark {
  const { view } = from
  const kind = view.getUint8(from.pass(1))
  const channel = view.getUint8(from.pass(1))
  const at = new Placement().at(ORIGIN).uniform(0)
  for (const key of POSITION) at[key] = view.getFloat64(from.pass(8))
  const color = view.getUint32(from.pass(4))
  if (kind >= LABEL) return { channel, at, color, text: from.text(), onScreen: kind === SCREEN_LABEL }
  const style = view.getUint32(from.pass(4))
  for (const key of FORM) at[key] = view.getFloat32(from.pass(4))
  if (kind >= WIRES.length || style >>> DEPTH_SHIFT >= DEPTH_MODES.length)
    throw new RangeError('it has an unknown kind of shape')
  return { channel, at, color, wire: WIRES[kind], style }
}

/** Throws a RangeError for bytes that no `ShapeWriter` gives. */
export function readShapes(bytes: Uint8Array): RoomShapes {
  if (bytes.length > MAX_MESSAGE_BYTES) throw new RangeError('it is too large')
  const from = new Cursor(bytes)
  const dropped = from.view.getUint32(from.pass(4))
  const problem = from.text()
  const channels = new Map<number, string>()
  for (let left = from.view.getUint16(from.pass(2)); left > 0; left--)
    channels.set(from.view.getUint8(from.pass(1)), from.text())
  if (bytes.length - from.offset > MAX_MARK_BYTES) throw new RangeError('it is too large')
  const marks: Mark[] = []
  while (from.offset < bytes.length) marks.push(readMark(from))
  if (!marks.every(({ at, channel }) => at.finite && channels.has(channel)))
    throw new RangeError('a shape is not finite, or has no channel')
  return { channels, marks, dropped, problem }
}
