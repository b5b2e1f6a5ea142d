import type { Texture } from 'three'
import type { ViewedTarget } from '../../../console/verbs/view.ts'
import { targetText } from './target-text.ts'
import type { RenderTargets } from '../../frame/render-targets.ts'
import { isDepth } from '../../../engine/profiling/texture-sizes.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const PACKED = { depth: 'packed' } as const

/** What `view` can show: each target by its name, and its depth texture as `name.depth`. */
export function viewableTargets(targets: RenderTargets): { name: string; text: string }[] {
  return targets.all.flatMap((known) => {
    const depth = known.target?.depthTexture
    const own = { name: known.name, text: targetText(known) }
    return depth && depth !== known.texture ? [own, { name: `${known.name}.depth`, text: `${known.name}.depth` }] : own
  })
}

export function viewPanel(
  targets: RenderTargets,
  viewed: ViewedTarget,
  onGpu: (texture: Texture) => boolean,
): (ui: PanelUi) => void {
  return (ui) => {
    const name = viewed.name || targets.all[0]?.name
    if (!name) return ui.text('The game has drawn to no render target yet.', theme.dim)
    const own = targets.find(name)
    const known = own ?? targets.find(name.replace(/\.depth$/, ''))
    const texture = own ? own.texture : known?.target?.depthTexture
    ui.status(name)
    if (!known || !texture || !onGpu(texture)) return ui.text('This target was disposed of.', theme.warning)
    const packed = known.isShadowMap && !isDepth(texture) && known.describe().format === 'rgba8'
    ui.image(texture, packed ? PACKED : undefined)
    ui.text(packed || isDepth(texture) ? 'depth, stretched to its range' : targetText(known, ''), theme.dim)
  }
}
