import { type InstancedMesh, Matrix4, type Mesh, type Object3D } from 'three'
import { countText } from '../../../engine/base/text.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import { MAX_TREE_TRIANGLES, MeshTrees } from '../../../engine/devtools/mesh-trees.ts'
import { realNow } from '../../../engine/time/real-time.ts'
import type { View } from '../../paint/view.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'

const MAX_LEVEL = 16
const MAX_BOXES = 10_000
/** Building goes on in the next frame once it has taken this long. */
const BUILD_MS = 8
const WHOLE = { step: 1 }
const OWN = { swatch: theme.good }
const BUILT = { swatch: theme.series[5] }

interface BvhSources {
  readonly draw: Pen
  mainView(): View | null
  /** Makes captures wait until three-mesh-bvh has loaded, and then repaints. */
  waitFor(loading: Promise<void>): void
  paintAgain(): void
}

const isStill = (mesh: Mesh): boolean => !('isSkinnedMesh' in mesh || 'isBatchedMesh' in mesh)

export function bvhPanel(sources: BvhSources): (ui: PanelUi) => void {
  const trees = new MeshTrees()
  const matrix = new Matrix4()
  const pen = sources.draw.pen({ width: 1, transform: matrix })
  let level = 4
  let asked = false
  return (ui): void => {
    if (!asked) sources.waitFor(trees.load())
    asked = true
    level = Math.round(ui.slider('level', level, 0, MAX_LEVEL, WHOLE))
    const view = sources.mainView()
    if (trees.problem) {
      ui.text(trees.problem, theme.error)
      return
    }
    if (!trees.loaded || !view) {
      ui.status(view ? 'loading' : 'no scene was rendered')
      return
    }

    const deadline = ui.golden ? Infinity : realNow() + BUILD_MS
    const count = { own: 0, built: 0, waiting: 0, skipped: 0, boxes: 0, dropped: 0 }
    view.scene.traverseVisible((object: Object3D) => {
      const mesh = object as Mesh
      if (!mesh.isMesh || !mesh.geometry.attributes.position?.count || !(mesh.layers.mask & view.layers)) return
      const { geometry } = mesh
      let tree = isStill(mesh) ? trees.find(geometry) : undefined
      if (!tree) {
        const triangles = (geometry.index ?? geometry.attributes.position).count / 3
        if (!isStill(mesh) || triangles > MAX_TREE_TRIANGLES) count.skipped++
        else if (realNow() > deadline) count.waiting++
        else tree = trees.build(geometry)
      }
      if (!tree) return
      const isOwn = tree === geometry.boundsTree
      const boxes = trees.boxesAt(tree, level, isOwn && ui.refresh)
      const instanced = 'isInstancedMesh' in mesh ? (mesh as InstancedMesh) : null
      count[isOwn ? 'own' : 'built']++
      for (let i = 0; i < (instanced?.count ?? 1); i++) {
        const fits = count.boxes + boxes.length <= MAX_BOXES
        count[fits ? 'boxes' : 'dropped'] += boxes.length
        if (!fits) continue
        if (instanced) instanced.getMatrixAt(i, matrix)
        else matrix.identity()
        matrix.premultiply(mesh.matrixWorld)
        for (const box of boxes) pen.bounds(box, (isOwn ? OWN : BUILT).swatch)
      }
    })
    if (count.waiting > 0) sources.paintAgain()
    ui.status(count.waiting > 0 ? `building ${count.waiting}` : '')
    ui.value("meshes with the game's tree", count.own, OWN)
    ui.value('with one built here', count.built, BUILT)
    ui.value('boxes', count.boxes)
    if (count.dropped > 0) ui.value(`not drawn: over ${countText(MAX_BOXES)}`, count.dropped)
    if (count.skipped > 0) ui.value('skinned, batched or too big', count.skipped)
  }
}
