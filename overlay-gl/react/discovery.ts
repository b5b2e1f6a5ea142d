import type { Notices } from '../../engine/log/notices.ts'
import { real, realNow } from '../../engine/time/real-time.ts'
import type { Hud } from '../hud.ts'
import { commitMark, type FoundPhysics, scan, type TreeScan } from './fiber-tree.ts'
import { bindPhysics, type PhysicsNeeds } from './physics-binding.ts'

/** A game that commits on every frame is scanned this often, and one that seems not to commit this often. */
const BUSY_SCAN_MS = 200
const QUIET_SCAN_MS = 2000
const QUIET_FRAMES = 3
/** A game that sets state on every frame never goes quiet. It counts as loaded this long after its last collider came. */
const RESTLESS_MS = 1000

interface DiscoveryNeeds extends PhysicsNeeds {
  readonly notices: Notices
  readonly pageDrives: () => boolean
}

/** Finds `<Physics>` and `<EffectComposer>` in the tree, and follows them as they come and go. */
export class Discovery {
  physics: FoundPhysics[] = []
  readonly #canvas: HTMLCanvasElement
  readonly #hud: Hud
  readonly #needs: DiscoveryNeeds
  readonly #bound = new Map<object, () => void>()
  #mark: unknown
  #scannedMs = -Infinity
  #disposed = false

  constructor(canvas: HTMLCanvasElement, hud: Hud, needs: DiscoveryNeeds) {
    this.#canvas = canvas
    this.#hud = hud
    this.#needs = needs
  }

  /** Call on each frame. */
  poll(): void {
    const wait = commitMark(this.#canvas) === this.#mark ? QUIET_SCAN_MS : BUSY_SCAN_MS
    if (realNow() - this.#scannedMs >= wait) this.scan()
  }

  scan(): TreeScan | null {
    this.#mark = commitMark(this.#canvas)
    this.#scannedMs = realNow()
    const found = scan(this.#canvas)
    const { notices } = this.#needs
    this.physics = found?.physics ?? []
    const ownLoop = this.physics.some(({ props }) => props.updateLoop === 'independent')
    const free = ownLoop && this.#hud.clock.timeScale !== 1 && !this.#needs.pageDrives()
    notices.keep(
      'wirehud.independent',
      free ? '<Physics updateLoop="independent"> ignores speed. Give <Overlay> the prop pageTime' : '',
      'warning',
    )
    notices.keep(
      'wirehud.fiber',
      found ? '' : 'cannot search this version of R3F: call hud.physics and hud.composer',
      'warning',
    )

    const present = new Set<object>()
    const keep = (key: object, bind: () => () => void): void => {
      present.add(key)
      if (!this.#bound.has(key)) this.#bound.set(key, bind())
    }
    for (const composer of found?.composers ?? []) keep(composer, () => this.#hud.composer(composer))
    for (const { context } of this.physics) {
      const mounted = (): boolean =>
        scan(this.#canvas)?.physics.some((other) => other.context.world === context.world) ?? false
      keep(context.world, () => bindPhysics(this.#needs, context, mounted))
    }
    this.#unbindAllBut(present)

    const timeStep = this.physics[0]?.props.timeStep ?? (this.physics[0] && 1 / 60)
    if (typeof timeStep === 'number' && timeStep > 0) this.#hud.clock.retime(timeStep)
    return found
  }

  /** Resolves when nothing is suspended and React has gone quiet. Colliders mount some renders after their bodies. */
  async loaded(): Promise<void> {
    let quiet = 0
    let colliders = -1
    let changedMs = 0
    while (quiet < QUIET_FRAMES && !this.#disposed) {
      await new Promise((resolve) => real.requestAnimationFrame(resolve))
      const found = this.#disposed ? null : this.scan()
      const count = this.physics.reduce((sum, { context }) => sum + context.world.colliders.len(), 0)
      const loading = found?.suspended || count !== colliders
      if (loading) changedMs = realNow()
      colliders = count
      quiet = loading || (found?.updating && realNow() - changedMs < RESTLESS_MS) ? 0 : quiet + 1
    }
  }

  dispose(): void {
    this.#disposed = true
    this.physics = []
    this.#unbindAllBut(new Set())
  }

  #unbindAllBut(present: ReadonlySet<object>): void {
    for (const [key, undo] of this.#bound) {
      if (present.has(key)) continue
      undo()
      this.#bound.delete(key)
    }
  }
}
