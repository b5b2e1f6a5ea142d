import { toJson } from '../../../engine/base/detach.ts'
import { oneLine } from '../../../engine/base/text.ts'
import type { SourcePlace } from '../../../engine/debugger/plugin-link.ts'
import type { Description } from '../../../engine/devtools/describe.ts'
import { subject } from '../../../engine/devtools/current.ts'
import { type BehaviourPlaces, behaviourPlaces, systemPlace } from '../../../engine/places/entity-places.ts'
import { pagePlaces, type Places, placeText } from '../../../engine/places/places.ts'
import { table } from '../../table.ts'
import { pathText } from './tree-reply.ts'

/** The places come with the Vite plugin, in a game on the engine. */
interface PlacedDescription extends Description {
  behaviours: (Description['behaviours'][number] & Partial<BehaviourPlaces>)[]
  systemPlaces?: Record<string, SourcePlace | null>
}

function placed(places: Places, description: Description): PlacedDescription {
  return {
    ...description,
    behaviours: description.behaviours.map((behaviour) => ({ ...behaviour, ...behaviourPlaces(places, behaviour.id) })),
    systemPlaces: Object.fromEntries(description.systems.map((name) => [name, systemPlace(places, name)])),
  }
}

function behaviourLine({ name, props, place, usedAt }: PlacedDescription['behaviours'][number]): string[] {
  const where = [place && `written at ${placeText(place)}`, usedAt && `used at ${placeText(usedAt)}`]
  return [oneLine(name), [toJson(props), ...where].filter(Boolean).join('  ')]
}

function replyOf(data: PlacedDescription): unknown {
  const systems = data.systems.map((name) => {
    const place = data.systemPlaces?.[name]
    return place ? `${name} (${placeText(place)})` : name
  })
  const lines = [
    ...data.behaviours.map(behaviourLine),
    ...Object.entries(data.traits)
      .filter(([name]) => !data.behaviours.some(({ id }) => id.endsWith(`/${name}`)))
      .map(([name, value]) => [name, toJson(value)]),
    ['systems', systems.join(', ') || '-'],
    ['relations', toJson(data.relations)],
    ['on screen', data.screenRect ? toJson(data.screenRect) : `- (${data.offScreen})`],
    ...(data.estimate ? [['estimated', data.estimate]] : []),
  ]
  return { text: `${pathText(data.path)}\n${table(lines)}`, data }
}

export function describeReply(description: Description): unknown {
  const places = subject().entities && pagePlaces()
  return places ? places.answered(() => replyOf(placed(places, description))) : replyOf(description)
}
