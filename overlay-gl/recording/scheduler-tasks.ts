import { wrapMethod } from '../../engine/base/wrap-method.ts'
import { nextTask, real } from '../../engine/time/real-time.ts'

const PATIENCE_MS = 100

/**
 * React's scheduler, and others like it, post null to a port to get a task. The browser would put that task before or
 * after the next input as it likes. So the message waits here, and is dispatched by hand to the port at the other end.
 */
export class SchedulerTasks {
  /** The ports that have been posted to. Null while the page loads, when messages go at once. */
  waiting: MessagePort[] | null = null
  readonly #post = Reflect.get(MessagePort.prototype, 'postMessage') as (...args: unknown[]) => void
  /** Null for a port whose tasks do not read the clock. */
  readonly #otherEnds = new WeakMap<MessagePort, EventTarget | null>()
  /** The messages that the browser is delivering to ends that are not known yet. */
  readonly #underWay = new Set<{ port: MessagePort; begin: () => void; arrived: () => void }>()

  constructor() {
    const post = this.#post
    const take = (port: MessagePort): unknown => this.waiting?.push(port) ?? this.#send(port)
    MessagePort.prototype.postMessage = function postMessage(this: MessagePort, ...args: unknown[]): void {
      if (args.length === 1 && args[0] === null) take(this)
      else post.apply(this, args)
    }
    // Nothing leads from a port to its other end. But a scheduler's task reads the clock, and its event has that end.
    wrapMethod(performance, 'now', (now) => () => {
      if (this.#underWay.size === 1) this.#learn(window.event)
      return now()
    })
  }

  /** Runs the oldest task that waits, and calls `begin` as it starts. Returns a promise if the browser has to deliver it. */
  runNext(begin: () => void): Promise<void> | undefined {
    const port = this.waiting!.shift()!
    const otherEnd = this.#otherEnds.get(port)
    if (!otherEnd) return this.#send(port, begin)
    begin()
    otherEnd.dispatchEvent(new MessageEvent('message'))
    return undefined
  }

  async #send(port: MessagePort, begin = (): void => {}): Promise<void> {
    this.#post.call(port, null)
    if (this.#otherEnds.has(port)) return begin()
    // Messages to different ports arrive in any order, so one of our own cannot show that this one has.
    const message = { port, begin, arrived() {} }
    this.#underWay.add(message)
    await new Promise<void>((resolve) => {
      message.arrived = resolve
      real.setTimeout(resolve, PATIENCE_MS)
    })
    await nextTask()
    this.#underWay.delete(message)
    if (this.#otherEnds.has(port)) return
    if (this.waiting) this.#otherEnds.set(port, null)
    begin()
  }

  #learn(event: Event | undefined): void {
    const [{ port, begin, arrived }] = this.#underWay
    const isTask = event instanceof MessageEvent && event.target instanceof MessagePort && event.data === null
    if (!isTask || this.#otherEnds.has(port)) return
    this.#otherEnds.set(port, event.target!)
    begin()
    arrived()
  }
}
