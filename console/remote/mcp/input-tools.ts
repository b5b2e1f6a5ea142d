// The arguments of the tools `keys`, `mouse` and `gamepad`.
import { z } from 'zod'
import { BUTTONS } from '../../verbs/devtools/input-words.ts'
import { MOUSE_ACTIONS, mouseLine } from '../driver/input-lines.ts'

export const KEYS = {
  keys: z.array(z.string()).default([]).describe('Such as w, Space, up or ShiftLeft. An empty list lets go of all'),
}

export const MOUSE = {
  action: z.enum(MOUSE_ACTIONS),
  x: z.number().optional().describe('CSS pixels from the left of the window. For "move by" and wheel, to the right'),
  y: z.number().optional().describe('CSS pixels from the top. For "move by" and wheel, downwards'),
  button: z.enum(BUTTONS).optional().describe('For down, up and the clicks. By default left'),
}

export const GAMEPAD = {
  controls: z
    .record(z.string(), z.union([z.number(), z.boolean()]))
    .default({})
    .describe(
      'Buttons, from 0 to 1: a b x y lb rb lt rt back start ls rs up down left right home. ' +
        'Axes, from -1 to 1, where up is -1: lx ly rx ry. pad picks one of four gamepads. As in {"a": 1, "ly": -1}',
    ),
  unplug: z.boolean().optional(),
}

export function mouseToolLine({ action, x, y, button }: z.infer<z.ZodObject<typeof MOUSE>>): string {
  const isRelative = action === 'move by' || action === 'wheel'
  if (!isRelative && (x === undefined) !== (y === undefined)) throw new Error(`${action} takes both x and y`)
  const args = isRelative ? [x ?? 0, y ?? 0, button] : [x, y, button]
  return mouseLine(
    action,
    args.filter((arg) => arg !== undefined),
  )
}
