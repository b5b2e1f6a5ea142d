import type { Arrangement, DrawData, DrawSources, DrawsReport } from '../../../console/verbs/draws.ts'
import type { PixelHistory } from '../../../console/verbs/pixel.ts'
import { arrange, type Group } from './arrange.ts'
import { DrawNames, materialName } from './draw-names.ts'
import { DrawTimer } from './draw-times.ts'
import { DrawWatcher } from './draw-watcher.ts'
import type { Draw, FrameDraws } from './frame-draws.ts'
import type { DrawsNeeds } from './needs.ts'
import { PixelTracer } from './pixel-history.ts'
import { Stepper } from './stepper.ts'

/** What the panel and the verbs both work on. */
export class DrawsModel implements DrawSources {
  arrangement: Arrangement = { search: '', group: 'pass', sort: 'order' }
  /** The last pixel that was asked about. */
  pixel: PixelHistory | null = null
  readonly names: DrawNames
  readonly watcher: DrawWatcher
  readonly timer: DrawTimer
  readonly stepper: Stepper
  readonly #tracer: PixelTracer
  readonly #needs: DrawsNeeds

  constructor(needs: DrawsNeeds) {
    this.#needs = needs
    this.names = new DrawNames(needs)
    this.watcher = new DrawWatcher(needs)
    this.timer = new DrawTimer(needs, this.watcher)
    this.stepper = new Stepper(needs, this.watcher, this.names)
    this.#tracer = new PixelTracer(needs, this.watcher, this.names)
  }

  get masked(): boolean {
    return this.#needs.golden
  }

  passNames(): string[] {
    return this.#needs.history.passes.map(({ name }) => name)
  }

  /** Throws if the game cannot be grouped that way. */
  check({ group }: Arrangement): void {
    if (group === 'component' && !this.names.readComponents())
      throw new Error(
        'this game has no react-three-fiber components that wirehud can read. Group by material or geometry',
      )
  }

  groupsOf(list: FrameDraws, arrangement: Arrangement): Group[] {
    return arrange(list.draws, arrangement, {
      nameOf: ({ call }) => this.names.of(call).name,
      msOf: (draw) => this.timer.msOf(list, draw),
      componentOf: this.names.componentFinder(),
    })
  }

  dataOf(list: FrameDraws, draw: Draw): DrawData {
    const { n, pass, call } = draw
    const [triangles, instances] = call.indirect ? [null, null] : [call.triangles, call.instances]
    const material = materialName(call.material)
    const gpuMs = this.timer.msOf(list, draw)
    return {
      n,
      pass,
      ...this.names.of(call),
      material,
      triangles,
      instances,
      gpuMs,
      ...(call.bundled && { bundled: true }),
    }
  }

  async report(arrangement: Arrangement, timeFirst = false): Promise<DrawsReport> {
    const list = await (timeFirst ? this.timer.run() : this.watcher.next())
    this.check(arrangement)
    const groups = this.groupsOf(list, arrangement).map(({ name, draws, triangles, gpuMs }) => {
      return { name, triangles, gpuMs, draws: draws.map((draw) => this.dataOf(list, draw)) }
    })
    return { groups, calls: list.draws.length, gameCalls: this.gameCalls(list) }
  }

  /** How many draw calls the game itself made in a frame that was listed by drawing it again. */
  gameCalls(list: FrameDraws): number {
    const { history } = this.#needs
    return list.frame === history.count ? history.calls : list.draws.length
  }

  async showUpTo(n: number): Promise<string> {
    await this.stepper.show(n)
    return this.stepper.caption
  }

  showAll(): void {
    this.stepper.set(null)
  }

  async tracePixel(x: number, y: number): Promise<PixelHistory> {
    this.pixel = await this.#tracer.trace(x, y)
    return this.pixel
  }
}
