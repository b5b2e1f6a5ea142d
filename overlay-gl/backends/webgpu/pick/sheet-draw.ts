import { type ArrayCamera, type Camera, type PerspectiveCamera, type Vector2, type Vector4 } from 'three'
import { overridesOf, withOverrides } from '../../overrides.ts'
import { holds, type SheetDraw } from '../../probing/sheets.ts'
import { type Unproject, unprojector } from '../../probing/unproject.ts'
import type { Holder } from '../../scene-values.ts'
import { flipBox } from '../renderer/boxes.ts'
import type { NodeRenderer, RenderObject } from '../renderer/internals.ts'
import { instancesOf } from './instances.ts'
import type { NodeBuffers } from './node-buffers.ts'

/** three's stores of uniforms, on the CPU and on the GPU. */
type Updaters = Record<'_nodes' | '_bindings', { updateForRender(renderObject: RenderObject): void }>

/** The camera that draws a pixel, and its viewport. */
function paneAt(renderer: NodeRenderer, { camera, context }: RenderObject, at: Vector2): [Camera, Vector4] {
  const ratio = renderer.getPixelRatio()
  const isOnCanvas = !context.textures || 'isPostProcessingRenderTarget' in context.renderTarget!
  for (const each of (camera as ArrayCamera).cameras ?? []) {
    const box = each.viewport && flipBox(each.viewport.clone().multiplyScalar(isOnCanvas ? ratio : 1), context)
    if (box && holds(box, at)) return [each, box]
  }
  return [camera, flipBox(context.viewportValue, context)]
}

function unprojectorAt(renderer: NodeRenderer, renderObject: RenderObject, at: Vector2): Unproject {
  const [camera, viewport] = paneAt(renderer, renderObject, at)
  const { near, far, isPerspectiveCamera } = camera as PerspectiveCamera
  const writesDepth = /frag_depth|gl_FragDepth/.test(renderObject.pipeline.fragmentProgram.code)
  const isLogarithmic = renderer.logarithmicDepthBuffer && isPerspectiveCamera && writesDepth
  return unprojector(camera, viewport, at, {
    reversed: camera.reversedDepth,
    distanceOf: isLogarithmic ? (depth) => near * (far / near) ** depth : null,
  })
}

/** It is a uniform and no state, and three's test cuts out an alpha of 0 at any threshold that the material takes. */
function withoutAlphaTest(renderer: NodeRenderer, renderObject: RenderObject, work: () => void): void {
  const { _nodes, _bindings } = renderer as unknown as Updaters
  const upload = (): void => {
    _nodes.updateForRender(renderObject)
    _bindings.updateForRender(renderObject)
  }
  withOverrides(overridesOf(renderObject.material, { _alphaTest: -1 }), upload)
  try {
    work()
  } finally {
    upload()
  }
}

export function sheetDraw(
  renderer: NodeRenderer,
  buffers: NodeBuffers,
  renderObject: RenderObject,
  draw: () => void,
  at: Vector2,
): SheetDraw {
  const { object, material, context } = renderObject
  // A test passes where the game has no buffer for it.
  const lacking: Holder = context.depth ? {} : { depthTest: false }
  if (material.stencilWrite && !context.stencil) lacking.stencilWrite = false
  return {
    object,
    material,
    instances: () => instancesOf(renderObject),
    unprojector: () => unprojectorAt(renderer, renderObject, at),
    make({ alphaTest, ...values } = {}, count) {
      const limit = count === undefined ? undefined : instancesOf(renderObject)?.only(count)
      const make = (): void =>
        withOverrides(limit ?? [], () => buffers.draw(renderObject, { ...lacking, ...values }, draw))
      if (alphaTest === undefined) return make()
      withoutAlphaTest(renderer, renderObject, () => {
        make()
        buffers.flush()
      })
    },
  }
}
