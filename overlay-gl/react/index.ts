export { usePanel, useVariable, useVerb } from './hooks.ts'
export { Overlay, type OverlayProps } from './overlay.ts'
