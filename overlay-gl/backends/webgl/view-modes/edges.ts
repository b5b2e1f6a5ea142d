// Turns GL calls that draw triangles into calls that draw their edges. three's own `wireframe` would leave an index on
// the GPU for as long as the geometry lives, and would not match the ranges that a BatchedMesh has already worked out.
import type { BufferAttribute, BufferGeometry } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { edgeIndices, edgesFrom, indicesFor } from '../../modes/edge-indices.ts'
import { RecentlyUsed } from '../../modes/recently-used.ts'
import { asOverlay } from '../calls/as-overlay.ts'

const INDEX_BYTES = Uint32Array.BYTES_PER_ELEMENT

interface Lines {
  readonly buffer: WebGLBuffer
  version: number
  corners: number
  alignments: number
}

export class Edges {
  /** While it is set, triangles of this geometry are drawn as edges. */
  geometry: BufferGeometry | null = null
  readonly #gl: WebGL2RenderingContext
  readonly #pass: { painting: boolean }
  /** Geometries with no index share the entry for null. */
  readonly #lines: RecentlyUsed<BufferAttribute | null, Lines>

  constructor(gl: WebGL2RenderingContext, pass: { painting: boolean }) {
    this.#gl = gl
    this.#pass = pass
    this.#lines = new RecentlyUsed(({ buffer }) => gl.deleteBuffer(buffer))
  }

  /** Returns the undos. */
  wrapDraws(): (() => void)[] {
    const gl = this.#gl
    const applies = (mode: number): boolean => this.geometry !== null && mode === gl.TRIANGLES
    const draw = (start: number, count: number, instances = 1): void =>
      this.#withLines([start], [count], ([offset], [length]) =>
        gl.drawElementsInstanced(gl.LINES, length, gl.UNSIGNED_INT, offset, instances),
      )
    const undos = [
      ...(['drawArrays', 'drawArraysInstanced'] as const).map((name) =>
        wrapMethod(gl, name, (own) => (mode: number, first: number, count: number, instances?: number) => {
          if (applies(mode)) draw(first, count, instances)
          else own(mode, first, count, instances!)
        }),
      ),
      ...(['drawElements', 'drawElementsInstanced'] as const).map((name) =>
        wrapMethod(
          gl,
          name,
          (own) => (mode: number, count: number, type: number, offset: number, instances?: number) => {
            if (applies(mode)) draw(offset / this.#bytesOf(type), count, instances)
            else own(mode, count, type, offset, instances!)
          },
        ),
      ),
    ]
    const multi = gl.getExtension('WEBGL_multi_draw')
    if (!multi) return undos
    const drawMany = (starts: Iterable<number>, bytes: number, counts: Iterable<number>, draws: number): void => {
      const firsts = Array.from(starts, (start) => start / bytes).slice(0, draws)
      this.#withLines(firsts, [...counts].slice(0, draws), (offsets, lengths) =>
        multi.multiDrawElementsWEBGL(gl.LINES, lengths, 0, gl.UNSIGNED_INT, offsets, 0, draws),
      )
    }
    return [
      ...undos,
      wrapMethod(multi, 'multiDrawArraysWEBGL', (own) => (...args) => {
        const [mode, firsts, , counts, , draws] = args
        if (applies(mode)) drawMany(firsts, 1, counts, draws)
        else own(...args)
      }),
      wrapMethod(multi, 'multiDrawElementsWEBGL', (own) => (...args) => {
        const [mode, counts, , type, offsets, , draws] = args
        if (applies(mode)) drawMany(offsets, this.#bytesOf(type), counts, draws)
        else own(...args)
      }),
    ]
  }

  frameEnded(): void {
    this.#lines.frameEnded()
  }

  dispose(): void {
    this.#lines.clear()
  }

  #bytesOf(type: number): number {
    return { [this.#gl.UNSIGNED_BYTE]: 1, [this.#gl.UNSIGNED_SHORT]: 2 }[type] ?? 4
  }

  /** Binds the edges, and gives `draw` the byte offset and the length of each range of corners in them. */
  #withLines(starts: number[], counts: number[], draw: (offsets: number[], lengths: number[]) => void): void {
    const gl = this.#gl
    const { index } = this.geometry!
    const own = gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING) as WebGLBuffer | null
    const lines =
      this.#lines.get(index) ??
      this.#lines.add(index, { buffer: gl.createBuffer(), version: -1, corners: 0, alignments: 1 })
    const version = index?.version ?? 0
    const corners = index?.count ?? starts.reduce((most, start, i) => Math.max(most, start + counts[i]), lines.corners)
    const alignments = starts.some((start) => start % 3 !== 0) ? 3 : lines.alignments
    if (version !== lines.version || corners !== lines.corners || alignments !== lines.alignments)
      this.#upload(index, Object.assign(lines, { version, corners, alignments }))
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, lines.buffer)
    const offsets = starts.map((start) => edgesFrom(start, corners) * INDEX_BYTES)
    draw(offsets, counts.map(indicesFor))
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, own)
  }

  /** Call while the game's index is bound. */
  #upload(index: BufferAttribute | null, lines: Lines): void {
    const gl = this.#gl
    const indices = edgeIndices(index && (index.array ?? this.#readBack(index.count)), lines.corners, lines.alignments)
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, lines.buffer)
    asOverlay(this.#pass, () => gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW))
  }

  /** A game may drop an index's array once it is uploaded. */
  #readBack(count: number): ArrayLike<number> {
    const gl = this.#gl
    const bytes = gl.getBufferParameter(gl.ELEMENT_ARRAY_BUFFER, gl.BUFFER_SIZE) / count
    const array = new ({ 1: Uint8Array, 2: Uint16Array }[bytes] ?? Uint32Array)(count)
    gl.getBufferSubData(gl.ELEMENT_ARRAY_BUFFER, 0, array)
    return array
  }
}
