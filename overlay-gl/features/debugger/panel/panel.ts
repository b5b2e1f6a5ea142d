import { countText, plural } from '../../../../engine/base/text.ts'
import type { LineDebugger, LineStop, StackFrame } from '../../../../engine/debugger/line-debugger.ts'
import { placeText } from '../../../../engine/places/places.ts'
import { devtools } from '../../../../engine/scene-subject/default-store.ts'
import type { PanelUi } from '../../../ui/panels/panel-ui.ts'
import type { RowCursor } from '../../../ui/row-cursor.ts'
import { theme } from '../../../ui/theme.ts'
import type { SourceView } from '../../editor/source-view.ts'
import { buttonsRow } from './buttons-row.ts'
import { breakpointEntry, conditionText, frameEntry, shortPlace, variableEntry, watchEntry } from './entries.ts'
import { keysText } from './keys.ts'
import { headingRow, itemsThatFit, messageRows, paneRows, removableRow } from './rows.ts'
import { type Command, COMMANDS, type Transport } from './transport.ts'
import { VariableTree } from './variable-tree.ts'
import { Watches } from './watches.ts'

const STACK_ROWS = 4
const VARIABLE_ROWS = { least: 6, most: 24 }
/** The rest of the panel, with a note and a few watches and breakpoints. */
const OTHER_ROWS = 24

const RECORDING = 'A recording: the frame has finished, and values are as they were at this statement.'
const RUNNING = 'Not stopped at a line. Set a breakpoint, or press break next.'
const WAITING = 'Waiting for the next statement to run. Press break next to stop waiting.'

const REASONS: Record<LineStop['reason'], string> = {
  breakpoint: 'breakpoint',
  step: 'step',
  next: 'next statement',
  error: 'error',
}

const TIPS: Record<Command, string> = {
  continue: 'Run on to the next breakpoint',
  over: 'Step over calls',
  in: 'Step into a call',
  out: 'Step out of this function',
  back: 'Step back',
  'break next': "Stop at the game's next statement",
}

export class DebuggerPanel {
  readonly #debugger: LineDebugger
  readonly #transport: Transport
  readonly #cursor: RowCursor
  readonly #view: SourceView
  readonly #variables: VariableTree
  readonly #watches: Watches
  /** The key of the row that the arrow keys move from. */
  #selectedVariable = ''
  /** For the variables, as of the last paint, so that a read gives the rows that are in sight. */
  #rowsThatFit = Infinity

  constructor(lineDebugger: LineDebugger, transport: Transport, cursor: RowCursor, view: SourceView) {
    this.#debugger = lineDebugger
    this.#transport = transport
    this.#cursor = cursor
    this.#view = view
    this.#variables = new VariableTree(lineDebugger)
    this.#watches = new Watches(lineDebugger)
  }

  /** Call after each change of the debugger. Two steps can come between paints, and marks compare with the last one. */
  follow(): void {
    if (this.#transport.stopped) this.#variables.update()
    else this.#variables.forget()
  }

  readonly build = (ui: PanelUi): void => {
    const { stop, waiting } = this.#debugger
    if (stop) ui.status(`recorded statement ${countText(stop.position)} of ${countText(stop.length)}`)
    else ui.status(waiting ? 'waiting' : 'not stopped')
    this.#transportRows(ui)
    if (stop) {
      this.#stopRows(ui, stop)
      this.#stackRows(stop)
      this.#variableRows(stop)
    }
    this.#watchRows(ui)
    this.#breakpointRows(ui)
  }

  #act(work: () => unknown): void {
    void this.#transport.act(work)
  }

