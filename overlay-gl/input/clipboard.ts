/** Puts text on the clipboard. A page on plain HTTP, as a phone on the local network opens, has only the older way. */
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
