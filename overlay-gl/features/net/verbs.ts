import type { Registry } from '../../../console/registry.ts'
import { table } from '../../../console/table.ts'
import { FLIP, onOff, switched } from '../../../console/verbs/switch-argument.ts'
import { plural } from '../../../engine/base/text.ts'
import { MAX_LAG_MS, type RoomLink } from '../../../engine/room/room-link.ts'
import { errorLines, linkRows, reportOf, roomRows, traitRows } from './report.ts'
import { NO_ROOM, type WatchedRoom } from './watched-room.ts'

/** A room keeps a seat for 30 seconds. */
const MAX_DROP_SECONDS = 20

export function addNetVerbs(registry: Registry, watched: WatchedRoom): void {
  const link = (): RoomLink => {
    if (!watched.room) throw new Error(NO_ROOM)
    return watched.room.link
  }
  registry.add({
    name: 'net',
    help: "The link to the room: round trip, bytes each way, and the room's tick time and errors",
    run: () => {
      const data = reportOf(link(), watched)
      const rows = [...linkRows(data), ...traitRows(data), ...roomRows(data)].filter((row) => row !== null)
      const lines = [
        `${data.url}: ${data.state}`,
        table([
          ...rows.map(({ label, value, why }) => [label, value ?? `- (${why})`]),
          ['shapes', data.allowEdits ? `${data.shapes.count}, ${onOff(data.shapes.shown)}` : '- (no development room)'],
        ]),
        data.hold && `no tick can run: ${data.hold}`,
        data.problem,
        watched.shapesProblem,
        ...errorLines(data),
      ]
      return { text: lines.filter(Boolean).join('\n'), data }
    },
  })
  registry.add({
    name: 'net lag',
    help: "Add this many milliseconds to this page's round trip. 0 ends it",
    args: { ms: { type: 'number', min: 0, max: MAX_LAG_MS } },
    run: ({ ms }) => {
      link().lagMs = ms
      return ms > 0 ? `${ms} ms are added to the round trip` : 'no lag is added'
    },
  })
  registry.add({
    name: 'net drop',
    help: 'Cut the link to the room, and let it come back after some seconds',
    args: { seconds: { type: 'number', min: 0, max: MAX_DROP_SECONDS, default: 2 } },
    run: ({ seconds }) => {
      if (link().state !== 'joined') throw new Error(`the link is ${link().state}, so there is none to cut`)
      link().drop(seconds * 1000)
      return `cut the link for ${seconds} s`
    },
  })
  registry.add({
    name: 'net shapes',
    help: "Show or hide what the room's systems draw",
    args: { state: FLIP },
    run: ({ state }) => {
      if (!link().welcome.allowEdits)
        throw new Error('only a development room sends its shapes. Start the room with allowEdits or ROOM_EDITS=1')
      watched.showsShapes = switched(watched.showsShapes, state)
      const { marks, channels } = watched.shapes
      const names = channels.size > 0 ? ` in ${[...channels.values()].join(', ')}` : ''
      const text = `the room's shapes are ${onOff(watched.showsShapes)}: ${plural(marks.length, 'shape')}${names}`
      return [text, watched.shapesProblem].filter(Boolean).join('; ')
    },
  })
}
