import { quote } from '../base/text.ts'
import { detach } from '../base/detach.ts'
import { actions, allowed } from './actions.ts'
import { stage, subject } from './current.ts'
import { locate } from './on-screen.ts'
import { editsOf, keyOf, props } from './props.ts'
import { labelOf, ownerRow, type NodeId } from './tree-rows.ts'
import { shots } from './shots.ts'
import type { ScreenRect } from './stage.ts'
import { get, set } from './state.ts'
import type { Card, Relations, TreeNode } from './subject.ts'

export interface Description {
  id: string
  name: string
  kind: TreeNode['kind']
  entityId: number | null
  /** The labels from the scene down to it. */
  path: string[]
  /** For a three.js object: its transform, its materials and its light. */
  behaviours: (Pick<Card, 'id' | 'name' | 'description' | 'wiki' | 'source'> &
    Record<'props' | 'edits', Record<string, unknown>>)[]
  traits: Record<string, unknown>
  systems: string[]
  relations: Relations
  /** The part of the canvas that it is drawn in, whether or not other objects cover it. Null if there is none. */
  screenRect: ScreenRect | null
  /** Why `screenRect` is null. */
  offScreen: string | null
  /** Why `screenRect`, `offScreen` and the framing of `screenshot` are only estimates. Null if they are not. */
  estimate: string | null
  /** A PNG data URL, framed on it. Null where nothing draws it. */
  screenshot: string | null
}

/** All that an agent needs to act on one entity. */
export interface Bundle {
  readonly number: number
  readonly intent: string
  /** Null for a game that is not on the engine. */
  readonly tick: number | null
  /** The unsaved edits, as JSX props. */
  readonly edits: string
  readonly entity: Description
}

const MAX_BUNDLES = 16
const MAX_INTENT = 2000

const valuesOf = ({ fields }: Card): Record<string, unknown> =>
  detach(Object.fromEntries(fields.map(({ name, value }) => [name, value])))

export const describing = {
  describe(id: NodeId, { screenshot = true }: { screenshot?: boolean } = {}): Description {
    const row = ownerRow(id)
    const { node, parent } = row
    const described = subject()
    const cards = described.cards(node)
    const { systems, relations } = described.ties(node)
    const path: string[] = []
    for (let up: typeof row | null = row; up; up = up.parent) path.unshift(labelOf(up.node))
    const drawn = screenshot && actions.readDisabledActions(node.id).hide === undefined
    return {
      id: node.id,
      name: node.name,
      kind: node.kind,
      entityId: node.entityId ?? null,
      path,
      behaviours: cards
        .filter(({ kind }) => kind !== 'trait')
        .map((card) => ({
          id: card.id,
          name: card.name,
          description: card.description,
          wiki: card.wiki,
          source: card.source,
          props: valuesOf(card),
          edits: editsOf(card.id),
        })),
      traits:
        described.entities?.traitsOf(node) ??
        Object.fromEntries(cards.filter(({ kind }) => kind === 'trait').map((card) => [keyOf(card), valuesOf(card)])),
      systems,
      relations: {
        parent: parent?.node.id ?? null,
        children: node.children.filter(({ kind }) => kind !== 'behaviour').map((child) => child.id),
        ...relations,
      },
      ...locate(described.objectOf(node.id), stage()),
      screenshot: drawn ? shots.capture({ subject: node.id, zoom: 0.6 }) : null,
    }
  },

  /** Starts a bundle, for its intent to be typed. Null cancels it. */
  draftBundle(id: NodeId | null, intent = ''): void {
    set({ draft: id === null ? null : { id: ownerRow(id).node.id, intent } })
  },

  /** Drafts a bundle that asks the agent for a copy, since one made in the world would have no component. */
  duplicate(id: NodeId): void {
    describing.draftBundle(allowed('duplicate', id).id, 'Add another beside this one')
  },

  /** Adds a bundle to `bundles`, which keeps the last 16, and returns it. */
  sendToAgent(id: NodeId, intent: string): Bundle {
    if (typeof intent !== 'string' || !intent.trim() || intent.length > MAX_INTENT)
      throw new Error(`say what the agent is to do, in up to ${MAX_INTENT} characters. Got ${quote(intent)}`)
    const entity = describing.describe(id)
    const { bundles } = get()
    const { tick } = subject()
    const bundle = {
      number: (bundles.at(-1)?.number ?? 0) + 1,
      intent,
      tick,
      edits: props.copyAsProp(entity.id),
      entity,
    }
    set({ bundles: [...bundles, bundle].slice(-MAX_BUNDLES), draft: null })
    return bundle
  },
}
