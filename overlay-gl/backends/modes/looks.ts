// What each mode makes of a draw call, on any backend.
import {
  AddEquation,
  Color,
  CustomBlending,
  type GeometryGroup,
  type Material,
  NoBlending,
  NormalBlending,
  type Object3D,
  OneFactor,
  SRGBColorSpace,
  type Vector4,
  ZeroFactor,
} from 'three'
import type { DebugMode } from '../view-modes.ts'

/** A blended surface is left out where it is clearer than this. */
const MIN_ALPHA = 0.02
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2
const color = new Color()

const REPLACING: Partial<Material> = { blending: NoBlending }
const COUNTING: Partial<Material> = {
  blending: CustomBlending,
  blendEquation: AddEquation,
  blendSrc: OneFactor,
  blendDst: OneFactor,
  blendEquationAlpha: AddEquation,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneFactor,
}

export const ONE_COLOR: Partial<Record<DebugMode, number[]>> = {
  wireframe: [0.62, 0.84, 1, 1],
  overdraw: [1 / 255, 0, 0, 0],
}

/** Whether surfaces show also where they are hidden. */
export const seesThrough = (mode: DebugMode): boolean => mode === 'wireframe' || mode === 'overdraw'

export const isBlended = ({ transparent, blending }: Material): boolean =>
  blending !== NoBlending && (transparent || blending !== NormalBlending)

/** The settings that replace the material's own. */
export function blendingOf(mode: DebugMode): Partial<Material> {
  if (mode === 'unlit') return {}
  return mode === 'overdraw' ? COUNTING : REPLACING
}

/** Pixels with less alpha than this are left out. It is negative if none is. */
export function minAlphaOf(mode: DebugMode, material: Material): number {
  // Sheets have one sample, so coverage is all or nothing.
  if (!isBlended(material)) return material.alphaToCoverage ? 0.5 : -1
  return material.colorWrite && !seesThrough(mode) && mode !== 'unlit' ? MIN_ALPHA : -1
}

/** It depends only on what is drawn, so it stays when other draw calls come and go. */
export function colorOfDraw({ id }: Object3D, { side }: Material, group: GeometryGroup | null, out: Vector4): void {
  const part = (group?.start ?? 0) * 0.137 + (group?.materialIndex ?? 0) * 0.29 + side * 0.19
  const hue = (id * GOLDEN_RATIO + part) % 1
  color.setHSL(hue, 0.55 + 0.35 * ((id * Math.SQRT2) % 1), 0.4 + 0.3 * ((id * Math.E) % 1), SRGBColorSpace)
  color.getRGB(color, SRGBColorSpace)
  out.set(color.r, color.g, color.b, 1)
}
