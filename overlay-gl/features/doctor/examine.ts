import type { Object3D, Texture } from 'three'
import { givenName } from '../../../engine/base/text.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import { labelOf, rowOfObject } from '../../../engine/devtools/tree-rows.ts'
import { costOf, FINDING_CODES, type FindingCode, type NotChecked } from '../../../engine/profiling/findings.ts'
import { checkBatching } from './checks/batching.ts'
import { checkSameMaterials, checkSameTextures, findSameImages } from './checks/copies.ts'
import { checkInstanceBuffers } from './checks/instance-buffers.ts'
import { type Exam, nameList, type Problem } from './checks/problem.ts'
import { checkShadows } from './checks/shadows.ts'
import { checkTextureSizes } from './checks/texture-size.ts'
import { checkGrowth, checkRepeatedWork, checkUnused } from './checks/trends.ts'
import { takeInventory } from './evidence/inventory.ts'
import { Likeness } from './evidence/likeness.ts'
import { type Observation, type ObservationNeeds, WATCHED_FRAMES } from './evidence/observation.ts'
import { Slices } from './evidence/slices.ts'

/** A finding is named after this many of its objects. */
const NAMED_OBJECTS = 30
const OVER_FRAMES: FindingCode[] = ['compile', 'upload', 'growth']
const OF_DRAWS: FindingCode[] = ['instance', 'merge', 'same-material', 'texture-size', 'shadow', 'unused']

export const rowOf = (object: Object3D) => (subjectIfAny() ? rowOfObject(object) : undefined)

/** As the tree names it. An object that has no row of its own takes the name of the row that it is part of. */
export function labelOfObject(object: Object3D): string {
  const row = rowOf(object)
  return row ? labelOf(row.node) : givenName(object) || object.type
}

const namesOf = (objects: readonly Object3D[]): string =>
  nameList(objects.slice(0, NAMED_OBJECTS).map((object) => labelOfObject(object).replace(/ #\d+$/, '')))

function gapsOf({ draws, partial, work }: Observation, paused: boolean): NotChecked[] {
  const gaps: NotChecked[] = []
  if (!draws) gaps.push({ codes: OF_DRAWS, reason: 'The game drew no frame, and its last one cannot be drawn again.' })
  if (partial) gaps.push({ codes: OF_DRAWS, reason: 'They leave out the passes that build on earlier frames.' })
  if (work.length < WATCHED_FRAMES) {
    const state = paused ? 'it is paused' : 'it is not drawing steadily'
    gaps.push({ codes: OVER_FRAMES, reason: `They need ${WATCHED_FRAMES} frames of the running game, and ${state}.` })
  }
  return gaps
}

async function checkFrame(exam: Exam): Promise<Problem[]> {
  const sameImages = await findSameImages(exam)
  const twins = new Map(sameImages.flatMap((group) => group.map((image) => [image, group[0]])))
  const imageOf = new Map<Texture, object>()
  await exam.slices.each(exam.images.values(), (image) => {
    for (const { texture } of image.uses) imageOf.set(texture, twins.get(image) ?? image)
  })
  const likeness = new Likeness((texture) => imageOf.get(texture) ?? texture)
  return [
    ...(await checkBatching(exam, likeness)),
    ...(await checkSameMaterials(exam, likeness)),
    ...checkSameTextures(sameImages, exam),
    ...(await checkInstanceBuffers(exam)),
    ...(await checkTextureSizes(exam)),
    ...(await checkShadows(exam)),
  ]
}

/** Runs each check that an observation allows. The problems come with the costliest first. */
export async function examine(
  observation: Observation,
  { backend, workload, frames, clock }: ObservationNeeds,
  signal: AbortSignal,
): Promise<{ problems: Problem[]; notChecked: NotChecked[] }> {
  const { draws, work, mark, grown } = observation
  const notChecked = gapsOf(observation, clock.paused)
  const slices = new Slices(signal)
  await slices.rest()
  const views = draws?.views ?? []
  const inventory = await takeInventory(views, frames.views.main?.scene, backend.resources.memory!, workload, slices)
  const sampled = draws?.sampled ?? new Map()
  const problems = await checkFrame({ ...inventory, views, sampled, workload, slices, notChecked, namesOf })

  if (work.length === WATCHED_FRAMES) problems.push(...checkRepeatedWork(work, namesOf, workload.bufferAdvice))
  const growth = mark && grown ? checkGrowth(work, mark, grown) : []
  problems.push(...growth)
  // What a leak has left behind is the same fault.
  if (draws && growth.length === 0) {
    await slices.rest()
    const census = observation.census(inventory.scenes)
    await slices.rest()
    problems.push(...checkUnused(census))
  }
  const rank = ({ code }: Problem): number => FINDING_CODES.indexOf(code)
  problems.sort((a, b) => costOf(b.saves) - costOf(a.saves) || rank(a) - rank(b))
  return { problems, notChecked }
}
