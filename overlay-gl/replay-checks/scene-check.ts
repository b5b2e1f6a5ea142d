// Ten bytes a frame that tell whether a replay has the recorded scene, and which object differs if not.
// docs/replay-file.md describes the method.
import type { Camera, Object3D } from 'three'
import type { SceneChecks } from '../../console/replay/tape.ts'
import { countText } from '../../engine/base/text.ts'
import { mix } from './hashes.ts'
import { SceneMirror } from './scene-mirror.ts'
import { keyText, readSums, readTag, SKETCH_WORDS, soleKey, subtract, type Sums, TAGS } from './sketch.ts'

export interface Difference {
  /** The first frame that differs. The first frame is 1. */
  readonly frame: number
  /** The path of an object that differs, or null if none has been singled out. */
  readonly object: string | null
  /** A clause that starts with "the replay first differs". */
  readonly text: string
  /** False asks for another frame, in which an object may be singled out. */
  readonly final: boolean
}

/** Every frame has a sketch of all objects, and every fourth also has one of a subset. */
const SUBSET_EVERY = 4
/** How many frames after the first difference are searched for an object. */
const SEARCH_FRAMES = 120

const hasSubset = (frame: number): boolean => frame % SUBSET_EVERY === 0
const wordsUpTo = (frame: number): number => SKETCH_WORDS * (frame + Math.floor(frame / SUBSET_EVERY))
const saltOf = (frame: number): number => mix(1, frame)
const opening = (frame: number): string => `the replay first differs at frame ${countText(frame)}`

export class SceneCheck {
  readonly #mirror = new SceneMirror()
  #words = new Uint16Array(4096)
  #frame = 0
  #level = 0
  /** What is known of the first frame that differed. */
  #first: { frame: number; where: string } | null = null
  #result: Difference | null = null

  /** Of all frames so far. Later frames do not change it. */
  get checks(): SceneChecks {
    return { words: this.#words.subarray(0, wordsUpTo(this.#frame)), names: Object.fromEntries(this.#mirror.names) }
  }

  /** Call it once after every frame. */
  note(scenes: readonly Object3D[], camera: Camera | undefined): void {
    const mirror = this.#mirror
    mirror.update(scenes, camera)
    const at = wordsUpTo(this.#frame)
    this.#frame++
    if (wordsUpTo(this.#frame) > this.#words.length) {
      const larger = new Uint16Array(2 * this.#words.length)
      larger.set(this.#words)
      this.#words = larger
    }
    mirror.all.write(this.#words, at, mirror.count % TAGS)
    if (!hasSubset(this.#frame)) return
    // The subsets take a half of the objects, a quarter and so on, down to about one object.
    this.#level = this.#level < TAGS && 1 << this.#level < mirror.count ? this.#level + 1 : 1
    mirror.subset(this.#level, saltOf(this.#frame)).write(this.#words, at + SKETCH_WORDS, this.#level - 1)
  }

  /** Call it after each `note` of a replay. Null while all frames have matched, and past the end of the recording. */
  compare(recorded: SceneChecks): Difference | null {
    const frame = this.#frame
    const { words } = recorded
    if (this.#result || frame === 0) return this.#result
    if (wordsUpTo(frame) > words.length) return this.#first && this.#unnamed(true)
    const at = wordsUpTo(frame - 1)
    if (!this.#first && this.#matches(words, at)) return null
    const sameCount = readTag(words, at) === readTag(this.#words, at)
    this.#first ??= { frame, where: sameCount ? 'in several objects' : 'in the number of objects' }
    for (const sums of this.#differences(words, at)) {
      const key = soleKey(sums)
      const found = key && this.#mirror.describe(key, sums, recorded.names[keyText(key)])
      if (found) return this.#named(found.path, found.how)
    }
    return this.#unnamed(frame >= this.#first.frame + SEARCH_FRAMES || wordsUpTo(frame + 1) > words.length)
  }

  #matches(words: Uint16Array, at: number): boolean {
    for (let i = at; i < at + SKETCH_WORDS; i++) if (words[i] !== this.#words[i]) return false
    return true
  }

  /** By how much the latest frame's sums differ: over all objects, inside the subset, and outside it. */
  #differences(words: Uint16Array, at: number): Sums[] {
    const all = subtract(this.#mirror.all.sums, readSums(words, at))
    if (!hasSubset(this.#frame)) return [all]
    const subset = this.#mirror.subset(readTag(words, at + SKETCH_WORDS) + 1, saltOf(this.#frame))
    const inside = subtract(subset.sums, readSums(words, at + SKETCH_WORDS))
    return [all, inside, subtract(all, inside)]
  }

  #named(object: string, how: string): Difference {
    const { frame, where } = this.#first!
    const later = frame === this.#frame ? ':' : `, ${where}; at frame ${countText(this.#frame)},`
    this.#result = { frame, object, text: `${opening(frame)}${later} "${object}" ${how}`, final: true }
    return this.#result
  }

  #unnamed(final: boolean): Difference {
    const { frame, where } = this.#first!
    const text = `${opening(frame)}, ${where}${final ? '; none could be singled out' : ''}`
    const difference = { frame, object: null, text, final }
    if (final) this.#result = difference
    return difference
  }
}
