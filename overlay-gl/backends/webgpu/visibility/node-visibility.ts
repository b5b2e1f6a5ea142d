import type { Object3D } from 'three'
import { sheetVisibility } from '../../probing/sheet-visibility.ts'
import type { Visibility } from '../../visibility.ts'
import { nodeReplays } from '../pick/replay.ts'
import type { RenderContext, RenderObject } from '../renderer/internals.ts'
import type { Parts } from '../renderer/parts.ts'
import type { NodePlayer } from '../replay/player.ts'
import { Shaders } from './shaders.ts'

export function nodeVisibility(parts: Parts, player: NodePlayer): Visibility {
  const api = parts.renderer.backend
  const shaders = new Shaders(parts)
  /** Is told of each draw call while `spoilerOf` runs. */
  let watch: ((renderObject: RenderObject, works: boolean) => void) | null = null
  const trials = sheetVisibility(
    nodeReplays(parts, player, (renderObject) => {
      const works = shaders.note(renderObject)
      watch?.(renderObject, works)
      return works
    }),
  )

  /**
   * Older releases make a draw call whose shader has failed, and WebGPU then drops its whole pass. This runs `ask`, and
   * gives the object that does so to every pass of `objects`.
   */
  function spoilerOf<T>(objects: ReadonlySet<Object3D>, ask: () => T): { answer: T; spoiler: Object3D | undefined } {
    const own = new Set<RenderContext>()
    const spoilers = new Map<RenderContext, Object3D>()
    watch = ({ object, context, pipeline }, works) => {
      if (objects.has(object)) own.add(context)
      if (!works && api.isWebGPUBackend && !api.get(pipeline).error) spoilers.set(context, object)
    }
    try {
      const answer = ask()
      const found = [...own].map((context) => spoilers.get(context))
      return { answer, spoiler: found.every(Boolean) ? found[0] : undefined }
    } finally {
      watch = null
    }
  }

  return {
    showing(views, objects) {
      const { answer, spoiler } = spoilerOf(objects, () => trials.showing(views, objects))
      return spoiler ? 0 : answer
    },
    obstacle(views, objects) {
      const { answer, spoiler } = spoilerOf(objects, () => trials.obstacle(views, objects))
      if (!spoiler || !answer) return answer
      return objects.has(spoiler) ? null : { kind: 'spoiled', by: spoiler }
    },
    shade: (views, objects) => trials.shade(views, objects),
    prepare: () => shaders.prepare(),
    shaderFault: (material) => shaders.fault(material),
    shading: (material) => shaders.shading(material),
  }
}
