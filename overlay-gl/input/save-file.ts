import { real } from '../../engine/time/real-time.ts'

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, blob: Blob): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(blob)
  link.download = name
  link.click()
  real.setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
