import { useThree } from '@react-three/fiber'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { Box3, Euler, MathUtils, type PerspectiveCamera, Spherical, Vector3 } from 'three'
import { fit } from '../devtools/shots.ts'
import { overlayFlies, overlayLink } from '../devtools/current.ts'
import { treeBounds } from '../bounds/object-bounds.ts'
import type { Point } from '../simulation/maps.ts'
import { Hero } from '../simulation/traits.ts'
import { realNow } from '../time/real-time.ts'
import { heroOf, useDevtools, useGame, useHeadless } from './context.ts'
import { nameless } from './fiber-place.ts'
import { useLiveFrame } from './live-frame.ts'
import { Slot } from './slot.tsx'

/** After the objects are placed, and before the game's own callbacks. */
const CAMERA_PRIORITY = -1
const FLIGHT_MS = 400
const LOOK_RADIANS_PER_PX = 0.004

/** Cameras move in real time, since they must also work in a pause. */
function Follow({ offset }: { offset: Point }): null {
  const game = useGame()
  const focusedId = useDevtools((state) => state.focusedId)
  const [kept] = useState(() => ({
    eye: new Vector3(),
    target: new Vector3(),
    from: new Vector3(),
    fromTarget: new Vector3(),
    aim: new Vector3(),
  }))
  const flight = useRef({ focusedId, startMs: -Infinity })
  useLiveFrame(({ camera, invalidate }) => {
    const { eye, target, from, fromTarget, aim } = kept
    if (flight.current.focusedId !== focusedId) {
      flight.current = { focusedId, startMs: overlayLink()?.golden ? -Infinity : realNow() }
      from.copy(camera.position)
      fromTarget.copy(aim)
    }
    const hero = game.disposed ? undefined : (heroOf(game) ?? game.world.queryFirst(Hero))
    const object = game.views.objects.get(
      focusedId ? Number(focusedId) : hero === undefined ? NaN : game.ids.idOf(hero)!,
    )?.object
    const box = object && focusedId ? treeBounds(object, new Box3()) : null
    if (box && !box.isEmpty()) {
      const { theta, phi } = new Spherical().setFromCartesianCoords(...offset)
      const { aspect = 1, fov } = camera as Partial<PerspectiveCamera>
      const pose = fit(box, [MathUtils.radToDeg(theta), 90 - MathUtils.radToDeg(phi)], 0.4, aspect, fov)
      eye.set(...pose.eye)
      target.set(...pose.target)
    } else {
      object?.getWorldPosition(target)
      eye.set(...offset).add(target)
    }
    const share = MathUtils.smoothstep(realNow() - flight.current.startMs, 0, FLIGHT_MS)
    camera.position.lerpVectors(from, eye, share)
    camera.lookAt(aim.lerpVectors(fromTarget, target, share))
    camera.updateMatrixWorld()
    if (share < 1) invalidate()
  }, CAMERA_PRIORITY)
  return null
}

function Fly({ speed }: { speed: number }): null {
  const { input } = useGame()
  const get = useThree((state) => state.get)
  const lastMs = useRef(Infinity)
  useEffect(() => {
    const listening = new AbortController()
    const { gl, invalidate } = get()
    const look = ({ buttons, movementX, movementY }: PointerEvent): void => {
      if (buttons === 0) return
      const { quaternion } = get().camera
      const { x, y } = new Euler().setFromQuaternion(quaternion, 'YXZ')
      quaternion.setFromEuler(
        new Euler(
          MathUtils.clamp(x - movementY * LOOK_RADIANS_PER_PX, -1.55, 1.55),
          y - movementX * LOOK_RADIANS_PER_PX,
          0,
          'YXZ',
        ),
      )
      invalidate()
    }
    gl.domElement.addEventListener('pointermove', look, listening)
    const zoom = ({ deltaY }: WheelEvent): void => {
      get().camera.translateZ(deltaY / 50)
      invalidate()
    }
    gl.domElement.addEventListener('wheel', zoom, { passive: true, signal: listening.signal })
    return () => listening.abort()
  }, [get])
  useLiveFrame(({ camera }) => {
    const { held } = input
    const nowMs = realNow()
    const stride =
      speed * (held.includes('ShiftLeft') ? 4 : 1) * MathUtils.clamp((nowMs - lastMs.current) / 1000, 0, 0.1)
    const along = (more: string, less: string): number =>
      stride * (Number(held.includes(more)) - Number(held.includes(less)))
    lastMs.current = nowMs
    camera.translateX(along('KeyD', 'KeyA'))
    camera.translateZ(along('KeyS', 'KeyW'))
    camera.position.y += along('KeyE', 'KeyQ')
    camera.updateMatrixWorld()
  }, CAMERA_PRIORITY)
  return null
}

/** Looks at this page's hero, or else the first, from `offset`. The devtools can focus it on another entity, or set it free. */
export function Camera({ offset = [0, 11, 12] }: { offset?: Point }): ReactNode {
  const headless = useHeadless()
  // An overlay flies a camera of its own, and this one goes on following.
  const free = useDevtools((state) => state.freeCamera && !overlayFlies())
  return (
    <Slot kind="camera" spawn={null}>
      {!headless && (free ? <Fly speed={12} /> : <Follow offset={offset} />)}
    </Slot>
  )
}

/** WASD flies it, Q and E sink and rise, Shift is faster, and a drag looks around. `speed` is in metres a second. */
export function FreeCamera({ speed = 12 }: { speed?: number }): ReactNode {
  const headless = useHeadless()
  const focused = useDevtools((state) => state.focusedId !== null)
  return (
    <Slot kind="camera" spawn={null}>
      {!headless && (focused ? <Follow offset={[0, 1, 1]} /> : <Fly speed={speed} />)}
    </Slot>
  )
}

for (const component of [Camera, FreeCamera]) nameless.add(component)
