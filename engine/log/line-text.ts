import type { LogLine } from './log-ring.ts'

/** `place` stands in for the line's source file. */
export function logLineText({ seconds, level, source, text, count }: LogLine, place = ''): string {
  return `${seconds.toFixed(2)} ${level} ${place || source || '-'} ${text}${count > 1 ? ` ×${count}` : ''}`
}
