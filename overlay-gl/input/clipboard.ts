/**
 * Puts text on the clipboard. A page on plain HTTP, such as one opened on a phone over the local network, has no
 * `navigator.clipboard`, so it falls back to `execCommand`.
 */
export async function copyText(text: string): Promise<void> {
  try {
    return await navigator.clipboard.writeText(text)
  } catch {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text)
      event.preventDefault()
      event.stopImmediatePropagation()
    }
    window.addEventListener('copy', fill, true)
    const copied = document.execCommand('copy')
    window.removeEventListener('copy', fill, true)
    if (!copied) throw new Error('the browser refused the clipboard. Type this at the prompt, or press Ctrl+C there.')
  }
}
