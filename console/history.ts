import { isText, type Storage } from '../engine/base/storage.ts'
import { MAX_HISTORY } from './limits.ts'

const isHistory = (data: unknown): data is string[] => Array.isArray(data) && data.every(isText)

export const loadHistory = (storage: Storage): string[] => storage.read('history', isHistory) ?? []

export function storeInHistory(storage: Storage, line: string): void {
  storage.update('history', isHistory, (lines) =>
    lines?.at(-1) === line ? lines : [...(lines ?? []), line].slice(-MAX_HISTORY),
  )
}
