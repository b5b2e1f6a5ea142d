import { readFlags } from '../../flags.ts'
import type { ViewMode } from '../../view-modes.ts'

export interface FlagOptions {
  /** As in `?overlays`. */
  overlays?: string | readonly string[] | undefined
  /** Holds the game, and runs this many ticks or frames. */
  step?: number | undefined
  hold?: boolean | undefined
  golden?: boolean | undefined
  /** As in `?record`. A number is the seed. */
  record?: boolean | number | undefined
  /** As in `?viewmode`. */
  viewmode?: ViewMode | undefined
  /** Values for the game's variables, as in `?set`. */
  set?: Readonly<Record<string, string | number | boolean>> | undefined
}

function flagsOf({ overlays, step, hold, golden, record, viewmode, set = {} }: FlagOptions): string[] {
  return [
    golden && 'golden',
    step === undefined ? hold && 'hold' : `step=${step}`,
    typeof record === 'number' ? `record=${record}` : record && 'record',
    overlays?.length && `overlays=${[overlays].flat().join().split(',').map(encodeURIComponent).join()}`,
    viewmode && `viewmode=${encodeURIComponent(viewmode)}`,
    ...Object.entries(set).map(([name, value]) => `set=${encodeURIComponent(`${name}:${value}`)}`),
  ].filter((flag) => typeof flag === 'string')
}

/** A prefixed list hides the bare one in the URL, so it has to begin with that one's items. */
function withListsOf(url: string, options: FlagOptions): FlagOptions {
  const given = readFlags(url)
  const overlays = given.overlays.map(({ name, on }) => (on ? name : `-${name}`))
  const set = Object.fromEntries(given.set.map(({ name, value }) => [name, value]))
  return {
    ...options,
    ...(options.overlays?.length && { overlays: [...overlays, options.overlays].flat() }),
    ...(Object.keys(options.set ?? {}).length > 0 && { set: { ...set, ...options.set } }),
  }
}

/**
 * A URL, or a path, with the flags for these options. They have the prefix, so that the game does not take them for its
 * own parameters. `alsoBare` is for an overlay that does not know the prefix.
 */
export function withFlags(url: string, options: FlagOptions, alsoBare = false): string {
  const flags = flagsOf(withListsOf(url, options)).map((flag) => `hud.${flag}`)
  if (alsoBare) flags.push(...flagsOf(options))
  const [, start, hash] = /^([^#]*)(.*)$/s.exec(url)!
  return flags.length > 0 ? `${start}${start.includes('?') ? '&' : '?'}${flags.join('&')}${hash}` : url
}
