export * from './browser.ts'
export { type RoomOptions, type ServedRoom, serveRoom } from './serve-room.ts'
