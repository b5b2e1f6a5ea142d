import { isText } from '../../../engine/base/storage.ts'
import { quote } from '../../../engine/base/text.ts'
import type { Call } from '../page/protocol.ts'
import { Refusal } from './request-guard.ts'

const MAX_PLACES = 1000

type Fields = Partial<Record<string, unknown>>

const isFrom = (least: number, value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= least
const hasLine = ({ line, column }: Fields): boolean => isFrom(1, line) && isFrom(1, column)

function isRunningPlace(place: Fields | null): boolean {
  if (typeof place?.code === 'string') return place.code !== ''
  return isText(place?.url) && ('offset' in place! ? isFrom(0, place.offset) : hasLine(place!))
}

const SHAPES: Record<Call['method'], readonly [takes: string, fits: (call: Fields) => boolean]> = {
  list: ['nothing', () => true],
  read: ['a path', ({ file }) => isText(file)],
  baseline: ['a path', ({ file }) => isText(file)],
  save: [
    'a path, a text and the hash of the text that was read',
    ({ file, text, hash }) => [file, text, hash].every(isText),
  ],
  locate: [
    `up to ${MAX_PLACES} places, each a function's text, or a URL with an offset or with a line and a column from 1`,
    ({ places, loadedMs }) =>
      Array.isArray(places) && places.length <= MAX_PLACES && places.every(isRunningPlace) && Number.isFinite(loadedMs),
  ],
  open: [
    'a path, with a line and a column from 1',
    ({ place }) => isText((place as Fields | null)?.file) && hasLine(place as Fields),
  ],
}

/** Throws a `Refusal`. */
export function readCall(body: unknown): Call {
  const method = (body as Fields | null)?.method as Call['method']
  if (!isText(method) || !Object.hasOwn(SHAPES, method)) throw new Refusal(400, `there is no call ${quote(method)}`)
  const [takes, fits] = SHAPES[method]
  if (!fits(body as Fields)) throw new Refusal(400, `${method} takes ${takes}`)
  return body as Call
}
