// Puts the GPU's verdict and the scene graph's reasons together. A reason is given only where the GPU agrees with it.
import { type Material, type Mesh, NoToneMapping, type Object3D, type Scene } from 'three'
import type { Explanation } from '../../../console/verbs/devtools/why.ts'
import { plural } from '../../../engine/base/text.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import type { Stage } from '../../../engine/devtools/stage.ts'
import { VERB_BUDGET } from '../../../engine/bounds/object-bounds.ts'
import type { View } from '../../paint/view.ts'
import { Lighting } from './black.ts'
import { type DefectNeeds, defectsOf, emptyUniformsOf, hasOwnShader } from './defects.ts'
import type { GpuJudge } from './gpu-judge.ts'
import { isLight } from './lights.ts'
import { explainCamera, isNeverDrawn, lightMiss } from './non-drawn.ts'
import { obstacleMiss } from './obstacles.ts'
import { family, inParts, isCamera, isWithin, materialsOf, partsOf } from './parts.ts'
import { guess } from './unseen.ts'

/** Of 255. A black surface has highlights up to about `DARK`, so a cause is believed up to there. */
const DARK = 48
const BLACK = 6
const FAINT_OPACITY = 0.02
const BUDGET = VERB_BUDGET / 4

const UNEXPLAINED = miss('unexplained', 'it puts no pixel on the screen, and nothing that was checked explains it', '')
const JUST_BLACK = miss(
  'black',
  'it is drawn black, and nothing that was checked explains it',
  'Look at its textures and its shader',
)
const NO_EXPOSURE = miss('exposure', "the renderer's toneMappingExposure is 0", 'Set it to 1')
const IN_FOG = miss('fog', 'the fog hides it', 'Move it closer, thin scene.fog, or set material.fog to false')
const SAME_COLOR = miss(
  'same-color',
  'it is drawn, but in the very colour of what is behind it',
  'Give it another color',
)
const FAINT = miss('opacity', "its material's opacity is too low to see", 'Raise material.opacity')
const MAIN_ONLY =
  'Mirrors and other off-screen passes were not checked, since this frame cannot be drawn again in full.'

const isFaint = (material: Material): boolean =>
  material.transparent && material.opacity <= FAINT_OPACITY && !hasOwnShader(material)

/** What is see-through may be faint and not black, and a shadow is meant to be black. */
const isSeeThrough = (material: Material): boolean =>
  (material.transparent && material.opacity < 1) || 'isShadowMaterial' in material

export interface ExplainerNeeds extends DefectNeeds {
  readonly judge: GpuJudge
  /** Those of the game's latest frame. */
  readonly views: () => readonly View[]
}

/** One question about one object. */
export class Explainer {
  readonly #needs: ExplainerNeeds
  readonly #object: Object3D
  readonly #parts: Mesh[]
  /** With the hidden ones, which a pass may show for its own render call. */
  readonly #drawn: ReadonlySet<Object3D>
  readonly #stage: Stage

  constructor(object: Object3D, stage: Stage, needs: ExplainerNeeds) {
    this.#needs = needs
    this.#object = object
    this.#parts = partsOf(family(object))
    this.#drawn = new Set(partsOf(family(object, { hiddenToo: true })))
    const view = isWithin(object, stage.scene) ? undefined : this.#views[0]
    this.#stage = view ? { ...stage, scene: view.scene, camera: view.camera, layers: view.layers } : stage
  }

