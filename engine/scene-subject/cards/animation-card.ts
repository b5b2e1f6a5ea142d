import type { AnimationAction, Object3D } from 'three'
import { givenName, plural } from '../../base/text.ts'
import { bindCell, type Cell, cellOf } from './edit-ledger.ts'
import { knownMixers, noteMixersIn } from './known-mixers.ts'
import { FRACTION, type Part, type Prop, propsOf } from './part.ts'

const MAX_CLIPS = 64
/** How many properties of an object and of its `userData`, and how many ancestors, are searched for a mixer. */
const SEARCHED_KEYS = 64
const SEARCHED_LEVELS = 16
/** What `stop` resets. */
const PROGRESS = ['time', 'paused', 'enabled', '_loopCount', '_startTime']
const NOT_FOUND =
  'No playing AnimationMixer was found. One is found when it next updates, so step a paused game. ' +
  'Failing that, keep it in userData.mixer.'

type Action = AnimationAction & { readonly _propertyBindings: readonly { binding?: { node?: unknown } }[] }

const searched = /* @__PURE__ */ new WeakSet<object>()

/** Many games keep a mixer on its model. Listing keys can be slow, so after the first time only `mixer` is looked at. */
function keysToSearch(holder: object): string[] {
  const keys = searched.has(holder) ? [] : Object.keys(holder).slice(0, SEARCHED_KEYS)
  searched.add(holder)
  return ['mixer', ...keys]
}

/** The actions of which the object is the root, and those above it that move it or its bones. */
function actionsOf(object: Object3D): AnimationAction[] {
  const lineage = new Set<unknown>()
  for (let up: Object3D | null = object; up; up = up.parent) {
    lineage.add(up)
    if (lineage.size > SEARCHED_LEVELS) continue
    noteMixersIn(up, keysToSearch)
    noteMixersIn(up.userData, keysToSearch)
  }
  const bones = (object as { skeleton?: { bones: Object3D[] } }).skeleton?.bones ?? []
  const moved = new Set<unknown>([object, ...bones])
  const moves = (action: AnimationAction): boolean =>
    (action as Action)._propertyBindings.some((property) => moved.has(property?.binding?.node))
  const found: AnimationAction[] = []
  for (const { _actions: actions } of knownMixers()) {
    for (const action of actions) {
      const root = action.getRoot()
      if (root === object || (lineage.has(root) && moves(action))) found.push(action)
    }
  }
  return found
}

const numbers = /* @__PURE__ */ new WeakMap<AnimationAction, number>()
let numbered = 0

/** A mixer reorders its actions as they start and stop, so they are listed by name, and then as they were first seen. */
function inOrder(actions: readonly AnimationAction[]): [name: string, action: AnimationAction][] {
  for (const action of actions) if (!numbers.has(action)) numbers.set(action, numbered++)
  const counts = new Map<string, number>()
  const named = actions
    .toSorted((a, b) => numbers.get(a)! - numbers.get(b)!)
    .map((action): [string, AnimationAction] => {
      const name = givenName(action.getClip()) || 'clip'
      const count = (counts.get(name) ?? 0) + 1
      counts.set(name, count)
      return [count > 1 ? `${name}-${count}` : name, action]
    })
  return named.sort(([a], [b]) => (a < b ? -1 : 1))
}

function playingCell(action: AnimationAction, changed: () => void): Cell {
  return {
    holder: action,
    key: 'playing',
    read: () => action.isScheduled(),
    write(playing) {
      const progress = PROGRESS.map((key) => cellOf(action, key).read())
      if (playing) action.play()
      else action.stop()
      PROGRESS.forEach((key, i) => cellOf(action, key).write(progress[i]))
      changed()
    },
  }
}

function actionProps(name: string, action: AnimationAction): Prop[] {
  // An update of no time poses the model, and sends no event.
  const changed = (): void => {
    action.getMixer().update(0)
  }
  const named = (part: string): { name: string; prop: string } => ({ name: `${name}.${part}`, prop: `${name}-${part}` })
  const playing = playingCell(action, changed)
  const table = {
    weight: { ...named('weight'), ...(action.weight <= 1 && FRACTION) },
    time: { ...named('time'), min: 0, max: action.getClip().duration },
    timeScale: { ...named('speed'), step: 0.01 },
  }
  return [
    {
      field: { ...named('playing'), type: 'boolean', value: playing.read(), group: name },
      bind: () => bindCell(playing),
    },
    ...propsOf(action, table, { group: name, changed }),
  ]
}

export function animationParts(object: Object3D): Part[] {
  const actions = inOrder(actionsOf(object))
  const card = { key: 'animation', name: 'Animation', secondary: true, ownState: true }
  if (actions.length === 0) {
    const animated = 'isSkinnedMesh' in object || object.animations?.length > 0
    return animated ? [{ ...card, description: NOT_FOUND, props: [] }] : []
  }
  const shown = actions.filter(([, action], i) => i < MAX_CLIPS || action.isScheduled()).slice(0, 2 * MAX_CLIPS)
  const leftOut = actions.length - shown.length
  const description = leftOut > 0 ? `${plural(leftOut, 'more clip')} not listed.` : undefined
  return [{ ...card, description, props: shown.flatMap(([name, action]) => actionProps(name, action)) }]
}
