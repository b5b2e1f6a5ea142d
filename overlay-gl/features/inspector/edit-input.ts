import { pickAt, preparePick, rowLaterAt } from '../../../engine/devtools/canvas-pick.ts'
import { selectPicked } from '../../../engine/devtools/selection.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import type { CanvasAccess } from '../../input/canvas-access.ts'
import { canvasPoint } from '../../input/canvas-point.ts'
import { listenFirst } from '../../input/event-origin.ts'
import { isEditable } from '../../input/keyboard.ts'
import { contains } from '../../ui/hit-map.ts'
import type { Act } from './panels/shared.ts'

/** A press that has moved this many CSS pixels is a drag, which is left to the game's camera controls. */
const SLOP_PX = 4

interface EditNeeds {
  readonly access: CanvasAccess
  readonly pixelRatio: () => number
  readonly interaction: { readonly wantsPointer: boolean }
}

/** Hovers the row under the pointer, one pick at a time. The result takes each point, or null off the game. */
function followPointer(act: Act, stopped: AbortSignal): (point: [number, number] | null) => void {
  let latest: [number, number] | null = null
  let picking = false
  const catchUp = async (): Promise<void> => {
    let asked = null
    try {
      while (latest && latest !== asked) {
        asked = latest
        const row = await rowLaterAt(...asked)
        const { editing, hover } = devtools.getState()
        if (!editing || stopped.aborted) return
        if (latest && row !== undefined) hover(row?.id ?? null)
      }
    } finally {
      picking = false
    }
  }
  return (point) => {
    if (latest && !point) act(({ hover }) => hover(null))
    latest = point
    if (!point || picking) return
    picking = true
    act(catchUp)
  }
}

/** In edit mode, the pointer picks in the game, the period key steps and Ctrl+Z undoes. Presses on panels never get here. Returns the undo. */
export function listenInEditMode({ access, pixelRatio, interaction }: EditNeeds, act: Act): () => void {
  const { canvas } = access
  const listening = new AbortController()
  const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => unknown): void =>
    listenFirst(
      type,
      (event) => {
        if (devtools.getState().editing) handle(event)
      },
      listening.signal,
    )
  const onPicture = (event: MouseEvent): boolean =>
    access.reaches(event, event) &&
    access.shows(event) &&
    contains({ x: 0, y: 0, width: canvas.width, height: canvas.height }, ...canvasPoint(canvas, event))
  const inGame = (event: MouseEvent): boolean =>
    !document.pointerLockElement && !interaction.wantsPointer && onPicture(event)
  const across = (event: MouseEvent): [number, number] => {
    const [x, y] = canvasPoint(canvas, event)
    return [(2 * x) / canvas.width - 1, 1 - (2 * y) / canvas.height]
  }
  const hoverAt = followPointer(act, listening.signal)
  let press: PointerEvent | null = null

  on('pointermove', (event) => hoverAt(event.buttons === 0 && inGame(event) ? across(event) : null))
  on('pointerdown', (event) => {
    press = inGame(event) ? event : null
  })
  on('pointerup', (event) => {
    const clicked = press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLOP_PX
    press = null
    // A game may lock the pointer on a press, and nothing more could be picked.
    if (document.pointerLockElement) document.exitPointerLock()
    if (!clicked) return
    act(async ({ menu, closeMenu, openMenu }) => {
      const prepared = preparePick()
      if (prepared) await prepared
      const picked = pickAt(...across(event))
      const [x, y] = canvasPoint(canvas, event)
      closeMenu()
      if (event.button === 2 && picked) openMenu(picked.row.id, x / pixelRatio(), y / pixelRatio(), picked.point())
      else if (event.button === 0 && !menu) selectPicked(picked)
    })
  })
  for (const type of ['click', 'contextmenu'] as const) {
    on(type, (event) => {
      if (!onPicture(event)) return
      event.preventDefault()
      event.stopImmediatePropagation()
    })
  }
  on('keydown', (event) => {
    const closes = event.key === 'Escape' && devtools.getState().menu
    if ((event.key !== '.' && !closes) || event.ctrlKey || event.metaKey || isEditable(event.composedPath()[0])) return
    event.stopImmediatePropagation()
    act(({ closeMenu, stepFrame }) => (closes ? closeMenu() : stepFrame()))
  })
  on('keydown', (event) => {
    // A layout without Latin letters has its shortcuts where a US keyboard has them.
    const isZ = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === 'z' : event.code === 'KeyZ'
    if (!isZ || !(event.ctrlKey || event.metaKey) || event.altKey || isEditable(event.composedPath()[0])) return
    event.preventDefault()
    event.stopImmediatePropagation()
    act(({ undo, redo }) => (event.shiftKey ? redo() : undo()))
  })
  return () => listening.abort()
}
