import type { InputRecord } from '../../console/replay/tape.ts'
import { dispatch } from './dispatch.ts'
import { moveFocus } from './focus.ts'
import { type FormRecord, lean } from './records.ts'

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement

/** A click changes a checkbox or a radio button by itself, also in a replay. No script can choose a file. */
export function hasOwnValue(target: EventTarget): target is Control {
  if (target instanceof HTMLInputElement) return !/^(checkbox|radio|file)$/.test(target.type)
  return target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement
}

const isList = (control: Control): control is HTMLSelectElement => control.type === 'select-multiple'

export function valueRecord(event: Event, control: Control, target: string): InputRecord {
  const { inputType, data } = event as InputEvent
  const value = isList(control)
    ? Array.from(control.selectedOptions, (option) => option.value).join('\n')
    : control.value
  return lean(event.type, { target, value, inputType, data })
}

function setValue(control: Control, value: string): void {
  if (isList(control)) {
    const chosen = new Set(value.split('\n'))
    for (const option of control.options) option.selected = chosen.has(option.value)
  }
  // React wraps the element's own setter, and would take the change for one that it had made.
  else Reflect.set(Object.getPrototypeOf(control), 'value', value, control)
}

export function formProblem({ type }: FormRecord, target: EventTarget): string {
  if (type === 'submit') return target instanceof HTMLFormElement ? '' : 'the target of submit is no form'
  return type === 'focusin' || hasOwnValue(target) ? '' : `the target of ${type} is no form control`
}

export function applyForm({ type, value = '', inputType, data }: FormRecord, target: EventTarget): void {
  if (type === 'focusin') return moveFocus(target)
  if (type === 'submit') return HTMLFormElement.prototype.requestSubmit.call(target)
  setValue(target as Control, value)
  const init = { bubbles: true, composed: type === 'input' }
  dispatch(target, inputType ? new InputEvent(type, { ...init, inputType, data }) : new Event(type, init))
}
