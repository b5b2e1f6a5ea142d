import { complete } from '../../console/completion.ts'
import { Prompt } from '../../console/prompt.ts'
import { Storage } from '../../engine/base/storage.ts'
import { addHelpVerbs } from '../../console/verbs/help.ts'
import { PanelSwitches } from '../../console/panel-switches.ts'

/** A console with a few verbs that reply with the arguments they were given. */
export function testPrompt(busy = () => false, storage = new Storage(null, '', () => {})) {
  const prompt = new Prompt({ busy, ran() {} }, storage)
  prompt.complete = complete
  const add = (name, args) =>
    prompt.verbs.add({ name, args, help: `Help of ${name}`, run: (data) => ({ text: name, data }) })
  addHelpVerbs(prompt.verbs, new PanelSwitches(() => {}))
  add('give', { item: ['sword', 'shield', 'magic hat'], count: { type: 'integer', min: 1, max: 99, default: 1 } })
  add('teleport', { to: 'vector', tint: { type: 'color', optional: true } })
  add('gravity', { scale: 'number', on: { type: 'boolean', default: true } })
  add('say', { who: { type: 'string', complete: () => ['Ada', 'Alan'] }, text: 'rest' })
  add('replay save', { file: 'string' })
  add('replay stop', {})
  return prompt
}
