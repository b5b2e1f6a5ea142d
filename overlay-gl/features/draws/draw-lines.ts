// The lines of the panel's list. Each figure has a column of a fixed width, so changing digits move nothing.
import { cellsOf } from '../../../console/text-cells.ts'
import type { DrawData } from '../../../console/verbs/draws.ts'
import { clip, countText, plural } from '../../../engine/base/text.ts'
import { DASH, MASK } from '../../ui/row-cursor.ts'
import type { Group } from './arrange.ts'

const NUMBER = 5
const NAME = 16
const MATERIAL = 10
const TRIANGLES = 11
const INSTANCES = 6
const GPU = 8
/** A group's line is indented less than its draw calls'. */
const INDENT = 2

function fit(text: string, cells: number): string {
  let cut = clip(text, cells)
  while (cellsOf(cut) > cells) cut = clip(cut, cut.length - 1)
  return cut + ' '.repeat(cells - cellsOf(cut))
}

/** At most five characters below a billion. */
function brief(count: number | null): string {
  if (count === null) return DASH
  if (count < 10_000) return countText(count)
  return count < 999_500 ? `${Math.round(count / 1e3)}k` : `${(count / 1e6).toPrecision(3)}M`
}

function figures(triangles: number | null, instances: string, gpuMs: number | null, masked: boolean): string {
  const ms = gpuMs === null ? DASH : `${masked ? MASK : gpuMs.toFixed(gpuMs < 10 ? 2 : 0)} ms`
  return `${brief(triangles)} tris`.padStart(TRIANGLES) + instances.padStart(INSTANCES + 1) + ms.padStart(GPU)
}

export function drawLine({ n, name, material, triangles, instances, gpuMs }: DrawData, masked: boolean): string {
  const kind = material.replace(/^(?:Mesh)?(.+)Material$/, '$1')
  const names = `${fit(String(n), NUMBER)}${fit(name, NAME)} ${fit(kind, MATERIAL)}`
  return names + figures(triangles, instances === 1 ? '' : `×${brief(instances)}`, gpuMs, masked)
}

export function groupLine({ name, draws, triangles, gpuMs }: Group, masked: boolean): string {
  const calls = plural(draws.length, 'call')
  const room = INDENT + NUMBER + NAME + MATERIAL - calls.length
  return `${fit(name.replace(/^Mesh(.+)Material /, '$1 '), room)} ${calls}${figures(triangles, '', gpuMs, masked)}`
}
