import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import { subjectIfAny } from '../../../../engine/devtools/current.ts'
import { countText } from '../../../../engine/base/text.ts'
import { fileOf } from '../../../../engine/log/log-format.ts'
import type { Stop } from '../../../../engine/devtools/state.ts'
import { parseStack } from '../../../../engine/places/stack-frames.ts'
import { theme } from '../../../ui/theme.ts'
import { stopRows } from '../../source-links/entity-rows.ts'
import type { LinksIfAny } from '../../source-links/source-links.ts'
import { type Act, type Build, changeRows, lacking } from './shared.ts'

const STACK_ROWS = 4

/** `at patrol (http://host/src/ai.ts?t=1:12:5)` as `at patrol ai.ts:12`. */
function stackLines({ stack = '', text }: Stop): string[] {
  const frames = parseStack(stack, text).slice(0, STACK_ROWS)
  return frames.map(({ name, url, line }) => `at ${name} ${fileOf(url)}:${line}`)
}

export function breaksPanel(act: Act, linksIfAny: LinksIfAny): Build {
  return (ui) => {
    const control = subjectIfAny()?.breaks
    if (!control) return lacking(ui, 'breaks')
    const { breaks, breakOnErrors, breakOnNonFinite, stopped, selectedId } = devtools.getState()
    ui.status(stopped ? `stopped at tick ${countText(stopped.tick)}` : 'running free')
    const clicked = ui.buttons(control.stepSystem ? ['continue', 'step system'] : ['continue'])
    if (clicked) act((store) => (clicked === 'continue' ? store.resume() : store.stepSystem()))
    if (ui.toggle('break on errors', breakOnErrors) !== breakOnErrors)
      act((store) => store.setBreakOnErrors(!breakOnErrors))
    if (ui.toggle('break on NaN', breakOnNonFinite) !== breakOnNonFinite)
      act((store) => store.setBreakOnNonFinite(!breakOnNonFinite))
    for (const [i, expression] of breaks.entries()) {
      if (!ui.toggle(expression, true)) act((store) => store.clearBreaks(i))
    }
    const added = ui.textField('break when', '')
    if (added) act((store) => store.breakWhen(added))

    // These rows come and go with each stop, so they lie under the controls.
    if (stopped?.system) ui.value(stopped.kind === 'error' ? 'thrown by' : 'last system', stopped.system)
    if (stopped?.text) ui.text(stopped.text, stopped.kind === 'error' ? theme.error : theme.warning)
    const links = linksIfAny()
    if (stopped && links) stopRows(ui, links, stopped, STACK_ROWS)
    else if (stopped) {
      // Line numbers and the names of a bundle's files differ from build to build.
      for (const line of stackLines(stopped)) ui.text(ui.golden ? 'at ####' : line, theme.dim)
    }
    if (control.changes) changeRows(ui, control.changes, selectedId)
  }
}
