import type { Object3D } from 'three'
import type { Registry } from '../../../console/registry.ts'
import { addWhyVerb, type Explanation } from '../../../console/verbs/devtools/why.ts'
import { subject } from '../../../engine/devtools/current.ts'
import { type Miss, miss, MISS } from '../../../engine/devtools/misses.ts'
import { isSmall } from '../../../engine/devtools/on-screen.ts'
import type { Stage } from '../../../engine/devtools/stage.ts'
import { get } from '../../../engine/devtools/state.ts'
import type { TreeNode } from '../../../engine/devtools/subject.ts'
import type { FrameHistory } from '../../../engine/profiling/frame-history.ts'
import type { RendererBackend } from '../../backends/backend.ts'
import type { Visibility } from '../../backends/visibility.ts'
import type { FrameTracker } from '../../frame/frame-tracker.ts'
import type { Interaction } from '../../ui/interaction.ts'
import type { Panel } from '../../ui/panels/panel-registry.ts'
import type { Feature } from '../feature.ts'
import { lendReasonRow } from '../inspector/panels/reason-row.ts'
import { type DefectNeeds, defectsOf } from './defects.ts'
import { Explainer, type ExplainerNeeds } from './explainer.ts'
import { GpuJudge } from './gpu-judge.ts'
import { isLight, whyOff } from './lights.ts'
import { family, inParts, isCamera, isWithin, partsOf } from './parts.ts'
import { reasonText } from './reason-text.ts'
import { SelectionWatch } from './selection-watch.ts'
import { guess, hiddenMiss } from './unseen.ts'

/** The inspector asks the GPU by itself only in a scene that is smaller than each of these. */
const MAX_OBJECTS = 2000
const MAX_CALLS = 1000
const MAX_TRIANGLES = 1_000_000
/** Without the GPU, it looks into a selection of fewer objects than this, and places this many vertices. */
const QUICK_OBJECTS = 100
const QUICK_BUDGET = 1000

export interface WhyNeeds {
  readonly backend: RendererBackend
  readonly frames: FrameTracker
  readonly visibility: Visibility
  readonly verbs: Registry
  readonly history: FrameHistory
  readonly loads: DefectNeeds['loads']
  /** Holds back `hud.ready`. It is null except under `?golden`. */
  readonly waitFor: ((done: Promise<void>) => void) | null
  readonly inspector: Panel
  readonly interaction: Interaction
  readonly inspectorChanged: () => void
}

const hasFewerObjects = (root: Object3D, most: number): boolean => family(root, { hiddenToo: true, most }).length < most

/** Its camera is the game's own, also under the free camera. */
const gameStage = (): Stage | null => subject().stage()

/** The engine's camera and scene are rows with no object of their own. */
function objectOf(node: TreeNode): Object3D | undefined {
  const own = subject().objectOf(node.id)
  if (own) return own
  if (node.kind === 'camera') return gameStage()?.camera
  return node.kind === 'scene' ? gameStage()?.scene : undefined
}

/** What is sure without the GPU. Where the frame has other passes, that is only true of the main view. */
function quickReason(object: Object3D, shown: Stage | null, frames: FrameTracker, needs: DefectNeeds): Miss | null {
  if (!shown || isCamera(object) || !isWithin(object, shown.scene)) return null
  let found = hiddenMiss(object, shown.scene)
  if (isLight(object)) found ??= whyOff(object, shown.scene, shown.layers ?? shown.camera.layers.mask)
  else if (!found && hasFewerObjects(object, QUICK_OBJECTS)) {
    const parts = partsOf(family(object))
    const [defect] = inParts(object, parts, (part, material) => defectsOf(part, material, needs))
    if (defect || parts.length === 0) return defect ?? null
    const guessed = isSmall(object) ? guess(object, shown, QUICK_BUDGET) : null
    if (guessed && !guessed.inView && !guessed.estimated) found = guessed.misses[0] ?? null
  }
  return !found || frames.lastFrameWasPlain ? found : miss(found.code, `in the main view, ${found.text}`, found.fix)
}

/** The verb `why`, and the first reason for the inspector. */
export function addWhy({ backend, frames, visibility, verbs, history, loads, ...events }: WhyNeeds): Feature {
  const judge = new GpuJudge(backend, frames, visibility)
  const needs: ExplainerNeeds = {
    judge,
    loads,
    views: () => frames.views.all,
    isUploaded: (texture) => backend.resources.isUploaded(texture),
    shaderFault: (material) => visibility.shaderFault(material),
    shading: (material) => visibility.shading(material),
  }
  const explain = (object: Object3D | undefined): Explanation => {
    // On the engine, this call moves the objects to where they are drawn.
    subject().roots()
    const shown = gameStage()
    if (!shown) throw new Error('the game has not drawn yet, so there is no frame to explain')
    if (!object) return { verdict: 'is not seen', reasons: [MISS.noObject], notes: [] }
    return new Explainer(object, shown, needs).explain()
  }
  addWhyVerb(verbs, async (node) => {
    await judge.prepare()
    return explain(objectOf(node))
  })

  const watch = new SelectionWatch({
    quick: (object) => quickReason(object, gameStage(), frames, needs),
    affordable: () =>
      history.calls < MAX_CALLS &&
      history.triangles < MAX_TRIANGLES &&
      frames.views.all.every(({ scene }) => hasFewerObjects(scene, MAX_OBJECTS)),
    prepare: () => judge.prepare(),
    // An empty group is seldom meant to be seen, which the panel need not point out.
    full: (object) => explain(object).reasons.find(({ code }) => code !== 'empty') ?? null,
    waitFor: events.waitFor,
    answered: events.inspectorChanged,
  })
  const show = reasonText(events.inspector, events.interaction)
  const takeBack = lendReasonRow((ui, nodeId) => {
    const object = subject().objectOf(nodeId)
    show(ui, object ? watch.reasonFor(object, ui.refresh) : null)
  })
  let hovered = get().hoveredId
  return {
    panels: {},
    changed() {
      // A pointer that moves over the game changes nothing in it.
      if (hovered === get().hoveredId) watch.changed()
      hovered = get().hoveredId
    },
    frameEnded: () => watch.frameEnded(),
    dispose() {
      takeBack()
      watch.dispose()
    },
  }
}
