// Every binding is put back as it was, so three's cache of them stays true.
import type { Texture } from 'three'
import { isInteger } from '../../../../engine/profiling/texture-sizes.ts'
import { readTextureBytes } from '../../webgl/calls/read-pixels.ts'
import type { FallbackApi, RenderContext } from '../renderer/internals.ts'
import { asOwnWork, type Parts } from '../renderer/parts.ts'
import { workDone } from '../renderer/work-done.ts'
import type { Copy, Readback, Region } from './readback.ts'

interface Surface {
  readonly texture: WebGLTexture
  readonly framebuffer: WebGLFramebuffer
}

type Corners = [left: number, bottom: number, right: number, top: number]

const cornersOf = ({ x, y, width, height }: Region): Corners => [x, y, x + width, y + height]

export class FallbackReadback implements Readback {
  readonly #parts: Parts
  readonly #api: FallbackApi
  readonly #gl: WebGL2RenderingContext
  /** Samples resolve only to the same place in a surface of the same format. */
  readonly #resolves = new Map<string, Surface>()

  constructor(parts: Parts, api: FallbackApi) {
    this.#parts = parts
    this.#api = api
    this.#gl = api.gl
  }

  createCopy(width: number, height: number, into?: Texture): Copy {
    const gl = this.#gl
    const texture = into && (this.#api.get(into).textureGPU as WebGLTexture)
    const surface = this.#aside(() =>
      texture ? { texture, framebuffer: this.#attach(texture) } : this.#createSurface(gl.RGBA32F, width, height),
    )
    return {
      take: (context, region, x = 0) => this.#aside(() => this.#take(context, region, surface, { ...region, x, y: 0 })),
      readLater: () => this.#readLater(surface, width, height),
      free: () => this.#free(surface),
    }
  }

  readTexture(texture: Texture, { x, y, width, height }: Region): Uint8Array | null {
    const gl = this.#gl
    const { textureGPU, glTextureType, glInternalFormat } = this.#api.get(texture)
    if (!textureGPU || glTextureType !== gl.TEXTURE_2D) return null
    if (glInternalFormat !== gl.RGBA8 && glInternalFormat !== gl.SRGB8_ALPHA8) return null
    return asOwnWork(this.#parts, () => readTextureBytes(gl, textureGPU, [x, y, width, height]))
  }

  release(): void {
    for (const surface of this.#resolves.values()) this.#free(surface)
    this.#resolves.clear()
  }

  #take(context: RenderContext, from: Region, destination: Surface, to: Region): boolean {
    const gl = this.#gl
    const { textures, renderTarget, width, height } = context
    if (textures && (textures.length === 0 || isInteger(textures[0]))) return false
    let source = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    const blit = ({ framebuffer }: Surface, place: Region): void => {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source)
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
      gl.blitFramebuffer(...cornersOf(from), ...cornersOf(place), gl.COLOR_BUFFER_BIT, gl.NEAREST)
      source = framebuffer
    }
    const scissored = gl.isEnabled(gl.SCISSOR_TEST)
    gl.disable(gl.SCISSOR_TEST)
    if (textures ? renderTarget!.samples > 0 : gl.getContextAttributes()?.antialias) {
      const format = textures ? (this.#api.get(textures[0]).glInternalFormat as number) : gl.RGBA8
      const key = [format, width, height].join()
      if (!this.#resolves.has(key)) this.#resolves.set(key, this.#createSurface(format, width, height))
      blit(this.#resolves.get(key)!, from)
    }
    blit(destination, to)
    if (scissored) gl.enable(gl.SCISSOR_TEST)
    return true
  }

  async #readLater({ framebuffer }: Surface, width: number, height: number): Promise<Float32Array> {
    const gl = this.#gl
    const buffer = gl.createBuffer()
    const floats = new Float32Array(4 * width * height)
    this.#aside(() => {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
      gl.bufferData(gl.PIXEL_PACK_BUFFER, floats.byteLength, gl.STREAM_READ)
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, 0)
    })
    await workDone(this.#parts.renderer)
    if (gl.isContextLost()) throw new Error('the WebGL context was lost')
    this.#aside(() => {
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, floats)
      gl.deleteBuffer(buffer)
    })
    return floats
  }

  #createSurface(format: number, width: number, height: number): Surface {
    const gl = this.#gl
    const texture = gl.createTexture()
    const before = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null
    gl.bindTexture(gl.TEXTURE_2D, texture)
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
    gl.bindTexture(gl.TEXTURE_2D, before)
    return { texture, framebuffer: this.#attach(texture) }
  }

  /** Leaves the new framebuffer bound for reading. */
  #attach(texture: WebGLTexture): WebGLFramebuffer {
    const gl = this.#gl
    const framebuffer = gl.createFramebuffer()
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0)
    return framebuffer
  }

  #free({ texture, framebuffer }: Surface): void {
    asOwnWork(this.#parts, () => {
      this.#gl.deleteFramebuffer(framebuffer)
      this.#gl.deleteTexture(texture)
    })
  }

  /** `work` starts with no pack buffer bound, and may change that and the framebuffers. */
  #aside<T>(work: () => T): T {
    const gl = this.#gl
    const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    const draw = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null
    const pack = gl.getParameter(gl.PIXEL_PACK_BUFFER_BINDING) as WebGLBuffer | null
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null)
    try {
      return asOwnWork(this.#parts, work)
    } finally {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read)
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw)
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, pack)
    }
  }
}
