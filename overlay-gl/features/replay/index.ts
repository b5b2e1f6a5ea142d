import { type PlayOptions, TAKE_REPLAY } from '../../../console/replay/hand-over.ts'
import { readTape, writeTape } from '../../../console/replay/tape-file.ts'
import { addReplayVerbs, type PageReplays } from '../../../console/verbs/devtools/replay.ts'
import { countText, plural } from '../../../engine/base/text.ts'
import type { Rerun } from '../../../engine/devtools/rerun.ts'
import { saveFile } from '../../input/save-file.ts'
import type { Session } from '../../recording/session.ts'
import type { Feature } from '../feature.ts'
import { type CommandNeeds, editNoter, tapeCommands } from './commands.ts'
import { reloadToPlay } from './reload.ts'
import { type HostNeeds, SessionHost } from './session-host.ts'

/** After a run forward, these last frames are drawn, for effects that build on the frame before. */
const DRAWN_FRAMES = 2

/** Frames and events together. Busy play fills a file at about twice as many. */
const LONG_RECORDING = 200_000
const SAVE_SOON = 'the recording is long, and may soon be too large for a file. Type replay save'

interface ReplayNeeds extends HostNeeds, CommandNeeds {
  /** Null unless the page runs under `?record`. */
  readonly session: Session | null
  /** Whether the overlay may take the page's time. */
  readonly takesTime: () => boolean
  readonly painted: () => Promise<void>
}

interface Replay extends Feature {
  readonly rerun: Rerun | null
}

function pageReplays({ session, takesTime, painted }: ReplayNeeds): PageReplays {
  return {
    get tape() {
      return session?.tape ?? null
    },
    get outcome() {
      return session?.outcome ?? null
    },
    async play(file, options) {
      const tape = await readTape(file)
      if (!takesTime()) throw new Error("a replay needs the page's time: take out { pageTime: false }")
      reloadToPlay(session?.href ?? location.href, tape, file, options, painted)
      return tape
    },
  }
}

function rerunOf(session: Session, page: PageReplays): Rerun {
  return {
    get frame() {
      const { lockstep } = session
      return lockstep ? lockstep.frames.length + Number(lockstep.open) : 0
    },
    async backTo(frame) {
      const { tape } = session
      if (frame < 1 || frame > tape.frames.length)
        throw new Error(`the recording has frames 1 to ${countText(tape.frames.length)}`)
      const edit = tape.events.find((event) => event.kind === 'note' && event.source === 'edit' && event.frame < frame)
      if (edit?.kind === 'note')
        throw new Error(
          `a run forward cannot repeat the edit after frame ${countText(edit.frame)} (${edit.text}). Go back at least ${plural(tape.frames.length - edit.frame, 'frame')}, or look with seek`,
        )
      const options: PlayOptions = { upTo: frame, drawn: DRAWN_FRAMES }
      await page.play(await writeTape(tape), options)
    },
    disturbed: (text) => session.lockstep?.note({ kind: 'note', source: 'edit', text }),
  }
}

/** The verbs that save and play replays, and the overlay's part in a page's recording. */
export function addReplay(needs: ReplayNeeds): Replay {
  const { session, prompt, notices } = needs
  const page = pageReplays(needs)
  addReplayVerbs(prompt.verbs, saveFile, prompt.dropped, page)
  Reflect.set(window, Symbol.for(TAKE_REPLAY), (replay: string) => Object.assign(prompt.dropped, { replay }))
  const withdraw = (): void => void Reflect.deleteProperty(window, Symbol.for(TAKE_REPLAY))
  if (!session) return { panels: {}, rerun: null, dispose: withdraw }

  const report = (): void => {
    const { outcome } = session
    const { ok, text } = typeof outcome === 'string' ? { ok: false, text: outcome } : outcome!
    prompt.say({ ok, text, data: outcome })
    if (!ok) notices.set('wirehud.replay', text.replace('\n', ' '), 'error')
  }
  const host = new SessionHost(needs, report)
  const undos = tapeCommands(session, needs)
  session.host = host
  const { backend } = needs
  // What the GPU sends back then reaches the game before the same turn in every run.
  void backend.started?.then(() => {
    if (session.host === host && backend.computes) undos.push(backend.computes.onRead((read) => session.waitFor(read)))
  })
  return {
    panels: {},
    busy: true,
    rerun: rerunOf(session, page),
    changed: editNoter(session),
    frameEnded() {
      const { frames = [], events = [] } = session.lockstep ?? {}
      notices.keep('wirehud.recording', frames.length + events.length > LONG_RECORDING ? SAVE_SOON : '', 'warning')
    },
    interrupt() {
      session.playing?.abort()
      return session.playing !== null
    },
    dispose() {
      if (session.host === host) session.host = null
      withdraw()
      host.dispose()
      for (const undo of undos) undo()
    },
  }
}
