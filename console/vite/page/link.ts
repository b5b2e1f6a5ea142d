// This function is also sent to the page as text, so it can use nothing from outside itself.
import type { LineDebugger } from '../../../engine/debugger/line-debugger.ts'
import type { PluginLink, Sources } from '../../../engine/debugger/plugin-link.ts'
import type { Answer, Call, CHANGED } from './protocol.ts'

export interface LinkSettings {
  /** The description of `PLUGIN`. */
  readonly key: string
  readonly url: string
  readonly writable: boolean
  readonly options: object
}

/** Leaves the link in the page. Requests are XMLHttpRequests, since the load hooks would hold the body of a fetch. */
export function linkPage({ key, url, writable, options }: LinkSettings, lineDebugger: LineDebugger | null): void {
  const changed: typeof CHANGED = 'wirehud:changed'
  // The game may replace the class, or add a <base>.
  const Request = XMLHttpRequest
  const address = location.origin + url

  const ask = <Result>(call: Call): Promise<Result> =>
    new Promise((resolve, reject) => {
      const request = new Request()
      request.open('POST', address)
      request.setRequestHeader('Content-Type', 'application/json')
      request.responseType = 'json'
      request.onload = () => {
        const { result, error } = (request.response ?? {}) as Answer
        if (error === undefined && request.status === 200) resolve(result as Result)
        else reject(new Error(error ?? `the dev server answered with status ${request.status}. Reload the page`))
      }
      request.onerror = () => reject(new Error('the dev server does not answer. Start it, and try again'))
      request.send(JSON.stringify(call))
    })

  const sources: Sources = {
    writable,
    list: () => ask({ method: 'list' }),
    read: (file) => ask({ method: 'read', file }),
    save: (file, text, hash) => ask({ method: 'save', file, text, hash }),
    baseline: (file) => ask({ method: 'baseline', file }),
    locate: (places) => ask({ method: 'locate', places, loadedMs: performance.timeOrigin }),
    openOutside: (place) => ask({ method: 'open', place }),
    onChange(listener) {
      const hear = (event: Event): void => listener((event as CustomEvent<string>).detail)
      addEventListener(changed, hear)
      return () => removeEventListener(changed, hear)
    },
  }
  const link: PluginLink = { options, sources, debugger: lineDebugger }
  Reflect.set(globalThis, Symbol.for(key), link)
}
