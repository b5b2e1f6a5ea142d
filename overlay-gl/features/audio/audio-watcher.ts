import { quote } from '../../../engine/base/text.ts'
import { wrapMethod } from '../../../engine/base/wrap-method.ts'

/** A three.js AudioListener. */
interface Listener {
  readonly context: AudioContext
  readonly gain: AudioNode
  readonly filter: AudioNode | null
}
export type AudioSource = AudioContext | Listener

type Factories = Record<string, (...args: unknown[]) => unknown>

/** Counts one audio context's voices and meters its output. It only listens: nothing of its own reaches a speaker. */
export class AudioWatcher {
  readonly context: AudioContext
  /** The last node before the destination, if it is known. */
  readonly #master: () => AudioNode | undefined
  readonly #meter: AnalyserNode
  readonly #samples = new Float32Array(2048)
  readonly #undo: (() => void)[] = []
  /** When each started source begins, in the context's seconds. */
  readonly #voices = new Map<AudioNode, number>()
  /** Nodes that go straight to the destination. The meter is connected to them. */
  readonly #tapped = new Set<AudioNode>()
  #sawVoice = false
  #sawOutput = false
  #disposed = false

  constructor(source: AudioSource, output?: AudioNode) {
    const listener = source && 'gain' in source ? source : null
    const context = listener?.context ?? (source as AudioContext)
    if (typeof context?.createAnalyser !== 'function') {
      throw new TypeError(`hud.audio takes an AudioContext or a three.js AudioListener, got ${quote(source)}`)
    }
    if (output && (output.context !== context || output.numberOfOutputs === 0)) {
      throw new TypeError("hud.audio's second argument is the master node: the last before this context's destination")
    }
    this.context = context
    this.#master = () => output ?? listener?.filter ?? listener?.gain
    this.#meter = new AnalyserNode(context, { fftSize: this.#samples.length })
    // Web Audio has no list of its nodes, so they are followed from the calls that make them.
    for (const method in context) {
      if (!method.startsWith('create')) continue
      const undo = wrapMethod(context as unknown as Factories, method, (create) => (...args) => {
        const node = create(...args)
        if (node instanceof AudioNode) this.#follow(node)
        return node
      })
      this.#undo.push(undo)
    }
  }

  /** Sources that are sounding, or null if none was ever seen to start. */
  get voices(): number | null {
    let count = 0
    for (const startsAt of this.#voices.values()) if (startsAt <= this.context.currentTime) count++
    return this.#sawVoice ? count : null
  }

  /** Whether the level can change from one moment to the next. */
  get metering(): boolean {
    return (this.#sawOutput || this.#master() !== undefined) && this.context.state === 'running'
  }

  /** The RMS and the peak of the last 2,048 samples, from 0 to 1, or null if no output node is known. */
  level(): { rms: number; peak: number } | null {
    const master = this.#master()
    if (master) {
      for (const node of this.#tapped) if (node !== master) this.#untap(node)
      // Reconnect on every read, because the game's `disconnect()` also disconnects the meter.
      this.#tap(master)
    } else if (!this.#sawOutput) return null
    const samples = this.#samples
    this.#meter.getFloatTimeDomainData(samples)
    let squares = 0
    let peak = 0
    for (let i = 0; i < samples.length; i++) {
      squares += samples[i] ** 2
      peak = Math.max(peak, Math.abs(samples[i]))
    }
    return { rms: Math.sqrt(squares / samples.length), peak }
  }

  dispose(): void {
    this.#disposed = true
    for (const undo of this.#undo) undo()
    for (const node of this.#tapped) this.#untap(node)
    this.#voices.clear()
  }

  #tap(node: AudioNode): void {
    AudioNode.prototype.connect.call(node, this.#meter as never)
    this.#tapped.add(node)
  }

  #untap(node: AudioNode): void {
    if (!this.#tapped.delete(node)) return
    try {
      AudioNode.prototype.disconnect.call(node, this.#meter as never, undefined as never)
    } catch {
      // The game has disconnected it already.
    }
  }

  #follow(node: AudioNode): void {
    const calls = node as unknown as Factories
    const after = (method: string, note: (first: unknown) => void): void => {
      wrapMethod(calls, method, (original) => (...args) => {
        const result = original(...args)
        if (!this.#disposed) note(args[0])
        return result
      })
    }
    if (node instanceof AudioScheduledSourceNode) {
      after('start', (when) => {
        this.#sawVoice = true
        this.#voices.set(node, Number(when ?? 0))
      })
      node.addEventListener('ended', () => {
        this.#voices.delete(node)
        this.#untap(node)
      })
    }
    if (this.#master()) return
    after('connect', (to) => {
      if (to !== this.context.destination) return
      this.#sawOutput = true
      this.#tap(node)
    })
    after('disconnect', (from) => {
      if (typeof from !== 'object' || from === this.context.destination) this.#untap(node)
    })
  }
}
