import { complete } from '../../console/completion.ts'
import { Prompt } from '../../console/prompt.ts'
import { Storage } from '../../engine/base/storage.ts'
import { Variables } from '../../console/variables.ts'
import { addOutputVerbs } from '../../console/verbs/output.ts'
import { addScriptVerbs, addWatchVerbs } from '../../console/verbs/scripting.ts'
import { addAliasVerbs, addBindVerbs, addForgetVerb } from '../../console/verbs/shortcuts.ts'
import { addVariableVerbs } from '../../console/verbs/variables.ts'

/** A console with the verbs of its language, over a Map of stored text. A second call with that Map is a reload. */
export function openDesk(items = new Map(), sets = []) {
  const notices = new Map()
  const notice = (id, text) => (text ? notices.set(id, text) : notices.delete(id))
  const store = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  }
  const storage = new Storage(
    () => store,
    'wirehud',
    (text) => notice('storage', text),
  )
  const prompt = new Prompt({ busy: () => false, ran() {} }, storage)
  prompt.complete = complete
  const variables = new Variables(prompt.verbs, storage, { changed() {}, notice })
  const desk = { prompt, variables, notices, items, frames: 0, run: (line) => prompt.run(line) }
  variables.link(sets)
  addOutputVerbs(prompt, async () => {})
  addScriptVerbs(prompt, async () => desk.frames++)
  addWatchVerbs(
    prompt,
    () => {},
    () => {},
  )
  addVariableVerbs(prompt.verbs, variables)
  addAliasVerbs(prompt)
  addBindVerbs(prompt, ['Backquote'])
  addForgetVerb(prompt)
  return desk
}
