import type { LogLine } from './log-ring.ts'

export function logLineText({ seconds, level, source, text, count }: LogLine): string {
  return `${seconds.toFixed(2)} ${level} ${source || '-'} ${text}${count > 1 ? ` ×${count}` : ''}`
}
