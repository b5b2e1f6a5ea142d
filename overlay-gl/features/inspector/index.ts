import { addAgentVerbs } from '../../../console/verbs/devtools/agent.ts'
import { addBreakVerbs } from '../../../console/verbs/devtools/breaks.ts'
import { addPlayVerbs } from '../../../console/verbs/devtools/play.ts'
import { addPropVerbs } from '../../../console/verbs/devtools/props.ts'
import { addRowVerbs } from '../../../console/verbs/devtools/rows.ts'
import { addTimelineVerbs } from '../../../console/verbs/devtools/timeline.ts'
import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Prompt } from '../../../console/prompt.ts'
import { pluginLink } from '../../../engine/debugger/plugin-link.ts'
import type { DevtoolsState } from '../../../engine/devtools/devtools.ts'
import { addSceneWorld, devtools } from '../../../engine/scene-subject/default-store.ts'
import { frameDrawn } from '../../../engine/devtools/frame.ts'
import { lendPicker, type PixelPicker } from '../../../engine/devtools/pixel-picker.ts'
import { publish } from '../../../engine/devtools/publish.ts'
import { hasAttachedSubject, subjectIfAny } from '../../../engine/devtools/current.ts'
import { errorText } from '../../../engine/base/text.ts'
import type { TickShapes } from '../../../engine/devtools/overlay-link.ts'
import type { Pen } from '../../../engine/draw/pen.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { KootaWorld } from '../../../engine/scene-subject/koota-world.ts'
import type { GameClock } from '../../../engine/time/game-clock.ts'
import type { CanvasAccess } from '../../input/canvas-access.ts'
import { copyText } from '../../input/clipboard.ts'
import type { Interaction } from '../../ui/interaction.ts'
import type { PanelRegistry } from '../../ui/panels/panel-registry.ts'
import { agentPanel } from './panels/agent.ts'
import { breaksPanel } from './panels/breaks.ts'
import { inspectorPanel } from './panels/inspector.ts'
import { menuPanel } from './panels/menu.ts'
import { navPanel } from './panels/nav.ts'
import type { Act } from './panels/shared.ts'
import { timePanel } from './panels/time.ts'
import { timelinePanel } from './panels/timeline.ts'
import { treePanel } from './panels/tree.ts'
import type { Feature } from '../feature.ts'
import type { LinksIfAny } from '../source-links/source-links.ts'
import { saveFile } from '../../input/save-file.ts'
import { listenInEditMode } from './edit-input.ts'
import { drawOutlines } from './outlines.ts'

/** On a lower canvas a scene's timeline would leave little of the game and of the inspector, so it waits to be asked for. */
const TIMELINE_FROM_HEIGHT_PX = 500

export interface InspectorNeeds {
  readonly access: CanvasAccess
  readonly picker: PixelPicker
  readonly pixelRatio: () => number
  readonly draw: Pen
  readonly clock: GameClock
  readonly prompt: Prompt
  readonly panels: PanelRegistry
  readonly switches: PanelSwitches
  readonly notices: Notices
  readonly links: LinksIfAny
  /** The value of `?map`, or ''. */
  readonly map: string
  readonly mapPrefixed: boolean
  /** What the pointer is doing to the panels and the console. */
  readonly interaction: Pick<Interaction, 'wantsPointer' | 'dragging'>
  /** Shows a recorded tick's shapes in place of the last tick's. Null goes back to the present. */
  readonly showScrubbedShapes: (shapes: TickShapes | null) => void
}

export interface Inspector extends Feature {
  addWorld(world: KootaWorld, traits: Readonly<Record<string, unknown>>): () => void
}

/** A panel runs inside a paint, where no tick, render or React commit may happen. */
function actLater(notices: Notices): Act {
  return (work) =>
    queueMicrotask(async () => {
      try {
        await work(devtools.getState())
        notices.keep('wirehud.inspector', '', 'error')
      } catch (error) {
        notices.keep('wirehud.inspector', errorText(error), 'error')
      }
    })
}

