import { AnimationMixer } from 'three'
import { noteMixer } from './known-mixers.ts'

function watchUpdates(prototype: AnimationMixer): () => void {
  const before = Reflect.get(prototype, 'update')
  let watching = true
  function update(this: AnimationMixer, seconds: number): AnimationMixer {
    if (watching) noteMixer(this)
    return before.call(this, seconds)
  }
  prototype.update = update
  return () => {
    watching = false
    // Under another tool's later wrapper, this one stays as a pass-through.
    if (prototype.update === update) prototype.update = before
  }
}

/** Notes each mixer when it next updates, if it is of the three that wirehud imports or of a global `THREE`. Returns the undo. */
export function watchMixers(): () => void {
  const pageMixer = (globalThis as { THREE?: { AnimationMixer?: typeof AnimationMixer } }).THREE?.AnimationMixer
  const classes = new Set([AnimationMixer, pageMixer ?? AnimationMixer])
  const undos = [...classes].map(({ prototype }) => watchUpdates(prototype))
  return () => undos.forEach((undo) => undo())
}
