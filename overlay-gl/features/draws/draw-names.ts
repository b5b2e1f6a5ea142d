import type { BufferGeometry, Material, MeshBasicMaterial, Object3D, RenderTarget } from 'three'
import { givenName, oneLine } from '../../../engine/base/text.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import { labelOf, rowOfObject } from '../../../engine/devtools/tree-rows.ts'
import { hookedComponentNames } from '../../../engine/scene-subject/component-names.ts'
import type { ComponentNames } from '../../../engine/scene-subject/object-names.ts'
import type { DrawCall } from '../../backends/backend.ts'
import { fullscreenMaterial } from '../../frame/pass-names.ts'
import type { DrawsNeeds } from './needs.ts'

export const isEffect = ({ object, camera }: DrawCall): boolean =>
  fullscreenMaterial(object, camera) !== null && (object.parent?.children.length ?? 1) === 1

export const materialName = (material: Material): string => oneLine(givenName(material)) || material.type

export const geometryName = (geometry: BufferGeometry): string => oneLine(givenName(geometry)) || geometry.type

/** Unnamed materials of one type mostly differ in their colour. */
export function materialLabel(material: Material): string {
  const { color } = material as MeshBasicMaterial
  return materialName(material) + (color?.isColor && !givenName(material) ? ` #${color.getHexString()}` : '')
}

interface Named {
  /** Null for what the tree does not list, such as an effect's quad. */
  readonly row: string | null
  readonly name: string
}

/** Names what draw calls draw, as the tree does. A name is kept until a command or a click. */
export class DrawNames {
  readonly #needs: DrawsNeeds
  #named = new WeakMap<Object3D, Named>()
  #components = new WeakMap<Object3D, string>()

  constructor(needs: DrawsNeeds) {
    this.#needs = needs
  }

  expire(): void {
    this.#named = new WeakMap()
    this.#components = new WeakMap()
  }

  of(call: DrawCall): Named {
    const named = this.#named.get(call.object) ?? this.#find(call)
    this.#named.set(call.object, named)
    return named
  }

  /** A composer's two buffers swap on every frame, so they share a name. */
  target(target: RenderTarget | null): string {
    if (!target) return 'canvas'
    return this.#needs.frames.targets.see(target, '').name.replace(/^composer\..*/, 'composer buffer')
  }

  /** Null unless react-three-fiber made the scene. */
  readComponents(): ComponentNames | null {
    return this.#needs.componentNames() ?? hookedComponentNames(subjectIfAny()?.roots() ?? [])
  }

  /** Gives the nearest component around an object, or ''. It reads React's tree at most once. */
  componentFinder(): (object: Object3D) => string {
    let names: ComponentNames | undefined
    return (object) => {
      let name = this.#components.get(object)
      if (name !== undefined) return name
      names ??= this.readComponents() ?? new Map()
      let up: Object3D | null = object
      while (up && !names.get(up)) up = up.parent
      name = up ? names.get(up)! : ''
      this.#components.set(object, name)
      return name
    }
  }

  #find(call: DrawCall): Named {
    const { object, material } = call
    const row = subjectIfAny() ? rowOfObject(object) : undefined
    if (row) return { row: row.node.id, name: labelOf(row.node) }
    const kind = isEffect(call) ? 'full screen' : object.type
    if (/^Background((Cube)?Material|\.material)$/.test(givenName(material))) return { row: null, name: 'background' }
    // An effect draws all its steps with one quad, which has the name of the last.
    return { row: null, name: ('isQuadMesh' in object ? '' : oneLine(givenName(object))) || kind }
  }
}
