import type { RootState } from '@react-three/fiber'
import type { WebGLRenderer } from 'three'
import { attach, attachedTo } from '../attach.ts'
import type { AttachOptions, Hud } from '../hud.ts'
import { bindClock } from './clock-binding.ts'
import { Discovery } from './discovery.ts'
import { componentNames } from './fiber-tree.ts'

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
      if (--mount.users > 0) return
      mounts.delete(gl)
      mount.dispose()
    },
  }
}

function connect(get: () => RootState, options: AttachOptions): { hud: Hud; dispose(): void } {
  const { gl } = get()
  const gamesOwn = attachedTo(gl) !== undefined
  const hud = attach(gl, options)
  const overlay = attachedTo(gl)?.overlay
  if (!overlay) return { hud, dispose() {} }
  const { notices } = overlay
  const { shapes, worlds, history } = overlay.watched
  const leaveFramework = overlay.useFramework({
    invalidate() {
      if (get().frameloop === 'never') return false
      get().invalidate()
      return true
    },
    componentNames: () => componentNames(gl.domElement),
  })
  const discovery = new Discovery(gl.domElement, hud, { notices, shapes, worlds, profiler: history.profiler })
  const unbindClock = bindClock(get, { clock: hud.clock, shapes, notices }, discovery)
  hud.waitFor(discovery.loaded())
  get().invalidate()
  return {
    hud,
    dispose() {
      unbindClock()
      discovery.dispose()
      leaveFramework()
      if (!gamesOwn) hud.dispose()
      // A demand loop would otherwise go on showing the last paint.
      get().invalidate()
    },
  }
}
