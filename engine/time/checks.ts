export function checkNonNegative(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0))
    throw new Error(`${name} must be a finite number from 0 up, got ${value}`)
}

export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) throw new Error(`${name} must be a finite number above 0, got ${value}`)
}

export function checkCount(name: string, value: number): void {
  if (!(Number.isInteger(value) && value > 0)) throw new Error(`${name} must be a whole number above 0, got ${value}`)
}

/** Sums of sixtieths miss by about 1e-16, which would lose a tick or a timer. Times this close count as equal. */
export const TIME_SLACK_SECONDS = 1e-9
