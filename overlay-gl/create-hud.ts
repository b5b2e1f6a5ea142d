import { quoteWord } from '../console/parser.ts'
import type { VariableDefinition } from '../console/variable.ts'
import { quote } from '../engine/base/text.ts'
import { Kind } from '../engine/profiling/scope-ring.ts'
import { Pen } from '../engine/draw/pen.ts'
import { draw, sharedStore } from '../engine/draw/shared-draw.ts'
import { Stroke } from '../engine/draw/stroke.ts'
import { checkCapture } from './paint/captures.ts'
import { watchComposer } from './frame/composer-watcher.ts'
import type { Hud } from './hud.ts'
import type { Overlay } from './runtime/overlay.ts'

const FRAME_PANELS = ['stats', 'gpu', 'split', 'flame', 'graph']
const ASLEEP = 'Frames are not measured while everything is hidden, so their figures are old. Read again after a frame.'

/** The public face of an overlay. */
export function createHud(overlay: Overlay, manual: boolean, onDispose: () => void): Hud {
  const { store, host, painter, prompt, readiness, notices, profiler, instruments, composition, parts } = overlay
  const undos = new Set<() => void>()
  let disposed = false

  /** Makes an undo that works once, runs at the latest on dispose, and has its effect painted. */
  const registered = (undo: () => void): (() => void) => {
    const once = (): void => {
      if (!undos.delete(once)) return
      undo()
      painter.request()
    }
    undos.add(once)
    if (disposed) once()
    painter.request()
    return once
  }

  const hud: Hud = {
    draw: store === sharedStore ? draw : new Pen(new Stroke(store, {})),
    clock: overlay.clock,
    get ready() {
      return readiness.ready
    },
    get wantsPointer() {
      return !disposed && composition.interaction.wantsPointer
    },
    get wantsKeyboard() {
      return !disposed && overlay.controls.keyboard.typing
    },
    get notices() {
      return notices.list
    },
    physics(world) {
      const undo = registered(overlay.worlds.add(world))
      void parts.load('tools')
      return undo
    },
    world(world, traits = {}) {
      if (typeof world?.spawn !== 'function' || !(world.traits instanceof Set))
        throw new TypeError(
          `hud.world takes a koota world, and its traits by name: hud.world(world, { Position }). Got ${quote(world)}`,
        )
      if (store !== sharedStore)
        throw new Error("only the page's first overlay has an inspector: call world on window.wirehud")
      let undo: (() => void) | null | undefined
      void parts.load('inspector').then(() => undo === null || (undo = overlay.inspector?.addWorld(world, traits)))
      return registered(() => (undo?.(), (undo = null)))
    },
    composer: (composer) => registered(watchComposer(composer, host)),
    loading: (manager) => registered(instruments.streaming.addManager(manager)),
    streamer: (source) => registered(instruments.streaming.addStreamer(source)),
    audio: (source, output) => registered(instruments.addAudio(source, output)),
    begin: (name) => profiler.begin(String(name)),
    end: () => profiler.end(),
    scope(name, work) {
      const token = profiler.open(String(name), Kind.game)
      try {
        return work()
      } finally {
        profiler.close(token)
      }
    },
    pass(name, work) {
      host.openSpan(String(name), false)
      try {
        return work()
      } finally {
        host.closeSpan()
      }
    },
    panel: (name, build, options) => registered(overlay.panels.add(name, build, options)),
    verb: (definition) => registered(prompt.verbs.add(definition)),
    variable(definition) {
      const { variable, undo } = overlay.variables.add(definition as VariableDefinition)
      return {
        get value() {
          return variable.value as never
        },
        set value(value) {
          variable.set(value)
        },
        reset: () => variable.reset(),
        dispose: registered(undo),
      }
    },
    script: (name, text) => registered(prompt.scripts.add(name, text)),
    font(url, characters) {
      const added = import('./paint/font/load-font.ts')
        .then(({ loadFont }) => loadFont(url, characters))
        .then((outlines) => registered(composition.sheet.addFont(outlines)))
      readiness.waitFor(added)
      return added
    },
    notice: (id, text, level) => notices.set(String(id), String(text), level),
    async run(line) {
      if (disposed) return { ok: false, text: 'this overlay was disposed', data: undefined }
      const reply = await prompt.run(line)
      await painter.painted()
      return reply
    },
    async click(widget, value) {
      const { ok, text } = await hud.run(
        `click ${quoteWord(String(widget))}${value === undefined ? '' : ` ${quoteWord(String(value))}`}`,
      )
      if (!ok) throw new Error(text)
    },
    read(name) {
      const rows = composition.runner.read(overlay.panels.get(name))
      const old = overlay.history.asleep && FRAME_PANELS.includes(name.toLowerCase())
      overlay.stayAwake()
      return old ? [...rows, ASLEEP] : rows
    },
    async capture(options = {}) {
      checkCapture(options)
      await readiness.ready
      return painter.capture(options.only, options.panel === undefined ? undefined : overlay.panels.get(options.panel))
    },
    waitFor: (promise) => readiness.waitFor(promise),
    render() {
      if (manual) host.endFrame()
      else
        notices.set('wirehud.manual', 'hud.render() does nothing without attach(renderer, { manual: true })', 'error')
    },
    dispose() {
      if (disposed) return
      disposed = true
      for (const undo of undos) undo()
      overlay.dispose()
      onDispose()
    },
  }
  return hud
}
