import type { GeometryGroup, Material, Mesh, Object3D } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import { blendingOf, isBlended, minAlphaOf, seesThrough } from '../../modes/looks.ts'
import { RecentlyUsed } from '../../modes/recently-used.ts'
import type { DebugMode } from '../../view-modes.ts'
import type { NodeRenderer } from '../renderer/internals.ts'
import { type Builder, type Look, type ModeShader, type NodeMaterial, UNLIT } from './mode-shader.ts'

/** A mode that sees through surfaces draws their colour, and then their depth and stencil as the game does. */
export type Layer = 'color' | 'edges' | 'depth'

export interface StandIn extends Look {
  /** It reads as the game's material, apart from what the mode changes. */
  readonly material: Material
  readonly source: Material
  readonly layer: Layer
  /** Whether building it has thrown. three then draws a blank material. */
  failed: boolean
}

interface Library {
  fromMaterial(material: Material): NodeMaterial | null
}

const THROUGH = { depthTest: false, depthWrite: false, stencilWriteMask: 0 }

/** Writes go to `own`. A getter of the game's class runs on the game's material, so it can reach private fields. */
function overlaid<Base extends Material>(material: Base, values: object): Base {
  const own = Object.assign(Object.create(null), values)
  return new Proxy(material, {
    get: (_, key) => (key in own ? own[key] : Reflect.get(material, key)),
    // A mirror hides the material that it is drawn with while it draws its reflection.
    set: (_, key, value) => Reflect.set(key === 'visible' ? material : own, key, value),
  })
}

/** Materials that draw as the game's do, in a mode's colours. */
export class StandIns {
  readonly #mode: DebugMode
  readonly #shader: ModeShader
  readonly #byMaterial = new WeakMap<Material, StandIn>()
  readonly #made = new RecentlyUsed<Material, Map<string, StandIn>>((variants) => {
    for (const { material } of variants.values()) material.dispatchEvent({ type: 'dispose' })
  })

  constructor(mode: DebugMode, shader: ModeShader) {
    this.#mode = mode
    this.#shader = shader
  }

  /** Has three build stand-ins in the mode's colours, until the returned undo. */
  wrapBuilds(renderer: NodeRenderer): () => void {
    return wrapMethod(renderer.library as unknown as Library, 'fromMaterial', (convert) => (material) => {
      const standIn = this.#byMaterial.get(material)
      const converted = convert(standIn?.source ?? material)
      if (!standIn || !converted) return converted
      return overlaid(converted, { build: (builder: Builder) => this.#build(standIn, converted, builder) })
    })
  }

  of(material: Material): StandIn | undefined {
    return this.#byMaterial.get(material)
  }

  for(source: Material, layer: Layer, object: Object3D, group: GeometryGroup | null): StandIn {
    const look = { blended: isBlended(source), minAlpha: layer === 'depth' ? -1 : minAlphaOf(this.#mode, source) }
    const flat = this.#mode === 'normals' && !(object as Mesh).geometry.hasAttribute('normal')
    // three lends an override material each object's own `positionNode`.
    const { positionNode } = source as { positionNode?: { id: number } }
    const shaderKey = ['wirehud', this.#mode, layer, look.blended, look.minAlpha, flat, positionNode?.id].join()
    // On WebGPU, draw calls of one object and material share their uniforms.
    const key = this.#mode === 'draws' && group ? [shaderKey, group.start, group.materialIndex].join() : shaderKey
    const variants = this.#made.get(source) ?? this.#made.add(source, new Map())
    let standIn = variants.get(key)
    if (!standIn) {
      const material = overlaid(source, {
        ...this.#stateOf(layer),
        ...(flat && { flatShading: true }),
        _listeners: undefined,
        customProgramCacheKey: () => shaderKey + source.customProgramCacheKey(),
      })
      standIn = { ...look, material, source, layer, failed: false }
      variants.set(key, standIn)
      this.#byMaterial.set(material, standIn)
    }
    return standIn
  }

  frameEnded(): void {
    this.#made.frameEnded()
  }

  dispose(): void {
    this.#made.clear()
  }

  #stateOf(layer: Layer): object {
    if (layer === 'depth') return { colorWrite: false }
    return {
      ...blendingOf(this.#mode),
      ...(seesThrough(this.#mode) && THROUGH),
      ...(layer === 'edges' && { wireframe: true }),
    }
  }

  #build(standIn: StandIn, converted: NodeMaterial, builder: Builder): void {
    standIn.failed = true
    overlaid(converted, UNLIT).build(builder)
    this.#shader.recolor(builder, standIn)
    standIn.failed = false
  }
}
