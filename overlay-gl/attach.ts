import type { WebGLRenderer } from 'three'
import { Kind } from '../engine/diagnostics/scope-ring.ts'
import { DrawStore } from '../engine/draw/draw-store.ts'
import { Pen } from '../engine/draw/pen.ts'
import { draw, sharedStore } from '../engine/draw/shared-draw.ts'
import { Stroke } from '../engine/draw/stroke.ts'
import { addBuiltIns } from './built-ins.ts'
import { watchComposer } from './host/composer-watcher.ts'
import type { AttachOptions, Hud } from './hud.ts'
import { checkSetUp, flagsFor, switchOverlays } from './options.ts'
import { Overlay } from './overlay.ts'

const attached = new Map<WebGLRenderer, { hud: Hud; overlay: Overlay }>()

/** @internal The overlay on a renderer, with its inner parts, for the React binding. */
export function attachedTo(renderer: WebGLRenderer): { hud: Hud; overlay: Overlay } | undefined {
  return attached.get(renderer)
}

/**
 * Puts the overlay on a renderer. It paints after each frame by itself. A renderer has one overlay, so a second call
 * returns the first.
 */
export function attach(renderer: WebGLRenderer, options: AttachOptions = {}): Hud {
  const known = attached.get(renderer)
  if (known) return known.hud
  checkSetUp(renderer, options)
  const flags = flagsFor(options)
  const store = sharedStore.active ? new DrawStore() : sharedStore
  const overlay = new Overlay(renderer, options, flags, store)
  const hud = createHud(renderer, overlay, options.manual ?? false)
  store.activate()
  attached.set(renderer, { hud, overlay })
  addBuiltIns(hud, overlay)
  switchOverlays(overlay.switches, options, flags)
  if (store === sharedStore) window.wirehud = hud
  return hud
}

function createHud(renderer: WebGLRenderer, overlay: Overlay, manual: boolean): Hud {
  const { store, host, painter, prompt, readiness, notices, profiler, instruments } = overlay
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
    physics: (world) => registered(overlay.worlds.add(world)),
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
    notice: (id, text, level) => notices.set(String(id), String(text), level),
    async run(line) {
      if (disposed) return { ok: false, text: 'this overlay was disposed', data: undefined }
      const reply = await prompt.run(line)
      await painter.painted()
      return reply
    },
    read: (name) => overlay.composition.read(name),
    capture: () => readiness.ready.then(() => painter.capture()),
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
      attached.delete(renderer)
      if (window.wirehud === hud) delete window.wirehud
    },
  }
  return hud
}
