import { type Camera, type Object3D, Vector4 } from 'three'
import { givenName } from '../../../../engine/base/text.ts'
import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { RenderCall, RenderEvents } from '../../backend.ts'
import { readBoxes } from '../renderer/boxes.ts'
import type { RenderContext, UpdatingNode } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'

type Render = () => RenderContext | undefined
type Call = { -readonly [Key in keyof RenderCall]: RenderCall[Key] }

/** The types of three's nodes survive a minifier. A game's own node that has none inherits one that says nothing. */
function effectOf(node: UpdatingNode | null): string {
  if (!node || node.isPassNode) return ''
  const { constructor } = node
  return givenName(node) || (Object.hasOwn(constructor, 'type') ? constructor.type.replace(/(Base)?Node$/, '') : '')
}

/**
 * Reports the renderer's render and compute calls. Post-processing is one render call of a screen-filling quad, inside
 * which three first draws the scene and each effect. So a quad is reported only when it is drawn, after those.
 */
export class RenderCalls {
  readonly #parts: Parts
  readonly #events: RenderEvents
  readonly #leaveOut: <Result>(work: () => Result) => Result
  /** One for each depth of nesting. */
  readonly #calls: Call[] = []
  /** The innermost render call, if it is a quad that has not been reported yet. */
  #waiting: Call | null = null
  /** The node that is preparing its picture for a draw call of the innermost render call. */
  #node: UpdatingNode | null = null
  #nesting = 0
  #reporting = false

  /** `leaveOut` runs a render call to another canvas. */
  constructor(parts: Parts, events: RenderEvents, leaveOut: <Result>(work: () => Result) => Result) {
    this.#parts = parts
    this.#events = events
    this.#leaveOut = leaveOut
  }

  /** Returns the undos. */
  wrap(): (() => void)[] {
    const { renderer, canvas, hooks } = this.#parts
    hooks.beforeDraw = this.#reportWaiting
    return [
      wrapMethod(renderer._nodes.nodeFrame, 'updateBeforeNode', (update) => (node) => {
        const outer = this.#node
        this.#node = node
        try {
          update(node)
        } finally {
          this.#node = outer
        }
      }),
      wrapMethod(renderer, '_renderScene', (render) => (scene, camera, useFrameBufferTarget) => {
        const plain = (): RenderContext | undefined => render(scene, camera, useFrameBufferTarget)
        if (renderer.domElement !== canvas && !renderer.getRenderTarget())
          return this.#unreported(() => this.#leaveOut(plain))
        if (this.#node?.isShadowBaseNode) return this.#shadows(plain)
        return this.#nest(plain, (node) => this.#render(plain, scene, camera, node))
      }),
      // A point light clears each face of its map.
      wrapMethod(renderer, 'clear', (clear) => (...args) => {
        return this.#node?.isShadowBaseNode ? this.#shadows(() => clear(...args)) : clear(...args)
      }),
      wrapMethod(renderer, 'compute', (compute) => (nodes, ...rest) => {
        const plain = (): Promise<void> | undefined => compute(nodes, ...rest)
        return this.#nest(plain, () => this.#compute(plain, [nodes].flat()))
      }),
    ]
  }

  readonly #reportWaiting = (): void => {
    const call = this.#waiting
    if (!call) return
    this.#waiting = null
    this.#events.renderStarted(call)
  }

  /** Makes a call in one of two ways. */
  #nest<Result>(plain: () => Result, reported: (node: UpdatingNode | null) => Result): Result {
    if (this.#nesting === 0) this.#reporting = this.#events.wantsRender()
    const waiting = this.#waiting
    const node = this.#node
    this.#waiting = null
    this.#node = null
    this.#nesting++
    try {
      return this.#reporting ? reported(node) : plain()
    } finally {
      this.#nesting--
      this.#node = node
      this.#waiting = waiting
    }
  }

  #unreported<Result>(work: () => Result): Result {
    const reporting = this.#reporting
    this.#reporting = false
    this.#nesting++
    try {
      return this.#nest(work, work)
    } finally {
      this.#nesting--
      this.#reporting = reporting
    }
  }

  #render(render: Render, scene: Object3D, camera: Camera, node: UpdatingNode | null): RenderContext | undefined {
    const { renderer } = this.#parts
    this.#calls[this.#nesting] ??= { viewport: new Vector4() } as Call
    const call = this.#calls[this.#nesting]
    call.scene = scene
    call.camera = camera
    call.target = renderer.getRenderTarget()
    call.effect = effectOf(node)
    call.clears = renderer.autoClear && renderer.autoClearColor
    readBoxes(renderer, call)
    this.#waiting = call
    if (!('isQuadMesh' in scene)) this.#reportWaiting()
    let context: RenderContext | undefined
    let threw = true
    try {
      context = render()
      threw = false
      return context
    } finally {
      this.#reportWaiting()
      this.#parts.endedContext = context ?? null
      this.#events.renderEnded(threw)
      this.#parts.endedContext = null
    }
  }

  #shadows<Result>(work: () => Result): Result {
    return this.#nest(work, (node) => {
      this.#events.shadowsStarted()
      try {
        return this.#unreported(work)
      } finally {
        this.#events.shadowsEnded([node!.light])
      }
    })
  }

  #compute<Result>(
    work: () => Result,
    nodes: readonly ({ readonly id: number | null; readonly name: string } | undefined)[],
  ): Result {
    const names = new Set(nodes.map((node) => givenName(node)).filter(Boolean))
    this.#events.computeStarted([...names].join(', '), nodes[0]?.id ?? 0, nodes.length)
    try {
      return work()
    } finally {
      this.#events.computeEnded()
    }
  }
}