  explain(): Explanation {
    const object = this.#object
    if (isLight(object)) {
      const layers = this.#views.reduce((mask, view) => mask | view.layers, this.#stage.camera.layers.mask)
      const found = lightMiss(object, this.#stage, layers)
      return { verdict: found ? 'lights nothing' : 'is a light, and is on', reasons: found ? [found] : [], notes: [] }
    }
    if (isCamera(object)) return explainCamera(object, this.#stage)
    if (this.#drawn.size === 0 && isNeverDrawn(object))
      return { verdict: `is of the type ${object.type}, which is never drawn`, reasons: [], notes: [] }
    const { judge } = this.#needs
    if (judge.problem) return this.#unchecked(`The GPU could not be asked: ${judge.problem}.`)
    if (this.#drawn.size === 0) return { verdict: 'is not seen', reasons: this.#guess().misses, notes: [] }
    if (![...this.#drawn].every((part) => isWithin(part, object)) && !this.#guess().inView)
      return this.#unchecked('It is an instance of another mesh, which the GPU can only be asked about as a whole.')
    const pixels = judge.showing(this.#drawn)
    return pixels > 0 ? this.#seen(pixels) : this.#unseen()
  }

  /** The views whose scene holds it. */
  get #views(): View[] {
    return this.#needs.views().filter(({ scene }) => isWithin(this.#object, scene))
  }

  #guess(): ReturnType<typeof guess> {
    return guess(this.#object, this.#stage, BUDGET)
  }

  #defects(looksWrong: boolean): Miss[] {
    return inParts(this.#object, this.#parts, (part, material) => [
      ...defectsOf(part, material, this.#needs),
      ...(looksWrong ? emptyUniformsOf(material, this.#needs) : []),
    ])
  }

  #unchecked(note: string): Explanation {
    const { misses, inView } = this.#guess()
    const reasons = [...(inView ? [] : misses), ...this.#defects(false)]
    return {
      verdict: inView ? 'is in view, by the scene graph' : 'is not seen, by the scene graph',
      reasons,
      notes: [note],
    }
  }

  #seen(pixels: number): Explanation {
    const { judge } = this.#needs
    const shade = judge.shade(this.#drawn)
    const materials = this.#parts.flatMap(materialsOf)
    const isDark = shade !== null && shade.brightest <= BLACK
    const isBlack = isDark && !materials.some(isSeeThrough)
    const defects = this.#defects(isDark)
    const black = this.#blackCauses(isBlack && defects.length === 0)
    const reasons = [...defects, ...black]
    if (materials.length > 0 && materials.every(isFaint)) reasons.push(FAINT)
    const { fog } = this.#stage.scene as Scene
    const takesFog = fog && materials.every((material) => Reflect.get(material, 'fog'))
    if (reasons.length === 0 && shade?.flat && judge.pixelsChanged(this.#drawn) === 0)
      reasons.push(takesFog ? IN_FOG : SAME_COLOR)
    if (reasons.length === 0 && isBlack) reasons.push(JUST_BLACK)
    const verdict = `is drawn${isBlack ? ' black' : ''} in ${plural(pixels, 'pixel')}`
    return { verdict, reasons, notes: [] }
  }

  /** `needsOne` says that all of it is black, and that nothing has explained that so far. */
  #blackCauses(needsOne: boolean): Miss[] {
    const { renderer, scene, camera, layers = camera.layers.mask } = this.#stage
    if (renderer.toneMappingExposure === 0 && renderer.toneMapping !== NoToneMapping && needsOne) return [NO_EXPOSURE]
    const lighting = new Lighting(scene, layers, this.#needs)
    const causes = new Map(
      this.#parts.map((part) => [part, materialsOf(part).map((each) => lighting.causes(part, each))]),
    )
    // A black tyre is no fault of a car, so a black colour counts only where every material has a cause.
    const isWhole = needsOne || [...causes.values()].flat().every((found) => found.length > 0)
    const causesOf = (part: Mesh): Miss[] =>
      causes
        .get(part)!
        .flat()
        .filter(({ code }) => isWhole || code !== 'black-color')
    const suspects = new Set(this.#parts.filter((part) => causesOf(part).length > 0))
    const shade = suspects.size > 0 ? this.#needs.judge.shade(suspects) : null
    if (shade && shade.median <= DARK) return inParts(this.#object, [...suspects], causesOf)
    if (!needsOne || (scene as Scene).fog) return []
    return inParts(this.#object, this.#parts, (part, material) => [lighting.lastResort(part, material) ?? []].flat())
  }

  #unseen(): Explanation {
    const { judge } = this.#needs
    const obstacle = judge.obstacle(this.#drawn)
    const hasPixels = obstacle !== null && obstacle.kind !== 'transparent'
    const defects = this.#defects(!hasPixels)
    const misses = hasPixels ? [] : this.#guess().misses
    const reasons = [...defects.filter(({ code }) => code === 'shader'), ...misses]
    if (obstacle?.kind === 'transparent') reasons.push(...defects.filter(({ code }) => code === 'texture'))
    if (obstacle && !reasons.some(({ code }) => code === 'opacity')) reasons.push(obstacleMiss(obstacle))
    if (reasons.length === 0) reasons.push(UNEXPLAINED)

    const elsewhere = obstacle?.kind === 'transparent' ? 0 : judge.pixelsChanged(this.#drawn)
    if (elsewhere) {
      const verdict = `is seen in ${plural(elsewhere, 'pixel')}, by way of a mirror, glass or another off-screen pass`
      const notes = reasons[0] === UNEXPLAINED ? [] : [`The main view does not show it directly: ${reasons[0].text}.`]
      return { verdict, reasons: this.#defects(false), notes }
    }
    const all = [...new Set([...reasons, ...defects])]
    return { verdict: 'is not seen', reasons: all, notes: elsewhere === null ? [MAIN_ONLY] : [] }
  }
}
