import type { Vec3 } from '../draw/placement.ts'
import { View } from './view.ts'

export const hasFields = (value: unknown): boolean => typeof value === 'object' && value !== null

/** Throws for a value with fields, such as a position. `user` is the operator or the function that takes it. */
export function operand(user: string, value: unknown): number {
  if (hasFields(value)) throw new Error(`${user} takes numbers. Name one field, as in position.x`)
  return value as number
}

/** The arguments, with each list opened. What is absent, or is text, counts as NaN. */
function numbersIn(name: string, values: unknown[]): number[] {
  return values
    .flatMap((value) => (value instanceof View ? value.items() : value))
    .map((value) => (typeof operand(name, value) === 'number' ? (value as number) : NaN))
}

function oneNumber(name: string, values: unknown[]): number {
  const [number = NaN, ...others] = numbersIn(name, values)
  if (others.length > 0) throw new Error(`${name} takes one number. Reduce a list with min, max or sum`)
  return number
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
  min: (values) => numbersIn('min', values).reduce((a, b) => Math.min(a, b), Infinity),
  max: (values) => numbersIn('max', values).reduce((a, b) => Math.max(a, b), -Infinity),
  sum: (values) => numbersIn('sum', values).reduce((a, b) => a + b, 0),
  finite: (values) => numbersIn('finite', values).every(Number.isFinite),
  distance: ([a, b]) => distance(placeOf(a), placeOf(b)),
  abs: (values) => Math.abs(oneNumber('abs', values)),
  floor: (values) => Math.floor(oneNumber('floor', values)),
  round: (values) => Math.round(oneNumber('round', values)),
  sqrt: (values) => Math.sqrt(oneNumber('sqrt', values)),
}
