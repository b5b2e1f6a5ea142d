import { useThree } from '@react-three/fiber'
import { forwardRef, useEffect, useImperativeHandle, useLayoutEffect, useRef } from 'react'
import type { AttachOptions, Hud } from '../hud.ts'
import { mountOverlay } from './canvas-overlay.ts'
import { checkPeers } from './peers.ts'

/** Read once, at mount. */
export type OverlayProps = Omit<AttachOptions, 'manual' | 'invalidate'>

/**
 * The overlay for an R3F game. Put it anywhere inside the `<Canvas>`. Its ref is the `Hud`.
 * @example <Canvas><Game /><Overlay /></Canvas>
 */
export const Overlay = forwardRef<Hud, OverlayProps>(function Overlay(props, ref) {
  const get = useThree((state) => state.get)
  checkPeers(get())
  const mount = useRef<ReturnType<typeof mountOverlay> | null>(null)
  const options = useRef(props)

  // It mounts in a layout effect, so that ?hold comes before the first frame. It unmounts in a passive one, because
  // Suspense also runs layout clean-ups when it hides the tree for a while.
  useLayoutEffect(() => {
    mount.current ??= mountOverlay(get, options.current)
  }, [get])
  useEffect(
    () => () => {
      mount.current?.unmount()
      mount.current = null
    },
    [],
  )
  useImperativeHandle(ref, () => mount.current!.hud, [])
  return null
})
