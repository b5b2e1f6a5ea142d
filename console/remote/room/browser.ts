// `wirehud/room` in a browser, where no room can be served.
export { joinRoom } from '../../../engine/room/replica/index.ts'
