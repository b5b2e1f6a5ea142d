// Hears of each draw call that three gives a WebGPU encoder for one object. A batch or an ArrayCamera makes several.
import { passDataOf } from '../readback/native-pass.ts'
import type { NativeApi, RenderContext } from '../renderer/internals.ts'

type Encoder = Record<string, (...args: unknown[]) => unknown>

/** It calls `make` to let the call through, and may split the pass before and after. `counts` is null for an indirect call. */
export type EncoderListener = (counts: { vertices: number; instances: number } | null, make: () => void) => void

/** `bundleEncoders` has one for each layer, where a pass draws to several at once. */
interface PassState {
  currentPass: Encoder | null
  bundleEncoders?: Encoder[] | undefined
}

function listening(send: (name: string, args: unknown[]) => void, listener: EncoderListener): Encoder {
  const call = (name: string, args: unknown[]): void => {
    if (!name.startsWith('draw')) return send(name, args)
    const [vertices, instances] = args as number[]
    listener(name.endsWith('Indirect') ? null : { vertices, instances }, () => send(name, args))
  }
  return new Proxy(
    {},
    {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          call(name, args),
    },
  )
}

/** Has three set all of the next draw call's state, whatever it has set before. */
function forgetState(state: PassState): void {
  const currentSets = { attributes: {}, bindingGroups: [], pipeline: null, index: null }
  Object.assign(state, { currentSets, currentStencilRef: -1, currentBlendAlpha: NaN })
}

function hearLayers(state: PassState, layers: Encoder[], draw: () => void, listener: EncoderListener): void {
  state.bundleEncoders = layers.map((layer) => listening((name, args) => layer[name](...args), listener))
  try {
    draw()
  } finally {
    state.bundleEncoders = layers
  }
}

/** `draw` is three's own. */
export function hearEncoder(api: NativeApi, context: RenderContext, draw: () => void, listener: EncoderListener): void {
  const state = passDataOf(api, context) as unknown as PassState
  if (!state.currentPass) return hearLayers(state, state.bundleEncoders ?? [], draw, listener)
  const settings: [name: string, args: unknown[]][] = []
  let pass = state.currentPass
  let passWithSettings = pass
  const send = (name: string, args: unknown[]): void => {
    if (state.currentPass !== facade) pass = state.currentPass!
    // A listener has split the pass, and the new half has no state.
    if (pass !== passWithSettings) for (const [setter, values] of settings) pass[setter](...values)
    passWithSettings = pass
    if (name.startsWith('set')) settings.push([name, args])
    pass[name](...args)
  }
  const facade = listening(send, (counts, make) => {
    state.currentPass = pass
    listener(counts, make)
    pass = state.currentPass
    state.currentPass = facade
  })
  forgetState(state)
  state.currentPass = facade
  try {
    draw()
  } finally {
    if (state.currentPass === facade) state.currentPass = pass
    forgetState(state)
  }
}
