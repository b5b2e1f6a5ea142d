import { checkVersion, NEEDS } from '../base/peers.ts'
import { errorText } from '../base/text.ts'

export type Rapier = typeof import('@dimforge/rapier3d-compat')

let loading: Promise<Rapier> | undefined

/** Loads Rapier and its wasm, once. */
export function loadRapier(): Promise<Rapier> {
  loading ??= import('@dimforge/rapier3d-compat').then(
    async (rapier) => {
      await rapier.init()
      checkVersion('wirehud/engine', '@dimforge/rapier3d-compat', rapier.version())
      return rapier
    },
    (cause: unknown) => {
      const least = NEEDS['wirehud/engine']['@dimforge/rapier3d-compat']
      throw new Error(
        `Rapier ${least} or later did not load (${errorText(cause)}). Run: npm install @dimforge/rapier3d-compat@latest`,
        {
          cause,
        },
      )
    },
  )
  return loading
}
