import { isText, type PartFormat, type Storage } from '../engine/base/storage.ts'
import { MAX_HISTORY } from './limits.ts'

const append = (lines: string[], line: string): string[] =>
  lines.at(-1) === line ? lines : [...lines, line].slice(-MAX_HISTORY)

const HISTORY: PartFormat<string[]> = {
  part: 'history',
  empty: [],
  check: (data): data is string[] => Array.isArray(data) && data.every(isText),
  note: (_, lines) => lines.at(-1),
  redo: (lines, line) => (isText(line) && !lines.includes(line) ? append(lines, line) : lines),
}

export const loadHistory = (storage: Storage): string[] => [...(storage.read(HISTORY) ?? [])]

export function storeInHistory(storage: Storage, line: string): void {
  storage.update(HISTORY, (lines) => append(lines, line))
}
