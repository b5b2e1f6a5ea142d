// Messages and requests as bytes. A message's first byte is its form, which later protocols keep, so that a welcome can always be read.
import { countText, errorText } from '../../base/text.ts'
import { MAX_REQUEST_BYTES, PROTOCOL, type Request, type RoomMessage } from '../messages.ts'
import { valueFromText, valueToText } from './values.ts'

export { UpdateWriter } from './update-writer.ts'

const FORM = { value: 0, update: 1, shapes: 2 }

/** The types of each message's fields, where they have one type. */
const FIELDS = new Map<unknown, Record<string, string>>([
  ['welcome', { player: 'number', scene: 'string', seed: 'number', tickRate: 'number', allowEdits: 'boolean' }],
  [
    'status',
    { tick: 'number', paused: 'boolean', speed: 'number', hold: 'string', players: 'number', errorCount: 'number' },
  ],
  ['answer', { id: 'number', error: 'string' }],
])

const encodeValue = (value: unknown): Uint8Array => new TextEncoder().encode(valueToText(value))

const decodeValue = (bytes: Uint8Array, strict: boolean): unknown =>
  valueFromText(new TextDecoder('utf-8', { fatal: true }).decode(bytes), strict)

function withForm(form: number, body: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(1 + body.length)
  bytes[0] = form
  bytes.set(body, 1)
  return bytes
}

export function encodeMessage(message: RoomMessage): Uint8Array {
  if (message.kind === 'update' || message.kind === 'shapes') return withForm(FORM[message.kind], message.bytes)
  return withForm(FORM.value, encodeValue(message))
}

/** Throws for what is malformed. A welcome of another protocol is passed on as it is, for the replica to refuse. */
export function decodeMessage(bytes: Uint8Array): RoomMessage {
  const body = bytes.subarray(1)
  if (bytes[0] === FORM.update) return { kind: 'update', bytes: body }
  if (bytes[0] === FORM.shapes) return { kind: 'shapes', bytes: body }
  const message = bytes[0] === FORM.value ? (decodeValue(body, false) as Record<string, unknown> | null) : null
  const fields = FIELDS.get(message?.kind)
  if (!message || !fields) throw new TypeError('the message is of no known kind')
  const isForeign = message.kind === 'welcome' && message.protocol !== PROTOCOL
  const wrong = Object.keys(fields).find((field) => typeof message[field] !== fields[field])
  if (wrong && !isForeign) throw new TypeError(`the message's ${wrong} is no ${fields[wrong]}`)
  return message as unknown as RoomMessage
}

export function checkRequestSize({ length }: Uint8Array): void {
  if (length > MAX_REQUEST_BYTES)
    throw new RangeError(`a request takes up to ${countText(MAX_REQUEST_BYTES)} bytes, got ${countText(length)}`)
}

export function encodeRequest(request: Request): Uint8Array {
  return encodeValue(request)
}

/** Throws for what is malformed or too long, and for a cycle or a `__proto__` key. The caller checks the shape. */
export function decodeRequest(bytes: Uint8Array): unknown {
  checkRequestSize(bytes)
  try {
    return decodeValue(bytes, true)
  } catch (cause) {
    throw new TypeError(`the request is malformed: ${errorText(cause)}`, { cause })
  }
}
