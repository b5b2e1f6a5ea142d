import { chordsOf } from '../../../../console/key-names.ts'
import { isAltShortcut } from '../../../input/alt-shortcut.ts'
import { type Command, COMMANDS, type Transport } from './transport.ts'

/** `letter` goes with Ctrl+Alt or Cmd+Alt. */
const KEYS: Record<Command, { readonly functionKey?: string; readonly letter: string }> = {
  continue: { functionKey: 'F5', letter: 'C' },
  over: { functionKey: 'F10', letter: 'O' },
  in: { functionKey: 'F11', letter: 'I' },
  out: { functionKey: 'Shift+F11', letter: 'U' },
  back: { functionKey: 'Shift+F10', letter: 'P' },
  'break next': { letter: 'B' },
}

export function keysText(command: Command): string {
  const { functionKey, letter } = KEYS[command]
  return [functionKey, `Ctrl/Cmd+Alt+${letter}`].filter(Boolean).join(' or ')
}

function byFunctionKey({ code, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): Command | undefined {
  if (ctrlKey || metaKey || altKey) return undefined
  const name = shiftKey ? `Shift+${code}` : code
  return COMMANDS.find((command) => KEYS[command].functionKey === name)
}

function byLetter(event: KeyboardEvent): Command | undefined {
  if (!isAltShortcut(event) || event.shiftKey) return undefined
  return COMMANDS.find((command) => event.code === `Key${KEYS[command].letter}`)
}

interface KeyNeeds {
  readonly transport: Pick<Transport, 'stopped' | 'busy'>
  readonly press: (command: Command) => void
  /** Whether the user has bound a chord such as `shift+f10`. */
  readonly isBound: (chord: string) => boolean
}

/** A function that acts on a key press, and returns whether the key is the debugger's. */
export function debuggerKeys({ transport, press, isBound }: KeyNeeds): (event: KeyboardEvent) => boolean {
  /** A held key stays with whoever got its first press, so F5 cannot continue and then reload the page. */
  const taken = new Set<string>()

  function commandOf(event: KeyboardEvent): Command | undefined {
    const command = byLetter(event) ?? (transport.stopped ? byFunctionKey(event) : undefined)
    return command && !chordsOf(event).some(isBound) ? command : undefined
  }

  return (event) => {
    const { code, repeat } = event
    const command = commandOf(event)
    if (!repeat) taken.delete(code)
    if (!repeat && command) taken.add(code)
    if (!taken.has(code)) return false
    const repeats = command !== 'continue' && command !== 'break next' && transport.stopped && !transport.busy
    if (command && (!repeat || repeats)) press(command)
    return true
  }
}
