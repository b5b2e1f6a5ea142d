/** Whether a key is pressed with Ctrl+Alt or Cmd+Alt. Tell such keys apart by `code`, since Alt changes `key` on a Mac. */
export function isAltShortcut(event: KeyboardEvent): boolean {
  // Windows reports AltGr as Ctrl+Alt. Firefox on a Mac reports every Alt as AltGr, but Cmd never types.
  return event.altKey && (event.metaKey || (event.ctrlKey && !event.getModifierState('AltGraph')))
}
