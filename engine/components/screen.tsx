import { useThree } from '@react-three/fiber'
import { type CSSProperties, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react'
import { createRoot, type Root } from 'react-dom/client'
import { GameContext, useGame, useHeadless } from './context.ts'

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

/** HTML over the canvas, which lets the pointer through. Headless, it renders nothing. */
export function Screen({ children }: { children: ReactNode }): ReactNode {
  return useHeadless() ? null : <Layer>{children}</Layer>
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
