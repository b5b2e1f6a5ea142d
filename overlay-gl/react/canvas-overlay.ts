import type { RootState } from '@react-three/fiber'
import type { WebGLRenderer } from 'three'
import { Lifetime } from '../../engine/draw/channel.ts'
import { attach, type Attached, attachedTo } from '../attach.ts'
import type { AttachOptions, Hud } from '../hud.ts'
import { PageTime } from '../page-time/page-time.ts'
import { currentSession } from '../recording/start.ts'
import { Discovery } from './discovery.ts'
import { componentNames, shareRoot } from './fiber-tree.ts'
import { FrameBinding, type FrameHooks } from './frame-binding.ts'
import { hasFrameLoop } from './frame-callbacks.ts'

const mounts = new WeakMap<WebGLRenderer, { hud: Hud; users: number; dispose(): void }>()

/** Puts the overlay on an R3F canvas, or joins the one it has. The last to let go disposes of it. */
export function mountOverlay(get: () => RootState, options: AttachOptions): { hud: Hud; unmount(): void } {
  const { gl } = get()
  const mount = mounts.get(gl) ?? { ...connect(get, options), users: 0 }
  mounts.set(gl, mount)
  mount.users++
  return {
    hud: mount.hud,
    unmount() {
      // Later, since StrictMode mounts again at once, and a held page must not be let go in between.
      queueMicrotask(() => {
        mount.users--
        if (mount.users > 0) return
        mounts.delete(gl)
        mount.dispose()
      })
    },
  }
}

function frameHooks({ overlay, time }: Attached, discovery: Discovery): FrameHooks {
  const { frames, screen } = overlay
  const { shapes } = overlay.watched
  return {
    pageDrives: () => time.page.drives,
    awaitsRecording: () => (PageTime.current?.runner ? PageTime.current.timers.loading : null),
    poll: () => discovery.poll(),
    callbacksStarting: () => shapes.open(Lifetime.callbacks),
    callbacksEnded: () => shapes.close(),
    hasPicture: () => frames.held.available,
    recordFrame: () => frames.held.recordNextFrame(),
    endFrame: () => frames.endFrame(),
    controlsMoved: () => time.pauseWatch.excuse(),
    redraw: () => screen.redraw(),
  }
}

function connect(get: () => RootState, options: AttachOptions): { hud: Hud; dispose(): void } {
  const { gl } = get()
  const gamesOwn = attachedTo(gl) !== undefined
  const hud = attach(gl, options)
  const attached = attachedTo(gl)!
  const { overlay, time } = attached
  const { notices } = overlay
  const { shapes, worlds, history } = overlay.watched
  const pageDrives = (): boolean => time.page.drives
  if (gamesOwn && options.pageTime !== undefined) time.page.setOption(options.pageTime)

  shareRoot(gl.domElement)
  const discovery = new Discovery(gl.domElement, hud, {
    notices,
    shapes,
    worlds,
    pageDrives,
    profiler: history.profiler,
  })
  // Without a frame loop that we know, nothing is on the clock, and the page's time holds the game.
  const binding = hasFrameLoop(get()) ? new FrameBinding(get, hud.clock, frameHooks(attached, discovery)) : null
  const undos = [
    time.page.followed.listen(() => binding?.follow()),
    overlay.useFramework({
      invalidate() {
        if (get().frameloop === 'never' || binding?.holdsRendering) return false
        get().invalidate()
        return true
      },
      componentNames: () => componentNames(gl.domElement),
    }),
  ]
  const loaded = discovery.loaded()
  overlay.readiness.waitFor(loaded)
  void currentSession()?.then((session) => session.loadsWith(loaded))
  get().invalidate()
  return {
    hud,
    dispose() {
      for (const undo of undos) undo()
      // First, or a paused overlay would find nothing on its clock and take the page's time.
      if (!gamesOwn) hud.dispose()
      binding?.dispose()
      discovery.dispose()
      shapes.open(Lifetime.callbacks)
      shapes.close()
      // A demand loop would otherwise go on showing the last paint.
      get().invalidate()
    },
  }
}
