export type SaveFile = (name: string, blob: Blob) => void

/** A name that is safe for a download, ending in `extension`. */
export function fileName(name: string, extension: string): string {
  const safe = name.replace(/[^\p{L}\p{N}_. -]/gu, '_').slice(0, 100)
  return safe.toLowerCase().endsWith(extension) ? safe : safe + extension
}

/** What a canvas's `toDataURL` gave, as a file. */
export function pngBlob(dataUrl: string): Blob {
  const text = atob(dataUrl.split(',')[1])
  if (!text) throw new Error('nothing was captured: the canvas has no size')
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i)
  return new Blob([bytes], { type: 'image/png' })
}
