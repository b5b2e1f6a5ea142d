// Lights and cameras have no pixels of their own, so the question for them is why they do nothing.
import type { Camera, Light, Object3D } from 'three'
import type { Explanation } from '../../../console/verbs/devtools/why.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import type { Stage } from '../../../engine/devtools/stage.ts'
import { takesLight } from './black.ts'
import { boxOf, whyOff, whyShort } from './lights.ts'
import { family, materialsOf, partsOf } from './parts.ts'
import { cameraMiss, hiddenMiss } from './unseen.ts'

/** `layers` holds those of every camera that draws its scene. */
export function lightMiss(light: Light, { scene }: Stage, layers: number): Miss | null {
  const off = hiddenMiss(light, scene) ?? whyOff(light, scene, layers)
  if (off) return off
  const lit = partsOf(family(scene)).filter((part) =>
    materialsOf(part).some((material) => takesLight(material) || 'isShadowMaterial' in material),
  )
  if (lit.length === 0)
    return miss('no-effect', 'no material in its scene takes light', 'Use a lit one, such as MeshStandardMaterial')
  let first: Miss | null = null
  for (const part of lit) {
    const short = whyShort(light, boxOf(part))
    if (!short) return null
    first ??= short
  }
  return miss('no-effect', `it reaches no object that takes light: ${first!.text}`, first!.fix)
}

export function explainCamera(camera: Camera, stage: Stage): Explanation {
  const broken = cameraMiss(camera, 'its')
  if (broken) return { verdict: 'shows nothing', reasons: [broken], notes: [] }
  const verdict =
    camera === stage.camera ? 'is the camera of the main view' : 'is a camera, but not that of the main view'
  return { verdict, reasons: [], notes: ['A camera is never drawn. To see where it looks, type: overlay cameras'] }
}

/** Whether it is of a kind that is healthy with nothing to draw. */
export const isNeverDrawn = ({ type }: Object3D): boolean =>
  ['Bone', 'Audio', 'PositionalAudio', 'AudioListener', 'CubeCamera'].includes(type)
