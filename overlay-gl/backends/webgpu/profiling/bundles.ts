import { wrapMethod } from '../../../../engine/base/wrap-method.ts'
import type { NativeApi, RenderContext, RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import { type DrawCounter, type Tally, tally } from './draw-counter.ts'

interface BundleData {
  readonly bundleGPU: GPURenderBundle
  readonly renderObjects: readonly RenderObject[]
}

/**
 * three replays a `BundleGroup` without making or counting its draw calls. This counts them. While there are draw hooks,
 * it makes them one by one in the bundle's place, at the end of the pass. Returns the undos.
 */
export function watchBundles({ renderer, hooks }: Parts, backend: NativeApi, counts: DrawCounter): (() => void)[] {
  const tallies = new WeakMap<GPURenderBundle, Tally>()
  const owed = new Map<RenderContext, RenderObject[]>()
  let justRecorded: object | null = null

  const objectsOf = ({ renderObjects }: BundleData, context: RenderContext): RenderObject[] =>
    renderObjects.filter((each) => each.context === context && each.pipeline && backend.get(each.pipeline).pipeline)

  return [
    wrapMethod(backend, 'beginBundle', (begin) => (context) => {
      hooks.bundling.add(context)
      begin(context)
    }),
    wrapMethod(backend, 'finishBundle', (finish) => (context, bundle) => {
      hooks.bundling.delete(context)
      finish(context, bundle)
      justRecorded = bundle
    }),
    wrapMethod(backend, 'addBundle', (add) => (context, bundle) => {
      const data = backend.get(bundle) as unknown as BundleData
      const sum = tallies.get(data.bundleGPU) ?? tally(objectsOf(data, context))
      tallies.set(data.bundleGPU, sum)
      // three has counted the draw calls that it recorded.
      const times = Number(!hooks.active) - Number(bundle === justRecorded)
      justRecorded = null
      counts.add(sum, times)
      if (hooks.active) owed.set(context, [...(owed.get(context) ?? []), ...objectsOf(data, context)])
      else add(context, bundle)
    }),
    wrapMethod(backend, 'finishRender', (finish) => (context) => {
      const objects = owed.get(context)
      if (objects) {
        owed.delete(context)
        counts.unseen(() => objects.forEach((each) => backend.draw(each, renderer.info)))
      }
      finish(context)
    }),
  ]
}
