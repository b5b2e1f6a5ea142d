import { errorText } from '../base/text.ts'

export type Rapier = typeof import('@dimforge/rapier3d-compat')

let loading: Promise<Rapier> | undefined

/** Loads Rapier and its wasm, once. */
export function loadRapier(): Promise<Rapier> {
  loading ??= import('@dimforge/rapier3d-compat').then(
    async (rapier) => {
      await rapier.init()
      return rapier
    },
    (cause: unknown) => {
      throw new Error(`Rapier did not load (${errorText(cause)}). Run: npm install @dimforge/rapier3d-compat`, {
        cause,
      })
    },
  )
  return loading
}
