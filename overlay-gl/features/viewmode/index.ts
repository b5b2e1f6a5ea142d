import type { Flags } from '../../../console/flags.ts'
import type { PanelSwitches } from '../../../console/panel-switches.ts'
import type { Registry } from '../../../console/registry.ts'
import { addSoloVerbs, addViewModeVerb } from '../../../console/verbs/devtools/viewmode.ts'
import type { ViewMode } from '../../../console/view-modes.ts'
import { errorText } from '../../../engine/base/text.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import type { FrameViews, ViewModes } from '../../backends/view-modes.ts'
import type { ViewPicker } from '../../frame/view-picker.ts'
import { hasPixels } from '../../paint/has-pixels.ts'
import type { Feature } from '../feature.ts'
import { frameViews } from './frame-views.ts'
import type { LensNeeds } from './lens-switch.ts'
import { ModeChoice } from './mode-choice.ts'
import { viewModePanel } from './panel.ts'
import { Solo } from './solo.ts'

export interface ViewModeNeeds extends Omit<LensNeeds, 'frame'> {
  readonly canvas: HTMLCanvasElement
  readonly views: ViewPicker
  readonly verbs: Registry
  readonly switches: PanelSwitches
  readonly notices: Notices
}

/** Opens the panel for the overdraw legend, and closes it again afterwards unless it was open before. */
function legendOpener(switches: PanelSwitches): (mode: ViewMode) => void {
  let opened = false
  return (mode) => {
    const opens = mode === 'overdraw' && !switches.get('viewmode')?.on
    if (opens || (opened && mode !== 'overdraw')) {
      opened = opens
      switches.set('viewmode', opens)
    }
  }
}

/** The view modes and solo: two lenses, their verbs and their panel. */
export function addViewModes(needs: ViewModeNeeds, modes: ViewModes, flags: Flags): Feature {
  const { canvas, views, verbs, switches, notices } = needs
  const busy = (): boolean => choice.mode !== 'lit' || solo.row !== null
  /** Kept from when the last frame was drawn, since a held frame may be drawn again at another size. */
  let frame: FrameViews | null = null
  const noteViews = (): void => {
    frame = busy() ? frameViews(views, canvas) : null
  }
  const lens: LensNeeds = {
    ...needs,
    frame: () => (views.main && hasPixels(canvas) ? (frame ?? frameViews(views, canvas)) : null),
  }
  const choice = new ModeChoice(lens, modes, notices)
  const solo = new Solo(lens, modes, notices)
  const selected = (): string | null => devtools.getState().selectedId
  const followLegend = legendOpener(switches)

  addSoloVerbs(verbs, solo, selected)
  addViewModeVerb(verbs, choice, followLegend)
  choice.set(flags.viewMode)
  if (!flags.overlays.some(({ name }) => name === 'none' || name === 'viewmode')) followLegend(flags.viewMode)

  const act = (work: () => unknown): void =>
    queueMicrotask(async () => {
      try {
        notices.keep('wirehud.viewmode.error', '', 'error')
        await work()
      } catch (error) {
        notices.keep('wirehud.viewmode.error', errorText(error), 'error')
      }
    })

  return {
    panels: { viewmode: viewModePanel({ choice, solo, selected, act }) },
    get busy() {
      return busy()
    },
    frameEnded() {
      solo.endIfGone()
      noteViews()
    },
    redrawn: noteViews,
    changed: () => solo.endIfGone(),
    contextLost: () => modes.release(),
    dispose() {
      choice.dispose()
      solo.dispose()
    },
  }
}
