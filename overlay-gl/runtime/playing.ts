import { type Abilities, ABILITIES } from '../../console/abilities.ts'
import { addInputVerbs } from '../../console/verbs/devtools/input.ts'
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { subjectIfAny } from '../../engine/devtools/current.ts'
import { lendToScene } from '../../engine/scene-subject/default-store.ts'
import type { Feature } from '../features/feature.ts'
import type { Controls } from '../input/controls.ts'
import { elementAt } from '../page-input/hover.ts'
import { disposePageInput } from '../page-input/page-input.ts'
import { holdGamepad, unplugGamepads } from '../page-input/scripted-gamepad.ts'
import { holdKeys } from '../page-input/scripted-keys.ts'
import { ScriptedMouse } from '../page-input/scripted-mouse.ts'
import type { Overlay } from './overlay.ts'

/** The element that a player would find at a point, with the console shut. */
function gameElementAt({ access, keyboard }: Controls, x: number, y: number): Element {
  // The console's field may be in a modal dialog of its own, which makes the rest of the page inert.
  const isModal = keyboard.field.element.matches(':modal *')
  if (isModal) keyboard.field.remove()
  const element = access.withHtmlInPlace(() => elementAt(x, y))
  if (isModal) keyboard.follow()
  return element
}

/** Adds the verbs that play the game, and lends the store a keyboard for a game that is not on the engine. */
export function addPlayingTo(overlay: Overlay): Feature {
  const mouse = new ScriptedMouse((x, y) => gameElementAt(overlay.screen.controls, x, y))
  addInputVerbs(overlay.commands.prompt.verbs, { mouse, holdGamepad, unplugGamepads })
  const abilities = (): Abilities => ({
    engine: subjectIfAny()?.player?.walkTo !== undefined,
    debugger: Boolean(pluginLink()?.debugger),
  })
  Object.assign(globalThis, { [ABILITIES]: abilities })
  const takeKeysBack = lendToScene('keys', { hold: holdKeys })
  return {
    panels: {},
    dispose() {
      takeKeysBack()
      disposePageInput()
      Reflect.deleteProperty(globalThis, ABILITIES)
    },
  }
}
