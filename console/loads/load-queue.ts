// This function is sent to the page as text, so it can use nothing from outside itself.

/** One stage of a load, such as a request or a decode, with its place in the queue. */
export interface Turn {
  /** The result is there. `deliver` hands it to the page, once the turns before this one are over. */
  arrive(deliver: () => void): void
  /** No result will come. */
  cancel(): void
}

export interface LoadQueue {
  /** Takes a place for a stage that the page has just asked for. */
  ask(name: string): Turn
  /** For the chunks of one response. Each goes to the head, since whatever is there may be waiting for it. */
  chunksOf(name: string): () => Turn
  /** Resolves when the queue is empty, to the number of turns that there have been. */
  drained(): Promise<number>
}

/**
 * Hands the results of the page's loads over one at a time, in the order in which they were asked for. A stage that the
 * page asks for on getting a result takes that result's place, so a load ends, decoding included, before the next one.
 * `scriptsLoaded` resolves when no script is on its way: an `import()` cannot be held back, so it always goes first.
 * `setTimeout` is the browser's own, which a pause does not hold.
 */
export function createLoadQueue(
  patienceMs: number,
  scriptsLoaded: () => Promise<unknown>,
  setTimeout: (work: () => void, ms: number) => unknown,
): LoadQueue {
  const TICK_MS = 100
  interface Entry {
    readonly name: string
    /** When the queue stops waiting for it. */
    readonly dueMs: number
    /** How long it and the stages that led to it have been at the head. */
    headMs: number
    deliver?: () => void
  }
  const warn = console.warn.bind(console)
  const { scheduler } = window as { scheduler?: { postTask(work: () => void, options: object): unknown } }
  const postTask = scheduler?.postTask.bind(scheduler)

  const queue: Entry[] = []
  const parsed = new Promise((resolve) => window.addEventListener('DOMContentLoaded', resolve, true))
  /** The stage whose result the page is handling, and the place for the next one that it asks for. */
  let handling: { entry: Entry; place: number } | null = null
  /** Counted in ticks, so that time in which the page's thread is blocked is not held against a load. */
  let nowMs = 0
  let ticking = false
  let delivering = false
  let turns = 0

  const task = (priority: string): Promise<void> =>
    new Promise((resolve) => {
      postTask?.(resolve, { priority })
      setTimeout(resolve, postTask ? TICK_MS : 0)
    })

  /** Lets the page finish what it has begun, such as a React render, so that the next result does not race with it. */
  async function calm(): Promise<void> {
    await parsed
    await task('background')
    await scriptsLoaded()
  }

  async function deliverInOrder(): Promise<void> {
    if (delivering || !queue[0]?.deliver) return
    delivering = true
    await calm()
    while (queue[0]?.deliver) {
      const entry = queue.shift()!
      handling = { entry, place: 0 }
      entry.deliver!()
      await task('user-blocking')
      handling = null
      await calm()
    }
    delivering = false
  }

  function warnOf({ name }: Entry): void {
    if (queue.some(({ deliver }) => deliver))
      warn(`wirehud: ${name} kept other loads waiting for ${patienceMs / 1000} s. They go on, so their order may vary.`)
  }

  function remove(entry: Entry): void {
    const place = queue.indexOf(entry)
    if (place < 0) return
    queue.splice(place, 1)
    if (handling && place < handling.place) handling.place--
    void deliverInOrder()
  }

  function tick(): void {
    nowMs += TICK_MS
    if (queue.length > 0) queue[0].headMs += TICK_MS
    for (const entry of queue.filter(({ deliver, dueMs }) => !deliver && dueMs <= nowMs)) {
      warnOf(entry)
      remove(entry)
    }
    ticking = queue.length > 0 || delivering
    if (ticking) setTimeout(tick, TICK_MS)
  }

  function add(entry: Entry, place: number): Turn {
    turns++
    queue.splice(place, 0, entry)
    if (handling && place <= handling.place) handling.place++
    if (!ticking) setTimeout(tick, TICK_MS)
    ticking = true
    return {
      arrive(deliver) {
        if (!queue.includes(entry)) return deliver()
        entry.deliver = deliver
        void deliverInOrder()
      },
      cancel: () => remove(entry),
    }
  }

  return {
    ask(name) {
      const entry = { name, dueMs: nowMs + patienceMs, headMs: 0 }
      if (!handling) return add(entry, queue.length)
      // A chain that never ends, such as polling, has to let the others by.
      if (handling.entry.headMs < patienceMs) return add({ ...entry, headMs: handling.entry.headMs }, handling.place)
      warnOf(handling.entry)
      return add(entry, queue.length)
    },
    chunksOf(name) {
      const dueMs = nowMs + patienceMs
      return () =>
        nowMs < dueMs ? add({ name, dueMs, headMs: 0 }, 0) : { arrive: (deliver) => deliver(), cancel() {} }
    },
    async drained() {
      while (queue.length > 0 || delivering) await new Promise((resolve) => setTimeout(() => resolve(null), 10))
      return turns
    },
  }
}