  #show({ file, line }: Pick<StackFrame, 'file' | 'line'>): void {
    this.#act(() => this.#view.show({ file, line }))
  }

  #transportRows(ui: PanelUi): void {
    const transport = this.#transport
    const { stop, waiting } = this.#debugger
    const buttons = COMMANDS.map((label) => ({
      label,
      tip: `${TIPS[label]}\n${keysText(label)}`,
      off: transport.whyOff(label),
      lit: label === 'break next' && waiting,
    }))
    const clicked = buttonsRow(this.#cursor, buttons)
    if (clicked) void transport.press(clicked)
    const { breakOnErrors, setBreakOnErrors } = devtools.getState()
    if (ui.toggle('break on errors', breakOnErrors) !== breakOnErrors) this.#act(() => setBreakOnErrors(!breakOnErrors))
    const unstopped = waiting ? WAITING : RUNNING
    const { problem } = transport
    messageRows(this.#cursor, problem || (stop ? RECORDING : unstopped), problem ? theme.error : theme.dim, 2)
  }

  #stopRows(ui: PanelUi, stop: LineStop): void {
    const reason = `${REASONS[stop.reason]} at `
    const color = stop.reason === 'error' ? theme.error : theme.warning
    messageRows(this.#cursor, reason + shortPlace(stop, this.#cursor.cells - reason.length), color, 1)
    if (stop.error) ui.text(stop.error, theme.error)
    for (const note of stop.notes) ui.text(note, theme.dim)
  }

  #stackRows({ frames }: LineStop): void {
    const lineDebugger = this.#debugger
    paneRows(this.#cursor, {
      label: 'call stack',
      detail: plural(frames.length, 'frame'),
      rows: STACK_ROWS,
      length: frames.length,
      selected: lineDebugger.frame,
      entryAt: (i) => frameEntry(frames[i]),
      select: (i) => {
        // The editor follows a change of frame by itself, but may have been moved since.
        if (i === lineDebugger.frame) this.#show(frames[i])
        else this.#act(() => lineDebugger.selectFrame(i))
      },
    })
  }

  #variableRows({ frames }: LineStop): void {
    const variables = this.#variables
    variables.update()
    const { rows } = variables
    if (!this.#cursor.transcript) this.#rowsThatFit = itemsThatFit(this.#cursor) - OTHER_ROWS
    paneRows(this.#cursor, {
      label: 'variables',
      detail: `in ${frames[this.#debugger.frame].name}`,
      rows: Math.max(VARIABLE_ROWS.least, Math.min(this.#rowsThatFit, VARIABLE_ROWS.most)),
      length: rows.length,
      selected: rows.findIndex(({ key }) => key === this.#selectedVariable),
      entryAt: (i) => variableEntry(rows[i]),
      depthAt: (i) => rows[i].depth,
      openAt: (i) => rows[i].open,
      fold: (i) => variables.flip(rows[i]),
      select: (i, clicked) => {
        this.#selectedVariable = rows[i].key
        if (clicked && rows[i].open !== null) variables.flip(rows[i])
      },
    })
  }

  #watchRows(ui: PanelUi): void {
    const watches = this.#watches
    const typed = ui.textField('watch', '').trim()
    if (typed) this.#act(() => watches.add(typed))
    for (const watch of watches.list) {
      const { expression } = watch
      if (removableRow(this.#cursor, watchEntry(watch), expression)) this.#act(() => watches.remove(expression))
    }
  }

  #breakpointRows(ui: PanelUi): void {
    const lineDebugger = this.#debugger
    const { breakpoints, stop } = lineDebugger
    headingRow(this.#cursor, 'breakpoints', breakpoints.length > 0 ? countText(breakpoints.length) : 'none')
    if (breakpoints.length === 0)
      ui.text('Type break at <file:line>, or click left of a line number in the editor.', theme.dim)
    for (const breakpoint of breakpoints) {
      const { file, line, problem } = breakpoint
      const clicked = removableRow(this.#cursor, breakpointEntry(breakpoint, stop), placeText(breakpoint), true)
      if (clicked === 'open') this.#show(breakpoint)
      if (clicked === 'remove') this.#act(() => lineDebugger.clearBreakpoints(file, line))
      const condition = conditionText(breakpoint)
      if (condition) ui.text(`  ${condition}`, theme.dim)
      if (problem) ui.text(`  ${problem}`, theme.warning)
    }
  }
}
