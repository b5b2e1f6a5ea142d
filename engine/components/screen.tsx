import { useThree } from '@react-three/fiber'
import { type CSSProperties, type ReactNode, useContext, useEffect, useId, useLayoutEffect, useRef } from 'react'
import { createRoot, type Root } from 'react-dom/client'
import { quote } from '../base/text.ts'
import type { Point } from '../simulation/maps.ts'
import { AnchorContext } from './anchor-layer.tsx'
import { GameContext, NodeContext, useGame, useHeadless } from './context.ts'

const BACKDROP: CSSProperties = { position: 'absolute', inset: 0, display: 'grid', placeItems: 'center' }

function Layer({ children }: { children: ReactNode }): null {
  const game = useGame()
  const canvas = useThree((state) => state.gl.domElement)
  const root = useRef<Root>(null)
  useLayoutEffect(() => {
    const layer = canvas.parentNode!.appendChild(canvas.ownerDocument.createElement('div'))
    layer.style.cssText = 'position: absolute; inset: 0; pointer-events: none'
    const own = createRoot(layer)
    root.current = own
    return () => {
      layer.remove()
      // One root cannot be unmounted while another renders.
      queueMicrotask(() => own.unmount())
    }
  }, [canvas])
  useLayoutEffect(() => root.current!.render(<GameContext value={game}>{children}</GameContext>))
  return null
}

export interface ScreenProps {
  /** Has it follow the entity around it. Its bottom centre is this far from the entity, along the world's axes. */
  anchor?: Point | undefined
  /** Has it follow the entity, and hides it more than this many metres from the camera. */
  within?: number | undefined
  children: ReactNode
}

function Anchored({ anchor = [0, 0, 0], within = Infinity, children }: ScreenProps): null {
  const game = useGame()
  const node = useContext(NodeContext)
  const layer = useContext(AnchorContext)
  const key = useId()
  if (!node || node.kind === 'camera' || node.kind === 'world')
    throw new Error('a <Screen> with anchor or within goes inside an <Entity> or a <Player>')
  if (!Array.isArray(anchor) || anchor.length !== 3 || !anchor.every(Number.isFinite))
    throw new TypeError(`anchor takes [x, y, z] in metres from the entity, got ${quote(anchor)}`)
  if (typeof within !== 'number' || !(within >= 0))
    throw new RangeError(`within takes metres from the camera, got ${quote(within)}`)
  useLayoutEffect(() => {
    const content = (
      <GameContext value={game}>
        <NodeContext value={node}>{children}</NodeContext>
      </GameContext>
    )
    layer?.set(key, { object: () => game.views.objects.get(node.id!)?.object, offset: anchor, within, content })
  })
  useLayoutEffect(() => () => layer?.delete(key), [layer, key])
  return null
}

/**
 * HTML over the canvas, which lets the pointer through. Headless, it renders nothing.
 * @example <Player><Screen anchor={[0, 2, 0]} within={30}>Ada</Screen></Player>
 */
export function Screen(props: ScreenProps): ReactNode {
  const headless = useHeadless()
  if (props.anchor !== undefined || props.within !== undefined) return <Anchored {...props} />
  return headless ? null : <Layer>{props.children}</Layer>
}

export interface ModalProps {
  title: string
  /** Whether it holds the game still. The default is true. */
  pause?: boolean
  /** Called by its button, by Enter and by `closeModal`. It should change the trait that has the modal mounted. */
  onClose?: () => void
  /** The button's text. */
  action?: string
  /** For the dialog's element. */
  className?: string
  /** HTML. */
  children?: ReactNode
}

/** A dialog that is on the modal stack for as long as it is mounted. */
export function Modal({ title, pause = true, onClose, action = 'Close', className, children }: ModalProps): ReactNode {
  const game = useGame()
  const headless = useHeadless()
  const latest = useRef(onClose)
  useLayoutEffect(() => {
    latest.current = onClose
  })
  useLayoutEffect(() => {
    const { modals } = game
    const entry = { title, pause, mounted: true, onClose: () => latest.current?.() }
    modals.set([...modals.stack, entry])
    return () => modals.set(modals.stack.filter((other) => other !== entry))
  }, [game, title, pause])

  const closable = onClose !== undefined && !headless
  // Closing is an edit, so that a replay has it.
  const close = (): void => {
    if (game.modals.stack.at(-1)?.title === title) game.edit({ kind: 'close' })
  }
  useEffect(() => {
    if (!closable) return undefined
    const onKey = ({ key, repeat, target }: KeyboardEvent): void => {
      if (key === 'Enter' && !repeat && !(target as Element).matches?.('button, input, textarea, a')) close()
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  })
  return (
    <Screen>
      <div style={BACKDROP}>
        <div role="dialog" aria-label={title} className={className} style={{ pointerEvents: 'auto' }}>
          <h2>{title}</h2>
          {children}
          {closable && <button onClick={close}>{action}</button>}
        </div>
      </div>
    </Screen>
  )
}
