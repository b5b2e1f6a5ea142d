// The report of the verb `doctor`, as plain data.

export const FINDING_CODES = [
  'instance',
  'merge',
  'same-material',
  'same-texture',
  'instance-buffer',
  'texture-size',
  'shadow',
  'unused',
  'compile',
  'upload',
  'growth',
] as const

export type FindingCode = (typeof FINDING_CODES)[number]

/** What a fix saves. `bytes` is GPU memory that is held, and the others are for each frame. */
export interface Savings {
  readonly calls?: number
  readonly materialSwitches?: number
  readonly bytes?: number
  readonly uploadedBytes?: number
  readonly compiles?: number
  readonly addedBytes?: number
}

export interface Finding {
  readonly code: FindingCode
  /** What is wrong, and how to fix it. */
  readonly text: string
  /** The ids of its first objects' rows. */
  readonly rows: string[]
  /** How many objects it has in all. */
  readonly objects: number
  readonly saves: Savings
}

export interface NotChecked {
  readonly codes: readonly FindingCode[]
  readonly reason: string
}

export interface DoctorReport {
  /** The costliest first. */
  readonly findings: Finding[]
  readonly notChecked: NotChecked[]
}

/** How many draw calls one of each is taken to be worth. These rates only order the report. */
const WORTH: Required<Savings> = {
  calls: 1,
  materialSwitches: 0.5,
  bytes: 2 / 1e6,
  uploadedBytes: 50 / 1e6,
  compiles: 1000,
  // As the memory that is held after a minute at 60 frames a second.
  addedBytes: (3600 * 2) / 1e6,
}

export function costOf(saves: Savings): number {
  return Object.entries(saves).reduce((sum, [kind, amount]) => sum + amount * WORTH[kind as keyof Savings], 0)
}

export const notCheckedText = ({ codes, reason }: NotChecked): string => `Not checked: ${codes.join(', ')}. ${reason}`
