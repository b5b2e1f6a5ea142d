import type { Object3D } from 'three'
import { quote } from '../../../engine/base/text.ts'
import { type Miss, miss } from '../../../engine/devtools/misses.ts'
import { isClear, nameOf } from '../../../engine/devtools/on-screen.ts'
import { labelOf, rowOfObject } from '../../../engine/devtools/tree-rows.ts'
import type { Obstacle } from '../../backends/visibility.ts'
import { materialsOf, partsOf } from './parts.ts'

const WORDS = {
  transparent: miss(
    'opacity',
    'each of its pixels is fully transparent, is below its alphaTest, or blends to no change',
    "Check its opacity, the alpha of its textures and colours, and its material's alphaTest and blending",
  ),
  stencil: miss(
    'stencil',
    'the stencil test rejects all of it',
    'Check its stencilFunc and stencilRef, and that its mask is drawn first',
  ),
  'depth-test': miss(
    'depth-test',
    "its material's depthFunc rejects all of it",
    'Set material.depthFunc to LessEqualDepth',
  ),
  cleared: miss(
    'cleared',
    'it is drawn, and then the picture is cleared',
    'Set renderer.autoClear to false for the later render calls',
  ),
}

/** With the id that verbs take, which an entity's label has already. */
function rowName(object: Object3D): string {
  const node = rowOfObject(object)?.node
  if (!node) return nameOf(object)
  return node.entityId === undefined ? `${quote(labelOf(node))} (${node.id})` : labelOf(node)
}

function coverFix(coverer: Object3D): string {
  const materials = partsOf([coverer]).flatMap(materialsOf)
  if (materials.some(({ depthTest }) => !depthTest))
    return 'That has depthTest off, so turn it on, or give this a higher renderOrder'
  if (materials.some((material) => !material.colorWrite || isClear(material) || material.transparent))
    return 'That writes depth though it is see-through, so set its depthWrite to false, or change the renderOrder'
  return 'Move one of them, or the camera'
}

export function obstacleMiss(obstacle: Obstacle): Miss {
  if (obstacle.kind === 'spoiled') {
    const text = `the shader of ${rowName(obstacle.by)} has failed, so the GPU drops their whole pass`
    return miss('shader', text, 'Ask why about that one')
  }
  if (obstacle.kind !== 'covered') return WORDS[obstacle.kind]
  const { by, more } = obstacle
  if (by.length === 0) return miss('covered', 'it is covered by several objects together', 'Move it, or the camera')
  const names = [...new Set(by.map(rowName)), ...(more ? ['others'] : [])]
  const last = names.pop()
  return miss('covered', `it is covered by ${names.length ? `${names.join(', ')} and ` : ''}${last}`, coverFix(by[0]))
}
