// Nodes run once in each of three's frames, and some count frames or keep the last one's matrices. So a replay keeps
// the frame's number, and gives the nodes a blank record of which have run: passes draw again, and nothing moves on.
import type { Skeleton, SkinnedMesh } from 'three'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { NodeRenderer } from '../renderer/internals.ts'
import { sourceOf } from './bypass.ts'
import { type Moment, momentOf, type NodeFrame, nodeFrameOf, type UpdatedNode, watchUpdates } from './nodes.ts'

/** three does some work once for each value of a counter, so replays count where no game does. */
let count = -(2 ** 30)

/** Holds three's node system still while a frame is drawn again. Call `release` afterwards. */
export class HeldNodes {
  readonly #renderer: NodeRenderer
  readonly #frame: NodeFrame
  readonly #undos: (() => void)[]
  readonly #shadowFrameId = count++
  /** The bone matrices as the game left them. */
  readonly #skeletons = new Map<Skeleton, Float32Array>()
  readonly #posed = new Set<Skeleton>()
  #frameId: number

  /** The effects in `stopped` do not run. */
  constructor(renderer: NodeRenderer, stopped: ReadonlySet<object>) {
    const frame = nodeFrameOf(renderer)
    this.#renderer = renderer
    this.#frame = frame
    this.#frameId = frame.frameId
    const updates = watchUpdates(renderer)
    this.#undos = [
      () => updates.stop(),
      this.#keepCounters(),
      this.#blankRecords(),
      wrapMethod(frame, 'updateBeforeNode', (update) => (node) => {
        if (!stopped.has(node)) return this.#updateBefore(node, update)
        const source = sourceOf(node)
        if (source) frame.updateBeforeNode(source)
      }),
      // In older releases it keeps each object's matrix after every draw call, for the next frame.
      wrapMethod(frame, 'updateAfterNode', (update) => (node) => {
        if ((node.constructor as { type?: string }).type !== 'VelocityNode') update(node)
      }),
      wrapMethod(frame, 'updateNode', (update) => (node) => {
        // A uniform's `onFrameUpdate` may add to its value.
        if (!node.isUniformNode || node.updateType !== 'frame') update(node)
        this.#pose((frame.object as SkinnedMesh | null)?.skeleton)
      }),
      wrapMethod(renderer, '_renderScene', (render) => (scene, camera, useFrameBufferTarget) => {
        this.#posed.clear()
        return this.#inFrame(this.#frameId, () => render(scene, camera, useFrameBufferTarget))
      }),
      // Tiled lights are sorted for the camera that draws, from nothing each time.
      wrapMethod(
        renderer,
        'compute',
        (compute) =>
          (...args) =>
            updates.node?.isLightsNode ? compute(...args) : undefined,
      ),
    ]
  }

  /** Sets the time that shaders see. */
  goTo(moment: Moment, time = moment.time): void {
    Object.assign(this.#frame, moment, { time })
    this.#frameId = moment.frameId
  }

  release(): void {
    for (const undo of this.#undos.reverse()) undo()
    for (const [skeleton, matrices] of this.#skeletons) skeleton.boneMatrices!.set(matrices)
  }

  #keepCounters(): () => void {
    const { info } = this.#renderer
    const counters = info as unknown as { calls: number }
    const before = { calls: info.calls, render: { ...info.render }, compute: { ...info.compute } }
    counters.calls = count
    Object.assign(info.render, { calls: count })
    return () => {
      count = info.calls + 1
      counters.calls = before.calls
      Object.assign(info.render, before.render)
      Object.assign(info.compute, before.compute)
    }
  }

  #blankRecords(): () => void {
    const frame = this.#frame
    const { updateMap, updateBeforeMap, updateAfterMap } = frame
    const before = { updateMap, updateBeforeMap, updateAfterMap, ...momentOf(this.#renderer) }
    Object.assign(frame, { updateMap: new WeakMap(), updateBeforeMap: new WeakMap(), updateAfterMap: new WeakMap() })
    return () => void Object.assign(frame, before)
  }

  #updateBefore(node: UpdatedNode, update: (node: UpdatedNode) => void): void {
    const undo = node.toggleTexture && wrapMethod(node, 'toggleTexture', () => () => {})
    try {
      // A shadow keeps its own note of the frame in which it was drawn.
      if (node.isShadowBaseNode) this.#inFrame(this.#shadowFrameId, () => update(node))
      else update(node)
    } finally {
      undo?.()
    }
  }

  /** So does a skeleton. */
  #pose(skeleton: Skeleton | undefined): void {
    if (!skeleton?.boneMatrices || this.#posed.has(skeleton)) return
    this.#posed.add(skeleton)
    if (!this.#skeletons.has(skeleton)) this.#skeletons.set(skeleton, skeleton.boneMatrices.slice())
    skeleton.update()
  }

  #inFrame<Result>(frameId: number, work: () => Result): Result {
    const before = this.#frame.frameId
    this.#frame.frameId = frameId
    try {
      return work()
    } finally {
      this.#frame.frameId = before
    }
  }
}
