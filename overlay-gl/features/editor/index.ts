// The ways into the editor. Its own code and libraries load when one of them is first taken.
import { addSourceVerb } from '../../../console/verbs/source.ts'
import { errorText } from '../../../engine/base/text.ts'
import { projectSources } from '../../../engine/debugger/needs-plugin.ts'
import { pluginLink } from '../../../engine/debugger/plugin-link.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import type { Feature } from '../feature.ts'
import type { EditorWindow } from './editor-window.ts'
import type { EditorNeeds } from './needs.ts'
import type { SourceView } from './source-view.ts'

/** The panel `editor` and the verb `source`. The panel also opens by itself at a stop. */
export function addEditor(needs: EditorNeeds): Feature & SourceView {
  const session = pluginLink()?.debugger
  const disposal = new AbortController()
  let loading: Promise<EditorWindow> | null = null
  let loaded: EditorWindow | null = null
  let problem = ''

  async function load(): Promise<EditorWindow> {
    try {
      projectSources()
      const { openEditor } = await import('./editor-window.ts')
      loaded = await openEditor(needs, pluginLink()!, disposal.signal)
      return loaded
    } catch (error) {
      problem = errorText(error)
      throw error
    } finally {
      needs.repaint()
    }
  }

  /** `hud.ready` waits for it. */
  function withEditor<T>(work: (editor: EditorWindow) => T | Promise<T>): Promise<T> {
    loading ??= load()
    const done = loading.then(work)
    needs.waitFor(done.catch(() => {}))
    return done
  }

  function build(ui: PanelUi): void {
    if (loaded) return loaded.describe(ui)
    if (!loading) void withEditor(() => {})
    if (problem) ui.status('off')
    ui.text(problem || 'Loading. It is there once hud.ready has resolved again.', theme.dim)
  }

  let shownStop = ''
  function followStop(): void {
    const stop = session?.stop ? `${session.sequence} ${session.frame}` : ''
    if (stop && stop !== shownStop) void withEditor((editor) => editor.showStop())
    shownStop = stop
    if (needs.switches.shows('editor')) needs.repaint()
  }

  addSourceVerb(needs.verbs, (file, line) => withEditor((editor) => editor.showSaved({ file, line })))
  const stopFollowing = session?.changed.listen(followStop)
  followStop()
  const followSwitch = (): void => loaded?.followSwitch()

  return {
    panels: { editor: build },
    show: (place) => withEditor((editor) => editor.showRunning(place)),
    showSaved: (place) => withEditor((editor) => editor.showSaved(place)),
    changed: followSwitch,
    frameEnded: followSwitch,
    dispose() {
      stopFollowing?.()
      disposal.abort()
    },
  }
}
