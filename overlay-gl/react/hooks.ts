import { context } from '@react-three/fiber'
import {
  type ContextType,
  useCallback,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react'
import { longForm } from '../../console/argument-types.ts'
import {
  DeclaredVariable,
  type Variable,
  type VariableDefinition,
  type VariableType,
  type VariableValue,
} from '../../console/variable.ts'
import type { ArgumentSpecs, VerbDefinition } from '../../console/verb.ts'
import { type Attached, attachedTo, firstAttached, overlays } from '../attach.ts'
import type { Hud } from '../hud.ts'
import type { PanelOptions } from '../ui/panels/panel-registry.ts'
import type { PanelUi } from '../ui/panels/panel-ui.ts'
import { checkPeers } from './peers.ts'

function onAttachOrDispose(listener: () => void): () => void {
  return overlays.use(() => {
    listener()
    return listener
  })
}

/** The overlay of the Canvas around the component, or else the page's first. It may come later, or never. */
function useOverlay(): Attached | undefined {
  checkPeers()
  const store = useContext(context) as ContextType<typeof context> | null
  const find = (): Attached | undefined => (store ? attachedTo(store.getState().gl) : firstAttached())
  return useSyncExternalStore(onAttachOrDispose, find, () => undefined)
}

function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value)
  useLayoutEffect(() => {
    latest.current = value
  })
  return latest
}

/** Registers while mounted, and again when `declaration` differs in anything but its functions. */
function useRegistration(declaration: unknown, register: (hud: Hud) => () => void): Attached | undefined {
  const attached = useOverlay()
  const hud = attached?.hud
  const latest = useLatest(register)
  const key = JSON.stringify(declaration)
  useEffect(() => hud && latest.current(hud), [hud, key, latest])
  return attached
}

/**
 * A panel for as long as the component is mounted. `build` sees the latest props and state.
 * @example usePanel('player', (ui) => ui.value('health', health))
 */
export function usePanel(name: string, build: (ui: PanelUi) => void, options?: PanelOptions): void {
  const latest = useLatest(build)
  const attached = useRegistration([name, options], (to) => to.panel(name, (ui) => latest.current(ui), options))
  // A demand loop draws no frame for a change of state that only the panel shows.
  useEffect(() => attached?.overlay.panelChanged(name.toLowerCase()))
}

/** @example useVerb({ name: 'heal', args: { hp: 'number' }, run: ({ hp }) => setHealth(health + hp) }) */
export function useVerb<const Specs extends ArgumentSpecs = Record<never, never>>(
  definition: VerbDefinition<Specs>,
): void {
  const latest = useLatest(definition as VerbDefinition)
  useRegistration(definition, (hud) => {
    const args = Object.entries(latest.current.args ?? {}).map(([name, spec]) => {
      const complete = (typed: readonly string[]) => longForm(latest.current.args![name]).complete!(typed)
      return [name, longForm(spec).complete ? { ...longForm(spec), complete } : spec] as const
    })
    return hud.verb({ ...latest.current, args: Object.fromEntries(args), run: (values) => latest.current.run(values) })
  })
}

/**
 * A variable as state. With no overlay it is ordinary state that starts at the default.
 * @example const [gravity, setGravity] = useVariable({ name: 'gravity', type: 'number', default: 9.8 })
 */
export function useVariable<const Type extends VariableType, const Word extends string = never>(
  definition: VariableDefinition<Type, Word>,
): [VariableValue<Type, Word>, (value: VariableValue<Type, Word>) => void] {
  type Value = VariableValue<Type, Word>
  const latest = useLatest(definition)
  const declared = useRef<Variable<Value> | null>(null)
  const [value, setValue] = useState(
    () => new DeclaredVariable(definition as VariableDefinition, { changed() {}, problem() {} }).value as Value,
  )
  const attached = useRegistration(definition, (hud) => {
    const onChange = (next: Value): void => {
      setValue(next)
      latest.current.onChange?.(next)
    }
    const variable = hud.variable<Type, Word>({ ...latest.current, onChange })
    declared.current = variable
    setValue(variable.value)
    return () => {
      declared.current = null
      variable.dispose()
    }
  })
  const rendered = useLatest({ value, attached })
  const set = useCallback(
    (next: Value) => {
      const { current } = rendered
      // Until React has rendered a change, a panel still hands back the old value, which would undo it.
      if (current.attached?.overlay.screen.composition.runner.running && Object.is(next, current.value)) return
      if (declared.current) declared.current.value = next
      else setValue(next)
    },
    [rendered],
  )
  return [value, set]
}
