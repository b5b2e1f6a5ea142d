import { plural, quote } from '../../engine/base/text.ts'
import type { Registry } from '../registry.ts'
import { table } from '../table.ts'

export interface ViewInfo {
  readonly number: number
  readonly camera: string
  readonly scene: string
  /** The scene's override material. */
  readonly material: string | null
  /** On the canvas, in device pixels from the bottom left. Null if the picture does not lie flat on the canvas. */
  readonly viewport: { x: number; y: number; width: number; height: number } | null
  readonly target: string
  readonly main: boolean
  /** Whether shapes are drawn through it. */
  readonly shapes: boolean
}

export interface ViewList {
  readonly views: ViewInfo[]
  /** `gone` is a chosen view that the last frame did not draw. */
  readonly choice: 'auto' | 'chosen' | 'gone'
  /** Whether the way of the pictures to the canvas could not be followed. */
  readonly guessed: boolean
}

export interface ViewsSources {
  /** Of a fresh frame. */
  list(): Promise<ViewList>
  /** Null goes back to the automatic choice. */
  choose(number: number | null): void
}

const CHOICES = {
  auto: 'The main view is chosen automatically. To choose another, type: views <number>',
  chosen: 'You chose the main view. To go back, type: views auto',
  gone: 'The view that you chose was not drawn, so the automatic choice stands in. To keep that, type: views auto',
}
const GUESSED = 'The viewports of render targets are guessed: their way to the canvas could not be followed.'
const OFF_CANVAS =
  "The main view's picture does not lie flat on the canvas, so shapes will not line up with what you see."

function row({ number, camera, scene, material, viewport, target, main, shapes }: ViewInfo): string[] {
  return [
    String(number),
    camera,
    material ? `${scene}, ${material}` : scene,
    viewport ? `${viewport.x},${viewport.y} ${viewport.width}×${viewport.height}` : '-',
    target,
    main ? 'main' : shapes ? 'shapes too' : '',
  ]
}

function listText({ views, choice, guessed }: ViewList): string {
  const lines = [table([['view', 'camera', 'scene', 'viewport', 'target'], ...views.map(row)])]
  if (guessed) lines.push(GUESSED)
  if (views.some(({ main, viewport }) => main && !viewport)) lines.push(OFF_CANVAS)
  if (views.length > 1 || choice !== 'auto') lines.push(CHOICES[choice])
  return lines.join('\n')
}

export function addViewsVerb(registry: Registry, sources: ViewsSources): void {
  registry.add({
    name: 'views',
    help: 'List the cameras that drew the last frame, or choose the one that shapes go through',
    args: { view: { type: 'string', optional: true, help: 'a number, or auto', complete: () => ['auto'] } },
    run: async ({ view }) => {
      const auto = view?.toLowerCase() === 'auto'
      if (view !== undefined && !auto && !/^\d+$/.test(view))
        throw new Error(`view takes a number from the list, or auto, got ${quote(view)}. Type views for the list.`)
      if (auto) sources.choose(null)
      let list = await sources.list()
      const count = list.views.length
      if (count === 0) throw new Error('the game has not drawn a scene yet')
      if (view !== undefined && !auto) {
        if (!list.views[Number(view) - 1])
          throw new Error(
            `there is no view ${view}: the last frame had ${plural(count, 'view')}. Type views for the list.`,
          )
        sources.choose(Number(view))
        list = await sources.list()
      }
      return { text: listText(list), data: list }
    },
  })
}
