// What older versions of koota lack. Imported by name, it would fail to link before the version could be checked.
import * as koota from 'koota'
import { tooOld } from '../base/peers.ts'

export const getStore = koota.getStore
export const IsExcluded = koota.IsExcluded

/** koota does not tell its version, so a new world is searched for what the engine reads. One without is destroyed. */
export function checkKoota(world: koota.World): koota.World {
  if ('traitInstances' in world[koota.$internal]) return world
  world.destroy()
  throw tooOld('wirehud/engine', 'koota')
}
