import type { RootState } from '@react-three/fiber'
import { createContext, type CSSProperties, type ReactNode, useLayoutEffect } from 'react'
import { createRoot, type Root } from 'react-dom/client'
import { type Camera, type Object3D, type PerspectiveCamera, Vector3 } from 'three'
import { stage } from '../devtools/current.ts'
import type { Point } from '../simulation/maps.ts'

export interface Anchored {
  readonly object: () => Object3D | undefined
  readonly offset: Point
  readonly within: number
  readonly content: ReactNode
}

interface Tag {
  anchored: Anchored
  element: HTMLElement | null
  readonly ref: (element: HTMLElement | null) => void
  /** From the camera, or Infinity while it is hidden. */
  distance: number
  /** What its style holds. '' is hidden. */
  transform: string
  order: number
}

const TAG: CSSProperties = { position: 'absolute', left: 0, top: 0, width: 'max-content', display: 'none' }
const point = new Vector3()

function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent))
}

/** Leaves the anchor in `point`, in device coordinates. Returns its distance, or Infinity if it is not to be shown. */
function project({ object, offset, within }: Anchored, camera: Camera): number {
  const followed = object()
  if (!followed || !isShown(followed)) return Infinity
  followed.getWorldPosition(point)
  point.set(point.x + offset[0], point.y + offset[1], point.z + offset[2]).applyMatrix4(camera.matrixWorldInverse)
  const { near = 0, far = Infinity } = camera as Partial<PerspectiveCamera>
  const distance = point.length()
  const inRange = -point.z >= near && -point.z <= far && distance <= within
  point.applyMatrix4(camera.projectionMatrix)
  return inRange ? distance : Infinity
}

function Tags({ tags, onRender }: { tags: ReadonlyMap<string, Tag>; onRender: () => void }): ReactNode {
  useLayoutEffect(onRender)
  return Array.from(tags, ([key, { ref, anchored }]) => (
    <div key={key} ref={ref} style={TAG}>
      {anchored.content}
    </div>
  ))
}

/** All anchored HTML of one canvas. It shares one React root, since each root adds over a hundred listeners. */
export class AnchorLayer {
  readonly #get: () => RootState
  readonly #tags = new Map<string, Tag>()
  #mounted: { readonly element: HTMLElement; readonly root: Root } | null = null

  constructor(get: () => RootState) {
    this.#get = get
  }

  set(key: string, anchored: Anchored): void {
    const tag: Tag = this.#tags.get(key) ?? {
      anchored,
      element: null,
      ref(element) {
        Object.assign(tag, { element, transform: '', order: -1 })
      },
      distance: Infinity,
      transform: '',
      order: -1,
    }
    tag.anchored = anchored
    this.#tags.set(key, tag)
    this.#render()
  }

  delete(key: string): void {
    // React removes the element later, which may be after the frame that no longer shows its entity.
    this.#tags.get(key)?.element?.style.setProperty('display', 'none')
    this.#tags.delete(key)
    if (this.#tags.size > 0) return this.#render()
    const mounted = this.#mounted
    this.#mounted = null
    mounted?.element.remove()
    // One root cannot be unmounted while another renders.
    queueMicrotask(() => mounted?.root.unmount())
  }

  /** Call once the frame is drawn. */
  readonly place = (): void => {
    if (this.#tags.size === 0) return
    const { gl, size, camera: own } = this.#get()
    const inspected = stage()
    const camera = inspected?.renderer === gl ? inspected.camera : own
    const shown: Tag[] = []
    for (const tag of this.#tags.values()) {
      if (!tag.element) continue
      tag.distance = project(tag.anchored, camera)
      let transform = ''
      if (tag.distance < Infinity) {
        const x = ((1 + point.x) * size.width) / 2
        const y = ((1 - point.y) * size.height) / 2
        transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -100%)`
        shown.push(tag)
      }
      if (transform === tag.transform) continue
      if (!transform || !tag.transform) tag.element.style.display = transform ? 'block' : 'none'
      tag.element.style.transform = transform
      tag.transform = transform
    }
    shown.sort((a, b) => b.distance - a.distance)
    for (let i = 0; i < shown.length; i++) {
      if (shown[i].order === i) continue
      shown[i].order = i
      shown[i].element!.style.zIndex = String(i)
    }
  }

  #render(): void {
    if (!this.#mounted) {
      const canvas = this.#get().gl.domElement
      const element = canvas.ownerDocument.createElement('div')
      element.style.cssText = 'position: absolute; inset: 0; overflow: clip; isolation: isolate; pointer-events: none'
      // Next to the canvas, it lies under every other Screen.
      canvas.after(element)
      this.#mounted = { element, root: createRoot(element) }
    }
    this.#mounted.root.render(<Tags tags={this.#tags} onRender={this.place} />)
  }
}

export const AnchorContext = createContext<AnchorLayer | null>(null)
