import { type Arrangement, GROUPS, SORTS } from '../../../console/verbs/draws.ts'
import { countText, errorText, plural } from '../../../engine/base/text.ts'
import { rowWithId } from '../../../engine/devtools/tree-rows.ts'
import { devtools } from '../../../engine/scene-subject/default-store.ts'
import type { PanelUi } from '../../ui/panels/panel-ui.ts'
import { theme } from '../../ui/theme.ts'
import type { Group } from './arrange.ts'
import { drawLine, groupLine } from './draw-lines.ts'
import type { DrawsModel } from './draws-model.ts'
import type { Draw, FrameDraws } from './frame-draws.ts'
import type { DrawsNeeds } from './needs.ts'
import { PixelClick } from './pixel-click.ts'
import { pixelRows } from './pixel-rows.ts'

const ROWS = 14
const BUTTONS = ['previous', 'next', 'all', 'time on GPU', 'pick pixel'] as const

const isGroup = (line: Group | Draw): line is Group => 'draws' in line

export class DrawsPanel {
  readonly pixelClick: PixelClick
  readonly #needs: DrawsNeeds
  readonly #model: DrawsModel
  /** The list that the lines were made from. */
  #list: FrameDraws | null = null
  #arrangement: Arrangement | null = null
  #lines: (Group | Draw)[] = []
  #status = ''
  /** The groups that are not as they start: passes start open, and other groups closed. */
  readonly #flipped = new Set<string>()
  /** The number of the draw call that was clicked, or the key of the group. */
  #chosen: number | string | null = null
  #problem = ''
  #asked = false

