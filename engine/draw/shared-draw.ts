import { DrawStore } from './draw-store.ts'
import { Pen } from './pen.ts'
import { Stroke } from './stroke.ts'

export const sharedStore = new DrawStore()

/** Draws from anywhere onto the first overlay. With none attached, it keeps nothing. */
export const draw = new Pen(new Stroke(sharedStore, {}))
