import { overlayLink, overlayShowsSubject } from '../../../engine/devtools/current.ts'
import { type DebugCamera, debugCamera } from '../../../engine/devtools/debug-camera.ts'
import { findRow, labelOf } from '../../../engine/devtools/tree-rows.ts'
import type { Vec3 } from '../../../engine/draw/placement.ts'
import type { Registry } from '../../registry.ts'
import { FLIP, onOff, switched } from '../switch-argument.ts'
import { labelAt, orSelected, ROW_OR_SELECTED, store } from './row-argument.ts'

/** Replies once the canvas shows what `work` did. Without an overlay it replies at once. */
function shown<Reply>(work: () => Reply): Reply | Promise<Reply> {
  const link = overlayLink()
  return link ? shownLater(link.loadAll(), work) : work()
}

async function shownLater<Reply>(loading: Promise<unknown> | null, work: () => Reply): Promise<Reply> {
  if (loading) await loading
  const reply = work()
  await debugCamera()?.settled()
  return reply
}

function overlayCamera(): DebugCamera {
  const camera = debugCamera()
  if (!camera || !overlayShowsSubject()) throw new Error("this needs an overlay on the game's canvas, and a frame")
  return camera
}

const pointText = ({ x, y, z }: Vec3): string => `${x} ${y} ${z}`

async function lookFrom(eye: Vec3, target: Vec3): Promise<string> {
  if (pointText(eye) === pointText(target)) throw new Error('the eye and the target must be different points')
  const wasFree = await shown(() => {
    const camera = overlayCamera()
    const { freeCamera, setFreeCamera } = store()
    setFreeCamera(true)
    camera.lookFrom(eye, target)
    return freeCamera
  })
  const { gaveWay } = overlayCamera()
  if (!gaveWay) return `free camera at ${pointText(eye)}, looking at ${pointText(target)}`
  store().setFreeCamera(wasFree)
  throw new Error(`this camera can be flown but not placed, since ${gaveWay}`)
}

function unfocus(): string {
  const { focusedId, freeCamera } = store()
  store().focusCamera(null)
  if (freeCamera) return "the camera is free, and focused on no row. To go back to the game's, type: freecam off"
  return focusedId === null ? 'the camera is focused on no row' : `no longer looking at ${labelAt(focusedId)}`
}

function culling(mode: 'freeze' | 'follow' | undefined): string {
  const camera = overlayCamera()
  if (mode) camera.freezeCulling(mode === 'freeze')
  if (!camera.cullingFrozen) return 'culling follows the camera'
  const hint = store().freeCamera ? '' : '. To look from outside, type: freecam'
  return `culling is frozen where the game's camera stood${hint}`
}

export function addCameraVerbs(registry: Registry): void {
  registry.add({
    name: 'freecam',
    help: 'Fly a camera with WASD, Q, E and a drag. The game gets none of that input',
    args: { state: FLIP },
    run: ({ state }) =>
      shown(() => {
        store().setFreeCamera(switched(store().freeCamera, state))
        return `free camera ${onOff(store().freeCamera)}`
      }),
  })
  registry.add({
    name: 'freecam at',
    help: 'Put the free camera at an eye, looking at a target',
    args: { eye: 'vector', target: 'vector' },
    run: ({ eye, target }) => lookFrom(eye, target),
  })
  registry.add({
    name: 'freecam speed',
    help: 'Set how many units a second the free camera flies. Left out, print it',
    args: { speed: { type: 'number', min: 1e-6, max: 1e12, optional: true } },
    run: ({ speed }) =>
      shown(() => {
        const camera = overlayCamera()
        if (speed !== undefined) camera.speed = speed
        return { text: `the free camera flies ${camera.speed} units a second`, data: camera.speed }
      }),
  })
  registry.add({
    name: 'focus',
    help: 'Look at a row, and follow it',
    args: { row: ROW_OR_SELECTED },
    run: ({ row }) =>
      shown(() => {
        const state = store()
        const { node } = findRow(orSelected(row))
        state.focusCamera(node.id)
        return `looking at ${labelOf(node)}`
      }),
  })
  registry.add({ name: 'unfocus', help: "Go back to the game's own view", run: () => shown(unfocus) })
  registry.add({
    name: 'culling',
    help: "Keep drawing only what the game's camera has in view now, or cull as usual",
    args: { mode: { type: 'enum', values: ['freeze', 'follow'], optional: true } },
    run: ({ mode }) => shown(() => culling(mode)),
  })
}
