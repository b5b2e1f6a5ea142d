import { quote } from '../../../engine/base/text.ts'
import type { Game, GameOptions } from '../../../engine/simulation/game.ts'
import { isComponent, mountComponent, mountFunction, type RoomScene } from './mount-scene.ts'
import { loadRoomPeers } from './peers.ts'

export interface RoomOptions extends GameOptions {
  /** A function of the world, or a React component, whose name starts with a capital. */
  readonly scene?: RoomScene | undefined
  /** The default is 2567, and 0 takes any free one. */
  readonly port?: number | undefined
  /** The address to listen on. The default is 127.0.0.1. */
  readonly host?: string | undefined
  /** Lets every client edit the world and move the clock. `ROOM_EDITS=1` does the same. */
  readonly allowEdits?: boolean | undefined
  /** The origins whose pages may join, such as `https://game.example`. Pages on loopback always may. */
  readonly origins?: readonly string[] | undefined
  /** The host and port that clients use, if they differ from `host` and `port`, as behind a proxy. */
  readonly publicAddress?: string | undefined
  /** A `redis://` URL. The processes that serve one scene on one Redis share one world. */
  readonly redis?: string | undefined
  /** @internal Set by the scene loader, which can tell from the file's exports. */
  readonly isComponent?: boolean
}

export interface ServedRoom {
  /** For `joinRoom` and `<Game room>`. */
  readonly url: string
  /** With `redis`, it runs only in the process that holds the room. */
  readonly game: Game
  readonly allowEdits: boolean
  /** Disconnects the clients, frees the port and disposes of the game. */
  readonly close: () => Promise<void>
}

const DEFAULT_PORT = 2567
const LOOPBACK = '127.0.0.1'

let serving = false

function checkOptions({
  scene,
  port = 0,
  host = LOOPBACK,
  allowEdits = false,
  publicAddress,
  redis,
}: RoomOptions): void {
  if (scene !== undefined && typeof scene !== 'function' && !isComponent(scene))
    throw new TypeError(`scene takes a function of the world or a component, got ${quote(scene)}`)
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new RangeError(`port takes a whole number up to 65535, got ${quote(port)}`)
  // Node would take an empty host for every address of the machine.
  if (typeof host !== 'string' || !host) throw new TypeError(`host takes an address, got ${quote(host)}`)
  if (typeof allowEdits !== 'boolean') throw new TypeError(`allowEdits takes true or false, got ${quote(allowEdits)}`)
  if (publicAddress !== undefined && (publicAddress.includes('://') || !URL.canParse(`ws://${publicAddress}`)))
    throw new TypeError(`the public address is written as rooms.example:2567, got ${quote(publicAddress)}`)
  if (redis !== undefined && !publicAddress && ['0.0.0.0', '::'].includes(host))
    throw new Error(`on ${host} with Redis, the room needs a public address for other processes to send clients to`)
}

async function start(options: RoomOptions): Promise<ServedRoom> {
  const { scene = () => {}, port = DEFAULT_PORT, host = LOOPBACK, origins = [], publicAddress, redis } = options
  const allowEdits = options.allowEdits === true || process.env.ROOM_EDITS === '1'
  const users = ['serveRoom', 'joinRoom', ...(redis === undefined ? [] : (['a room on Redis'] as const))] as const
  const { listen } = await loadRoomPeers(users, () => import('../../../engine/room/server/listen.ts'))
  const mount = (options.isComponent ?? isComponent(scene)) ? mountComponent : mountFunction
  const mounted = await mount(scene, options)
  let shared
  try {
    if (redis !== undefined) {
      const { connectRedis } = await loadRoomPeers(users, () => import('../../../engine/room/server/redis.ts'))
      shared = await connectRedis(redis)
    }
    const listening = await listen(mounted.game, { host, port, origins, publicAddress, allowEdits, shared })
    const end = async (): Promise<void> => {
      await listening.close()
      serving = false
      await mounted.unmount()
    }
    let ended: Promise<void> | undefined
    const close = (): Promise<void> => {
      ended ??= end()
      return ended
    }
    return { url: listening.url, game: mounted.game, allowEdits, close }
  } catch (error) {
    shared?.disconnect()
    await mounted.unmount()
    throw error
  }
}

/**
 * Runs a scene in Node, for clients to join. A process serves one room at a time.
 * @example const { url, close } = await serveRoom({ scene: Meadow, seed: 7, allowEdits: true })
 */
export async function serveRoom(options: RoomOptions = {}): Promise<ServedRoom> {
  checkOptions(options)
  if (serving) throw new Error('this process already serves a room. Await its close(), or start another process')
  serving = true
  try {
    return await start(options)
  } catch (error) {
    serving = false
    throw error
  }
}
