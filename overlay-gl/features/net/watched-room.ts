import { errorText, plural } from '../../../engine/base/text.ts'
import { subjectIfAny } from '../../../engine/devtools/current.ts'
import type { ReplicaRoom } from '../../../engine/game-subject/replica-room.ts'
import { MAX_MARK_BYTES, readShapes, type RoomShapes } from '../../../engine/room/shapes/format.ts'

export const NO_ROOM =
  'this game is in no room. Start one with wirehud room --scene <name>, and join it with <Game room={url}> or joinRoom(url)'

const NO_SHAPES: RoomShapes = { channels: new Map(), marks: [], dropped: 0, problem: '' }

function read(bytes: Uint8Array | null): RoomShapes {
  try {
    return bytes ? readShapes(bytes) : NO_SHAPES
  } catch (error) {
    return { ...NO_SHAPES, problem: `the message cannot be read, since ${errorText(error)}` }
  }
}

/** The room of the game that the devtools are attached to, and its shapes. */
export class WatchedRoom {
  showsShapes = true
  #last = { bytes: null as Uint8Array | null, shapes: NO_SHAPES }

  get room(): ReplicaRoom | undefined {
    return subjectIfAny()?.room as ReplicaRoom | undefined
  }

  /** The latest that have arrived. They stay until the room sends others. */
  get shapes(): RoomShapes {
    const bytes = this.room?.link.shapes ?? null
    if (bytes !== this.#last.bytes) this.#last = { bytes, shapes: read(bytes) }
    return this.#last.shapes
  }

  /** What is missing from them, or ''. */
  get shapesProblem(): string {
    const { dropped, problem } = this.shapes
    const cut = dropped > 0 && `${plural(dropped, 'shape')} left out: over ${MAX_MARK_BYTES / 1024} KiB an update`
    return [cut, problem].filter(Boolean).join('; ')
  }
}