/** Opens and closes the panels that belong to a state of the store. */
function followStore(
  { access, switches, notices, clock }: InspectorNeeds,
  state: DevtoolsState,
  last: Partial<DevtoolsState>,
): void {
  const follow = (name: string, now: unknown, before: unknown): void => {
    if (Boolean(now) === Boolean(before)) return
    if (now) switches.enabled = true
    switches.set(name, Boolean(now))
  }
  for (const name of ['time', 'tree', 'inspector']) follow(name, state.editing, last.editing)
  const hasRoom = hasAttachedSubject() || access.canvas.clientHeight >= TIMELINE_FROM_HEIGHT_PX
  if ((subjectIfAny()?.timeline && hasRoom) || !state.editing) follow('timeline', state.editing, last.editing)
  if (state.editing !== Boolean(last.editing)) access.setEditing(state.editing)
  if (state.editing && !last.editing && document.pointerLockElement) document.exitPointerLock()
  follow('menu', state.menu, last.menu)
  if (state.draft && state.draft.id !== last.draft?.id) switches.set('agent', true)
  // The debugger's panel shows an error that has stopped at a line.
  if (state.stopped && !last.stopped && !pluginLink()?.debugger?.holding) switches.set('breaks', true)
  const held = state.editing && state.modal !== null
  notices.keep('wirehud.modal', held ? `the modal "${state.modal}" holds the game` : '', 'warning')
  notices.keep('wirehud.stopped', state.stopped && clock.source?.stop ? clock.source.stop : '', 'error')
}

/** The verbs, panels and input that work the devtools store, for the page's first overlay. */
export function addInspector(needs: InspectorNeeds): Inspector {
  const { access, draw, clock, prompt, panels, switches, notices, map } = needs
  const { verbs } = prompt
  addRowVerbs(verbs)
  addPropVerbs(verbs, copyText)
  addPlayVerbs(verbs, saveFile)
  addAgentVerbs(verbs, copyText)
  addTimelineVerbs(verbs)
  addBreakVerbs(verbs)
  const act = actLater(notices)
  panels.get('menu').place = () => devtools.getState().menu
  const unsubscribe = devtools.subscribe((state, last) => followStore(needs, state, last))
  followStore(needs, devtools.getState(), {})
  const stopListening = listenInEditMode(needs, act)
  const takePickerBack = lendPicker(needs.picker)

  return {
    get busy() {
      const { editing, hiddenIds, frameTiming } = devtools.getState()
      return hasAttachedSubject() || editing || frameTiming || hiddenIds.length > 0
    },
    frameEnded() {
      const { editing, menu } = devtools.getState()
      if (editing) subjectIfAny()?.willPaint?.()
      if (menu && !switches.shows('menu')) devtools.getState().closeMenu()
      if (this.busy) frameDrawn()
      const timeline = subjectIfAny()?.timeline
      needs.showScrubbedShapes(timeline?.scrubbing ? (timeline.shownOutput.shapes ?? { layers: [], dropped: 0 }) : null)
    },
    redrawn() {
      this.frameEnded?.()
    },
    addWorld: addSceneWorld,
    changed() {
      subjectIfAny()?.refresh?.()
      publish(true)
      // The row that says why the selection is not seen comes with the frame debugger.
      if (devtools.getState().selectedId !== null && switches.shows('inspector')) void prompt.loadVerbs()
    },
    gameLoaded() {
      // In a game that has no maps, a bare ?map is the game's own parameter.
      if (!needs.mapPrefixed && !subjectIfAny()?.maps?.names.length) return false
      try {
        if (map) devtools.getState().previewMap(map)
      } catch (error) {
        notices.set('wirehud.map', `?map: ${errorText(error)}`, 'error')
      }
      return map !== ''
    },
    drawShapes: () => drawOutlines(draw, access.canvas, needs.pixelRatio()),
    panels: {
      time: timePanel(act, clock),
      tree: treePanel(act),
      timeline: timelinePanel(act),
      breaks: breaksPanel(act, needs.links),
      agent: agentPanel(act),
      inspector: inspectorPanel(act, needs.interaction, needs.links),
      nav: navPanel(draw),
      menu: menuPanel(
        act,
        () => switches.set('inspector', true),
        (line) => prompt.run(line),
      ),
    },
    dispose() {
      takePickerBack()
      stopListening()
      unsubscribe()
    },
  }
}
