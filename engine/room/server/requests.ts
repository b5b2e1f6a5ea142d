// The shape of a request. Whether it fits the world is for edits.ts to say.
import { isText } from '../../base/storage.ts'
import { quote } from '../../base/text.ts'
import type { WorldEdit } from '../../simulation/journal.ts'
import type { Request } from '../messages.ts'
import { MAX_ROUTE_METRES } from './limits.ts'

const isId = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0

/** The id to answer under, whatever else is wrong with the request. */
export function idOf(request: unknown): number {
  const id = (request as Partial<Request> | null)?.id
  return isId(id) ? id : 0
}

const isMetres = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= MAX_ROUTE_METRES

/** A copy with only the fields of its kind, since the journal keeps it. */
function readEdit(edit: WorldEdit): WorldEdit {
  if (edit?.kind === 'close') return { kind: 'close' }
  if (!isId(edit?.id)) throw new Error(`an edit takes an entity's id, got ${quote(edit?.id)}`)
  const { kind, id } = edit
  switch (kind) {
    case 'set': {
      const { trait, field, value } = edit
      if (!isText(trait) || !isText(field)) throw new Error('set takes the names of a trait and a prop')
      return { kind, id, trait, field, value }
    }
    case 'add':
    case 'remove':
      if (!isText(edit.trait)) throw new Error(`${kind} takes the name of a behaviour`)
      return { kind, id, trait: edit.trait }
    case 'route': {
      const { points } = edit
      if (points === null || (Array.isArray(points) && points.length % 3 === 0 && points.every(isMetres)))
        return { kind, id, points }
      throw new Error(`a route takes x, y and z of each corner, within ${MAX_ROUTE_METRES / 1000} km`)
    }
    case 'delete':
    case 'restore':
      return { kind, id }
    default:
      throw new Error(`there is no edit of the kind ${quote(kind)}`)
  }
}

/** Throws for anything but a request. The input and the clock check their own values. */
export function readRequest(decoded: unknown): Request {
  const request = decoded as Request
  if (!isId(request?.id)) throw new Error('a request takes a whole number as its id')
  const { kind } = request
  if (kind === 'edit') return { ...request, edit: readEdit(request.edit) }
  if (kind === 'keys' && !Array.isArray(request.keys)) throw new Error('keys takes a list of keys')
  if (['keys', 'pause', 'resume', 'step', 'speed', 'ping'].includes(kind)) return request
  throw new Error(`there is no request of the kind ${quote(kind)}`)
}
