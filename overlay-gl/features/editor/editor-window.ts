import { pickFile } from '../../../console/editor/commands.ts'
import { stopLineIn } from '../../../console/editor/debug-lines.ts'
import { Editor, type Place } from '../../../console/editor/editor.ts'
import type { PluginLink } from '../../../engine/debugger/plugin-link.ts'
import { realPointerLock } from '../../input/event-origin.ts'
import type { Panel } from '../../ui/panels/panel-registry.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import type { EditorNeeds } from './needs.ts'
import { TabKeeper } from './tab-keeper.ts'
import { Typing } from './typing.ts'
import { WindowView } from './view/window-view.ts'

/** Joins the editor to the overlay: its panel, its keys, its storage, and the stops that it shows. */
export class EditorWindow {
  readonly #needs: EditorNeeds
  readonly #editor: Editor
  readonly #typing: Typing
  readonly #view: WindowView
  readonly #keeper: TabKeeper
  readonly #panel: Panel

  constructor(needs: EditorNeeds, link: PluginLink, signal: AbortSignal) {
    const { surface, interaction, panels, switches } = needs
    const editor = new Editor(link, () => this.#changed())
    const panel = panels.get('editor')
    const typing = new Typing(editor, needs, () => switches.shows('editor') && !panel.folded, signal)
    this.#needs = needs
    this.#editor = editor
    this.#panel = panel
    this.#typing = typing
    this.#view = new WindowView({
      editor,
      surface,
      interaction,
      panel,
      golden: needs.golden,
      hasKeys: () => typing.hasKeys,
      composing: () => typing.composing,
      takeKeys: () => typing.take(),
      // A request during a paint would be dropped.
      paintAgain: () => queueMicrotask(needs.repaint),
      fold: () => panels.arrange('editor', { folded: !panel.folded }),
      close: () => switches.show('editor', false),
    })
    typing.caretPoint = () => this.#view.caretPoint
    const state = () => ({ typing: typing.hasKeys, size: this.#view.size })
    this.#keeper = new TabKeeper(needs.storage, editor.workspace, state, signal)
    signal.addEventListener('abort', editor.workspace.dispose)
  }

  /** Brings back the tabs of the last page, and takes the panel's place. */
  async start(): Promise<void> {
    const { panels } = this.#needs
    const { typing, size } = await this.#keeper.restore()
    this.#view.size = size
    this.#panel.paint = (space, box) => this.#view.paint(space, box)
    // It goes first, so that the other panels stack around it.
    panels.list = [this.#panel, ...panels.list.filter((panel) => panel !== this.#panel)]
    if (!this.#editor.tab) pickFile(this.#editor)
    if (typing && wasReloaded() && !this.#needs.keyboard.typing) this.#typing.take()
    this.followSwitch()
  }

  describe(ui: PanelUi): void {
    const { status, rows } = this.#view.describe()
    ui.status(status)
    for (const row of rows) ui.text(row)
  }

  /** For a line of the text on disk. Returns whether the tab has unsaved edits. */
  async showSaved(place: Place): Promise<boolean> {
    await this.#show(place, false)
    return this.#editor.workspace.find(place.file)?.dirty ?? false
  }

  /** For a line of the text that runs, as the debugger's stack has it. */
  showRunning(place: Place): Promise<void> {
    return this.#show(place, true)
  }

  /** While the user types, a breakpoint moves neither the caret nor the keys into another file. */
  showStop(): Promise<void> {
    const editor = this.#editor
    const { session, tab: before } = editor
    return editor.attempt(async () => {
      const stop = session?.stop
      if (!stop) return
      const { file } = stop.frames[session.frame]
      this.#open()
      await editor.show({ file })
      const tab = editor.workspace.find(file)
      const found = tab && stopLineIn(tab, session)
      const interrupts = this.#typing.hasKeys && stop.reason !== 'step'
      if (interrupts && tab !== before) this.#typing.release()
      if (!found) return
      if (!interrupts) await editor.show({ file, line: found.line })
      tab.viewport.revealLine(found.line)
    })
  }

  /** Call when the panel may have been switched or folded. */
  followSwitch(): void {
    const { access, switches } = this.#needs
    const open = switches.shows('editor')
    if (!open || this.#panel.folded) this.#typing.release()
    if (open === access.editorOpen) return
    access.editorOpen = open
    access.update()
    if (open) freePointer()
  }

  async #show(place: Place, running: boolean): Promise<void> {
    const editor = this.#editor
    const { tab: before } = editor
    await editor.show(place, (tab) => (running && editor.session?.textOf(tab.path)) || tab.disk.text)
    if (editor.tab !== before) this.#typing.release()
    editor.message = null
    this.#needs.switches.show('editor', true)
    this.#open()
  }

  #open(): void {
    const { switches, panels } = this.#needs
    switches.set('editor', true)
    if (this.#panel.folded) panels.arrange('editor', { folded: false })
    freePointer()
    this.#changed()
  }

  #changed(): void {
    this.followSwitch()
    this.#typing.follow()
    this.#keeper.changed()
    this.#needs.repaint()
  }
}

/** On a new visit the user expects the keys to play the game. */
const wasReloaded = (): boolean =>
  performance.getEntriesByType('navigation').some((entry) => (entry as PerformanceNavigationTiming).type === 'reload')

/** The game's next click can lock the pointer again. */
function freePointer(): void {
  if (realPointerLock()) document.exitPointerLock()
}

export async function openEditor(needs: EditorNeeds, link: PluginLink, signal: AbortSignal): Promise<EditorWindow> {
  signal.throwIfAborted()
  const editor = new EditorWindow(needs, link, signal)
  await editor.start()
  return editor
}
