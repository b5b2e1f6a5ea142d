import type { Camera, GeometryGroup, Material, Mesh, Object3D } from 'three'
import { colorOfDraw, seesThrough } from '../../modes/looks.ts'
import type { DebugMode } from '../../view-modes.ts'
import { hasTriangles } from '../renderer/has-triangles.ts'
import type { NodeRenderer } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { requireNames } from '../renderer/private-names.ts'
import { Edges } from './edges.ts'
import { givesColor, ModeShader } from './mode-shader.ts'
import { type Layer, StandIns } from './stand-ins.ts'

export interface Drawn {
  readonly object: Object3D
  readonly material: Material
  readonly group: GeometryGroup | null
}

/** Makes one of the game's draw calls in a mode's colours. */
export class ModeDrawer {
  readonly mode: DebugMode
  readonly #renderer: NodeRenderer
  readonly #shader: ModeShader
  readonly #standIns: StandIns
  readonly #edges: Edges

  constructor(parts: Parts, mode: DebugMode) {
    const { renderer } = parts
    requireNames(renderer, 'a view mode')
    this.mode = mode
    this.#renderer = renderer
    this.#shader = new ModeShader(renderer, mode)
    this.#standIns = new StandIns(mode, this.#shader)
    this.#edges = new Edges(parts)
  }

  /** Call before `draw`. Returns the undos. */
  wrap(): (() => void)[] {
    const standIns = this.#standIns
    return [
      standIns.wrapBuilds(this.#renderer),
      ...this.#edges.wrap((material) => standIns.of(material)?.layer === 'edges'),
    ]
  }

  /** Call when three has updated a render call's camera. The size is in the units of an ArrayCamera's viewports. */
  lookThrough(camera: Camera, width: number, height: number): void {
    this.#shader.lookThrough(camera, width, height)
  }

  /** `make` draws the object with another material. Returns false if the mode cannot draw it. */
  draw(drawn: Drawn, make: (material: Material) => void): boolean {
    const { object, material, group } = drawn
    const layer = this.mode === 'wireframe' && hasTriangles(drawn) ? 'edges' : 'color'
    if (!givesColor(material)) return false
    if (layer === 'edges' && !Edges.canDraw((object as Mesh).geometry)) return false
    if (this.mode === 'draws') colorOfDraw(object, material, group, this.#shader.color)
    if (!this.#drawLayer(drawn, layer, make)) return false
    const leavesMarks = (material.depthTest && material.depthWrite) || material.stencilWrite
    return !seesThrough(this.mode) || !leavesMarks || this.#drawLayer(drawn, 'depth', make)
  }

  frameEnded(): void {
    this.#standIns.frameEnded()
    this.#edges.frameEnded()
  }

  dispose(): void {
    this.#standIns.dispose()
    this.#edges.dispose()
  }

  #drawLayer({ object, material, group }: Drawn, layer: Layer, make: (material: Material) => void): boolean {
    const standIn = this.#standIns.for(material, layer, object, group)
    if (standIn.failed) return false
    if (layer === 'edges') this.#edges.draw(object, material, () => make(standIn.material))
    else make(standIn.material)
    return !standIn.failed
  }
}
