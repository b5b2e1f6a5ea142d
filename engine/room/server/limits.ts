// What a room lets its clients cost. docs/rooms.md lists these.

export const MAX_PLAYERS = 64
/** For each client. Further requests are refused. */
export const MAX_REQUESTS_PER_SECOND = 240
/** A client that sends more is disconnected. */
export const MAX_MESSAGES_PER_SECOND = 1000
/** A client is sent nothing while more than this waits in its socket. */
export const MAX_BUFFERED_BYTES = 256 * 1024
/** A client that goes on asking while it reads nothing is disconnected beyond this. */
export const MAX_WAITING_ANSWERS = 1000
export const MAX_SOCKETS = 512
export const SEAT_KEPT_SECONDS = 30
/** How far from the origin a corner of a route may be. */
export const MAX_ROUTE_METRES = 1e6