  constructor(needs: DrawsNeeds, model: DrawsModel) {
    this.#needs = needs
    this.#model = model
    this.pixelClick = new PixelClick(needs, (x, y) => this.#act(() => model.tracePixel(x, y)))
  }

  /** The frame that it shows. */
  get frame(): number | undefined {
    return this.#list?.frame
  }

  /** Lets go of the game's objects. */
  forget(): void {
    if (!this.#list) return
    this.#list = null
    this.#lines = []
  }

  readonly build = (ui: PanelUi): void => {
    const model = this.#model
    const { list, demand } = model.watcher
    if (!this.#needs.panelShown()) demand.want()
    if (!list) return this.#wait(ui)
    this.#asked = false
    this.#arrangeRows(ui)
    if (ui.refresh || !this.#list || this.#arrangement !== model.arrangement) this.#update(list)
    ui.status(this.#status)
    this.#stepRows(ui)
    this.#listRows(ui)
    const gameCalls = model.gameCalls(this.#list!)
    if (gameCalls !== this.#list!.draws.length)
      ui.text(`The held frame was drawn again. The game made ${plural(gameCalls, 'call')}.`, theme.dim)
    if (this.pixelClick.armed) ui.text('Click a pixel of the picture.', theme.accent)
    else if (model.pixel) pixelRows(ui, model.pixel)
    if (this.#problem) ui.text(this.#problem, theme.error)
  }

  #wait(ui: PanelUi): void {
    if (!this.#asked) this.#act(() => this.#model.watcher.next())
    this.#asked = true
    ui.status('waiting for a frame')
    if (this.#problem) ui.text(this.#problem, theme.warning)
  }

  /** A panel runs inside a paint, where nothing may be drawn. */
  #act(work: () => unknown): void {
    const run = async (): Promise<void> => {
      await Promise.resolve()
      try {
        this.#problem = ''
        await work()
      } catch (error) {
        this.#problem = errorText(error)
      }
      await this.#needs.redraw()
    }
    this.#needs.waitFor(run())
  }

  #arrangeRows(ui: PanelUi): void {
    const model = this.#model
    const before = model.arrangement
    const search = ui.textField('search', before.search)
    const group = ui.choice('group', before.group, GROUPS)
    const sort = ui.choice('sort', before.sort, SORTS)
    if (search === before.search && group === before.group && sort === before.sort) return
    this.#problem = ''
    try {
      model.check({ search, group, sort })
      model.arrangement = { search, group, sort }
      if (sort === 'gpu' && sort !== before.sort && !model.timer.hasTimes) this.#act(() => model.timer.run())
    } catch (error) {
      this.#problem = errorText(error)
    }
  }

  #update(list: FrameDraws): void {
    const { arrangement } = this.#model
    const groups = this.#model.groupsOf(list, arrangement)
    this.#list = list
    this.#arrangement = arrangement
    this.#lines = groups.flatMap((group) => (this.#isOpen(group) ? [group, ...group.draws] : group))
    const calls = groups.reduce((sum, { draws }) => sum + draws.length, 0)
    const triangles = groups.reduce((sum, group) => sum + group.triangles, 0)
    const part = calls < list.draws.length ? `${countText(calls)} of ` : ''
    this.#status = `${part}${plural(list.draws.length, 'call')}, ${plural(triangles, 'tri')}`
  }

  #isOpen({ key }: Group): boolean {
    return (this.#model.arrangement.group === 'pass') !== this.#flipped.has(key)
  }

  #stepRows(ui: PanelUi): void {
    const { stepper, timer } = this.#model
    const { pixelClick } = this
    const count = this.#list!.draws.length
    const at = Math.min(stepper.upto ?? count, count)
    const slid = ui.slider('up to', at, 0, Math.max(count, 1), { step: 1 })
    if (slid !== at) this.#stepTo(Math.round(slid))
    const lit = [stepper.upto === null && 'all', timer.running && 'time on GPU', pixelClick.armed && 'pick pixel']
    const clicked = ui.buttons(BUTTONS, { lit: lit.filter((label) => label !== false) })
    if (clicked === 'previous') this.#stepTo(at - 1)
    else if (clicked === 'next') this.#stepTo(stepper.upto === null ? 1 : at + 1)
    else if (clicked === 'all') this.#act(() => stepper.set(null))
    else if (clicked === 'time on GPU') this.#act(() => timer.run())
    else if (clicked && pixelClick.armed) pixelClick.cancel()
    else if (clicked) pixelClick.arm()
  }

  #stepTo(n: number): void {
    const { stepper } = this.#model
    const upto = Math.max(0, Math.min(n, this.#list!.draws.length))
    if (stepper.upto === null) this.#act(() => stepper.show(upto))
    else stepper.set(upto)
  }

  #listRows(ui: PanelUi): void {
    const model = this.#model
    const list = this.#list!
    const lines = this.#lines
    const chosen = model.stepper.upto ?? this.#chosen
    const selected = chosen === null ? -1 : lines.findIndex((line) => (isGroup(line) ? line.key : line.n) === chosen)
    const items = {
      length: lines.length,
      at(i: number) {
        const line = lines[i]
        return isGroup(line) ? groupLine(line, ui.golden) : drawLine(model.dataOf(list, line), ui.golden)
      },
      depthAt: (i: number) => (isGroup(lines[i]) ? 0 : 1),
      openAt: (i: number) => (isGroup(lines[i]) ? this.#isOpen(lines[i]) : null),
    }
    const onFold = (i: number): void => {
      const { key } = lines[i] as Group
      if (!this.#flipped.delete(key)) this.#flipped.add(key)
      this.#arrangement = null
    }
    const clicked = ui.list('rows', selected, items, { rows: ROWS, onFold })
    if (clicked !== selected && clicked >= 0) this.#choose(lines[clicked])
  }

  #choose(line: Group | Draw): void {
    this.#chosen = isGroup(line) ? line.key : line.n
    if (isGroup(line)) return
    const { row } = this.#model.names.of(line.call)
    if (this.#model.stepper.upto !== null) this.#stepTo(line.n)
    this.#act(() => devtools.getState().select(row !== null && rowWithId(row) ? row : null))
  }
}
