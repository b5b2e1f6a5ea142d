// These functions are sent to the page as text, so they can use nothing from outside themselves.
// Each passes one kind of load through the queue. The work starts at once, as without us, and only its result waits.
import type { LoadQueue, Turn } from './load-queue.ts'

/** `fetch`, the readers of its body, and the browser's decoders. */
function orderPromises(queue: LoadQueue): void {
  type Call = (...args: unknown[]) => Promise<unknown>
  /** A proxy keeps the function's name and length. A browser that lacks the function is left as it is. */
  const wrap = (owner: object | undefined, name: string, around: (call: Call, args: unknown[]) => unknown): void => {
    const original = owner && (Reflect.get(owner, name) as Call | undefined)
    if (!original) return
    const apply = (target: Call, self: unknown, args: unknown[]): unknown => around(target.bind(self), args)
    Reflect.set(owner, name, new Proxy(original, { apply }))
  }
  const inTurn = <T>(work: Promise<T>, turn: Turn): Promise<T> =>
    new Promise((resolve, reject) => {
      work.then(
        (value) => turn.arrive(() => resolve(value)),
        (error: unknown) => turn.arrive(() => reject(error)),
      )
    })

  const readers = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']
  const plain: [object | undefined, string[]][] = [
    [window, ['createImageBitmap']],
    [Response.prototype, readers],
    [Blob.prototype, readers],
    [HTMLImageElement.prototype, ['decode']],
    [FontFace.prototype, ['load']],
    [globalThis.WebAssembly, ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming']],
  ]
  for (const [owner, names] of plain)
    for (const name of names) wrap(owner, name, (call, args) => inTurn(call(...args), queue.ask(`${name}()`)))

  wrap(globalThis.BaseAudioContext?.prototype, 'decodeAudioData', (decode, [data, ...callbacks]) => {
    const [onDone, onError] = callbacks as (((result: unknown) => void) | undefined)[]
    const decoded = inTurn(decode(data), queue.ask('decodeAudioData()'))
    if (onDone || onError) decoded.then(onDone, onError ?? (() => {})).catch(reportError)
    // A promise of its own, so that a failure that nobody handles is still reported.
    return onError ? decoded : decoded.then()
  })

  /** An unread response keeps its connection, which an earlier load may need. Returns a function that stops reading. */
  const readAhead = (response: Response): (() => void) => {
    const stop = new AbortController()
    response
      .clone()
      .body?.pipeTo(new WritableStream(), { signal: stop.signal })
      .catch(() => {})
    return () => stop.abort()
  }
  const orderChunks = ({ body, headers, url }: Response): void => {
    if (!body || /event-stream|ndjson|x-mixed-replace/.test(headers.get('content-type') ?? '')) return
    wrap(body, 'getReader', (getReader, options) => {
      const reader = getReader(...options)
      const nextTurn = queue.chunksOf(url)
      wrap(reader, 'read', (read, args) => inTurn(read(...args), nextTurn()))
      return reader
    })
  }
  wrap(window, 'fetch', async (fetch, args) => {
    const [input, init] = args as [RequestInfo | URL, RequestInit?]
    const request = input instanceof Request ? input : { url: String(input), signal: null }
    let stopReading = (): void => {}
    const answered = (fetch(...args) as Promise<Response>).then((response) => {
      stopReading = readAhead(response)
      return response
    })
    const response = await inTurn(answered, queue.ask(request.url.slice(0, 200)))
    stopReading()
    // The page may have aborted it while it waited.
    const signal = init?.signal === undefined ? request.signal : init.signal
    signal?.throwIfAborted()
    orderChunks(response)
    return response
  })
}

/** The `load` and `error` events of an image whose `src` a script has set. */
function orderImages(queue: LoadQueue): void {
  const turns = new WeakMap<EventTarget, Turn>()
  const hold = (event: Event): void => {
    const image = event.currentTarget!
    const turn = turns.get(image)
    if (!turn || !event.isTrusted) return
    event.stopImmediatePropagation()
    turn.arrive(() => {
      turns.delete(image)
      image.dispatchEvent(new Event(event.type))
    })
  }
  const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src')!
  Object.defineProperty(HTMLImageElement.prototype, 'src', {
    ...source,
    set(this: HTMLImageElement, url: string) {
      source.set!.call(this, url)
      turns.get(this)?.cancel()
      turns.delete(this)
      // These may never load.
      if (this.loading === 'lazy' || this.ownerDocument !== document) return
      turns.set(this, queue.ask(this.src.slice(0, 200)))
      for (const type of ['load', 'error']) this.addEventListener(type, hold, true)
    },
  })
}

/** The events with which an `XMLHttpRequest` ends. */
function orderRequests(queue: LoadQueue): void {
  const states = new WeakMap<object, { name: string; waits: boolean; turn?: Turn; held: Event[] }>()
  const hold = (event: Event): void => {
    const request = event.currentTarget as XMLHttpRequest
    const state = states.get(request)
    if (!state?.turn || !event.isTrusted || request.readyState !== request.DONE) return
    event.stopImmediatePropagation()
    state.held.push(event instanceof ProgressEvent ? new ProgressEvent(event.type, event) : new Event(event.type))
    if (event.type !== 'loadend') return
    state.turn.arrive(() => {
      for (const held of state.held) request.dispatchEvent(held)
    })
  }
  const forget = (request: object): void => {
    states.get(request)?.turn?.cancel()
    states.delete(request)
  }
  window.XMLHttpRequest = class XMLHttpRequest extends window.XMLHttpRequest {
    constructor() {
      super()
      // Listeners run in the order in which they were added, so ours have to be the first.
      for (const type of ['readystatechange', 'load', 'error', 'timeout', 'loadend'])
        this.addEventListener(type, hold, true)
    }

    override open(...args: [string, string | URL, boolean?]): void {
      forget(this)
      const url = String(args[1])
      // The Vite plugin's requests for source files are not the game's.
      const waits = (args.length < 3 || Boolean(args[2])) && !url.endsWith('/@wirehud/sources')
      states.set(this, { name: url.slice(0, 200), waits, held: [] })
      super.open(...(args as [string, string]))
    }

    override send(body?: Document | XMLHttpRequestBodyInit | null): void {
      const state = states.get(this)
      super.send(body)
      if (state?.waits && states.get(this) === state) state.turn = queue.ask(state.name)
    }

    override abort(): void {
      forget(this)
      super.abort()
    }
  }
}

/** The jobs of three's Draco, KTX2 and meshopt workers, and of troika's for text. Other messages may get no answer, so they are left alone. */
function orderDecoders(queue: LoadQueue): void {
  type Message = Partial<Record<'type' | 'id' | 'source' | 'mode' | 'messageId' | 'action', unknown>> | null | undefined
  const jobs = new WeakMap<object, { id: unknown; turn: Turn }[]>()
  const isJob = (message: Message): boolean =>
    message?.type === 'decode' ||
    message?.type === 'transcode' ||
    (message?.messageId !== undefined && (message.action === 'registerModule' || message.action === 'callModule')) ||
    (message?.id !== undefined && message.source instanceof Uint8Array && message.mode !== undefined)
  const idOf = (message: Message): unknown => message?.id ?? message?.messageId
  const hold = (event: MessageEvent<Message>): void => {
    const worker = event.currentTarget!
    const waiting = jobs.get(worker)!
    const at = waiting.findIndex(({ id }) => id === idOf(event.data))
    if (at < 0 || !event.isTrusted) return
    event.stopImmediatePropagation()
    const [{ turn }] = waiting.splice(at, 1)
    turn.arrive(() => worker.dispatchEvent(new MessageEvent('message', { data: event.data, ports: [...event.ports] })))
  }
  const forget = (worker: object): void => {
    for (const { turn } of jobs.get(worker)!.splice(0)) turn.cancel()
  }
  window.Worker = class Worker extends window.Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options)
      jobs.set(this, [])
      this.addEventListener('message', hold, true)
      this.addEventListener('error', () => forget(this))
    }

    override postMessage(message: Message, transfer?: Transferable[] | StructuredSerializeOptions): void {
      super.postMessage(message, transfer as Transferable[])
      if (isJob(message)) jobs.get(this)!.push({ id: idOf(message), turn: queue.ask("a worker's decoding") })
    }

    override terminate(): void {
      forget(this)
      super.terminate()
    }
  }
}

export const LOAD_HOOKS = [orderPromises, orderImages, orderRequests, orderDecoders]
