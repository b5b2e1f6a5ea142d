import type { Texture, RenderTarget } from 'three'
import type { Pass, TargetInfo } from '../../engine/profiling/frame-data.ts'
import type { GpuMemory } from '../backends/backend.ts'
import { readable, textureName } from './pass-names.ts'
import { colorsOf, formatName, isCubeTarget } from '../../engine/profiling/texture-sizes.ts'

/** A render target that the game has drawn to. It is held weakly, so that watching it keeps nothing alive. */
export class KnownTarget implements TargetInfo {
  readonly name: string
  readonly isShadowMap: boolean
  /** The pass that last drew to it, and the number of that frame. */
  writer: Pass | null = null
  writtenIn = -1
  readonly #target: WeakRef<RenderTarget>
  readonly #list: RenderTargets

  constructor(list: RenderTargets, target: RenderTarget, name: string, isShadowMap: boolean) {
    this.#target = new WeakRef(target)
    this.#list = list
    this.name = name
    this.isShadowMap = isShadowMap
  }

  get target(): RenderTarget | undefined {
    return this.#target.deref()
  }

  /** What the game samples from it. */
  get texture(): Texture | undefined {
    const { target } = this
    return target && ((this.isShadowMap && target.depthTexture) || colorsOf(target)[0])
  }

  describe(): ReturnType<TargetInfo['describe']> {
    const { target, texture } = this
    const format = texture ? formatName(texture) + (isCubeTarget(target) ? ' cube' : '') : ''
    const { width = 0, height = 0, samples = 0 } = (target && this.#list.allocatedSize?.(target)) ?? target ?? {}
    return { width, height, format, samples }
  }
}

/** `UnrealBloomPass.h0` is `bloom.h0`, `SMAA / Edges` is `smaa.edges`, and `EffectComposer.rt1` is `composer.rt1`. */
function typable(raw: string): string {
  const [owner, ...rest] = raw.replace(/^EffectComposer/, 'composer').split(/\.| \/ /)
  return [readable(owner), ...rest].join('.').toLowerCase().replace(/\s+/g, '-').slice(0, 40)
}

/** Names each render target once, so that `graph`, `view` and `memory` agree. */
export class RenderTargets {
  /** Gives a target's size on the GPU, which may grant fewer samples than the game asked for. */
  allocatedSize: GpuMemory['sizeOf'] | undefined
  readonly #byTarget = new WeakMap<RenderTarget, KnownTarget>()
  readonly #byName = new Map<string, KnownTarget>()
  readonly #nextNumber = new Map<string, number>()

  /** In the order they were first drawn to. */
  get all(): KnownTarget[] {
    return [...this.#byName.values()].filter((known) => known.target)
  }

  find(name: string): KnownTarget | undefined {
    return this.#byName.get(name.toLowerCase())
  }

  /** The name that a target has or would get from its texture's, without the number that tells namesakes apart. */
  familyOf(target: RenderTarget | undefined, rawName: string): string {
    return (target && this.#byTarget.get(target)?.name.replace(/#\d+$/, '')) ?? typable(rawName)
  }

  /** `passName` names a target whose texture has no name. */
  see(target: RenderTarget, passName: string): KnownTarget {
    return this.#byTarget.get(target) ?? this.#add(target, textureName(target) || passName || 'target', false)
  }

  seeShadowMap(target: RenderTarget | null | undefined, lightName: string): void {
    const known = target && this.#byTarget.get(target)
    if (!target || known?.isShadowMap) return
    // A graphed frame finds a new map at its first draw call, before its light is known.
    if (known) this.#byName.delete(known.name)
    this.#add(target, `${lightName || 'light'}.shadow`, true)
  }

  #add(target: RenderTarget, rawName: string, isShadowMap: boolean): KnownTarget {
    // A game that makes a target for each frame must not grow this map for good.
    if (this.#byName.size % 256 === 255)
      for (const [name, old] of this.#byName) if (!old.target) this.#byName.delete(name)
    const base = typable(rawName)
    const number = (this.#nextNumber.get(base) ?? 0) + 1
    this.#nextNumber.set(base, number)
    const known = new KnownTarget(this, target, number > 1 ? `${base}#${number}` : base, isShadowMap)
    this.#byTarget.set(target, known)
    this.#byName.set(known.name, known)
    return known
  }
}
