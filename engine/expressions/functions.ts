import type { Vec3 } from '../draw/placement.ts'
import { View } from './view.ts'

function numbersIn(values: unknown[]): number[] {
  return values
    .flatMap((value) => (value instanceof View ? value.items() : value))
    .map((value) => (typeof value === 'number' ? value : NaN))
}

function placeOf(value: unknown): Vec3 {
  const place = value instanceof View ? value.place() : value
  const { x, y, z } = Object(place) as Partial<Vec3>
  const [px, py, pz] = [x, y, z].map((part) => (typeof part === 'number' ? part : NaN))
  return { x: px, y: py, z: pz }
}

function distance(a: Vec3, b: Vec3): number {
  const [x, y, z] = [a.x - b.x, a.y - b.y, a.z - b.z]
  return Math.sqrt(x * x + y * y + z * z)
}

/** The functions that need nothing but their arguments. */
export const MATH_FUNCTIONS: Readonly<Record<string, (values: unknown[]) => unknown>> = {
  min: (values) => numbersIn(values).reduce((a, b) => Math.min(a, b), Infinity),
  max: (values) => numbersIn(values).reduce((a, b) => Math.max(a, b), -Infinity),
  sum: (values) => numbersIn(values).reduce((a, b) => a + b, 0),
  finite: (values) => numbersIn(values).every(Number.isFinite),
  distance: ([a, b]) => distance(placeOf(a), placeOf(b)),
  abs: ([x]) => Math.abs(numbersIn([x])[0]),
  floor: ([x]) => Math.floor(numbersIn([x])[0]),
  round: ([x]) => Math.round(numbersIn([x])[0]),
  sqrt: ([x]) => Math.sqrt(numbersIn([x])[0]),
}
