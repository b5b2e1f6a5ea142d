import { setTimeout as delay } from 'node:timers/promises'
import { z } from 'zod'
import { quoteWord } from '../../parser.ts'
import { VIEW_MODES } from '../../view-modes.ts'
import { type PageDriver, pngIn } from '../driver/page-driver.ts'

const point = z.array(z.number()).length(3)
const side = z.number().int().min(16).max(4096)

export const SCREENSHOT = {
  view: z.string().optional().describe('A view, a region or a path of the map, or "map" for all of it from above'),
  camera: z
    .object({
      subject: z.union([z.string(), z.number()]).optional().describe('An entity id, a region, a path, or "all"'),
      angle: z.enum(['iso', 'top', 'front', 'back', 'left', 'right']).optional(),
      zoom: z.number().positive().optional(),
      eye: point.optional(),
      target: point.optional(),
    })
    .optional()
    .describe('Either subject, angle and zoom, or eye and target'),
  size: z.object({ width: side, height: side }).optional(),
  overlays: z
    .array(z.string())
    .max(64)
    .optional()
    .describe('For this picture alone, as in ["physics", "-stats"] or ["none"]'),
  viewmode: z.enum(VIEW_MODES).optional().describe('For this picture alone'),
}

type Options = z.infer<z.ZodObject<typeof SCREENSHOT>>

function captureLine({ view, camera }: Options): string | null {
  if (!camera) return view === undefined ? null : `capture ${quoteWord(view)}`
  const { subject = 'all', angle = 'iso', zoom = 1, eye, target } = camera
  if (view !== undefined || !eye !== !target) throw new Error('give a view or a camera, and with an eye also a target')
  return eye ? `capture from ${eye.join()} ${target!.join()}` : `capture ${quoteWord(String(subject))} ${angle} ${zoom}`
}

/** Resizes the viewport, then waits up to a second for the game to resize its canvas. */
async function resize({ page }: PageDriver, size: { width: number; height: number }): Promise<void> {
  const sizes = (): Promise<string> =>
    page.evaluate(() => [...document.querySelectorAll('canvas')].map(({ width, height }) => [width, height]).join())
  const before = await sizes()
  await page.setViewportSize(size)
  for (let i = 0; i < 20 && (await sizes()) === before; i++) await delay(50)
}

/** Takes a picture, then restores the viewport's size, the panels' switches and the view mode. */
export async function screenshot(driver: PageDriver, options: Options): Promise<Buffer> {
  const { size, overlays = [], viewmode } = options
  const line = captureLine(options)
  const named = overlays
    .filter((name) => name !== 'none')
    .map((name) => ({ name: name.replace(/^-/, ''), on: !name.startsWith('-') }))
  if (line && named.length > 0)
    throw new Error(
      'a view or a camera shows the scene alone, with no overlay. To see overlays, run "focus <id>" and leave them out',
    )
  if (line && viewmode)
    throw new Error('a view or a camera shows the scene lit. To see a view mode, run "focus <id>" and leave them out')
  const modeBefore = viewmode && ((await driver.run('viewmode')).data as { mode: string }).mode
  const states = overlays.length > 0 ? ((await driver.run('overlays')).data as { name: string; on: boolean }[]) : []
  const wanted = (name: string, on: boolean): boolean =>
    named.findLast((each) => each.name.toLowerCase() === name.toLowerCase())?.on ?? (on && !overlays.includes('none'))
  const changed = states.filter(({ name, on }) => wanted(name, on) !== on)
  const flip = (): Promise<unknown> => driver.run(changed.map(({ name }) => `overlay ${name} toggle`).join('; '))
  for (const { name } of named) await driver.read(name)
  const before = driver.page.viewportSize()!
  try {
    await flip()
    if (viewmode) await driver.run(`viewmode ${viewmode}`)
    if (size) await resize(driver, size)
    if (line) return pngIn((await driver.run(line)).data)
    return await driver.capture({
      allowFlat: true,
      ...(overlays.includes('none') && named.length === 0 && { only: 'game' }),
    })
  } finally {
    if (modeBefore) await driver.run(`viewmode ${modeBefore}`)
    await flip()
    if (size) await resize(driver, before)
  }
}
