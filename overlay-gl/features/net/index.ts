import type { Registry } from '../../../console/registry.ts'
import type { DrawStore } from '../../../engine/draw/draw-store.ts'
import type { Notices } from '../../../engine/log/notices.ts'
import type { RoomLink } from '../../../engine/room/room-link.ts'
import { drawRoomShapes } from '../../../engine/room/shapes/store-marks.ts'
import type { Feature } from '../feature.ts'
import { netPanel } from './panel.ts'
import { sendTimeVerbsToRoom } from './room-time.ts'
import { addNetVerbs } from './verbs.ts'
import { WatchedRoom } from './watched-room.ts'

const HELD_AT_LINE = 'the line debugger holds only this page. The room runs on, and its updates still arrive'

interface NetNeeds {
  readonly verbs: Registry
  readonly notices: Notices
  readonly shapes: DrawStore
}

function linkNotice({ state, problem }: RoomLink): string {
  const lead = { joined: '', reconnecting: 'the link to the room is down', closed: 'the link to the room is closed' }
  return [lead[state], problem].filter(Boolean).join(': ')
}

/** The panel and the verbs `net`, the room's shapes, and the notices about a replica's link. */
export function addNet({ verbs, notices, shapes }: NetNeeds): Feature {
  const watched = new WatchedRoom()
  addNetVerbs(verbs, watched)
  sendTimeVerbsToRoom(verbs, watched)
  const keepNotices = (): void => {
    const { room, showsShapes, shapesProblem } = watched
    const lagMs = room?.link.lagMs
    notices.keep('wirehud.net', room ? linkNotice(room.link) : '', 'error')
    notices.keep('wirehud.net.refusal', room?.requests.refusal ?? '', 'error')
    notices.keep('wirehud.net.lag', lagMs ? `net lag adds ${lagMs} ms` : '', 'warning')
    notices.keep('wirehud.net.line', room?.heldAtLine && !room.link.status.paused ? HELD_AT_LINE : '', 'warning')
    notices.keep(
      'wirehud.net.shapes',
      showsShapes && shapesProblem ? `the room's shapes: ${shapesProblem}` : '',
      'error',
    )
  }
  return {
    panels: { net: netPanel(watched) },
    frameEnded: keepNotices,
    changed: keepNotices,
    drawShapes() {
      if (watched.showsShapes && watched.room) drawRoomShapes(shapes, watched.shapes)
    },
  }
}
