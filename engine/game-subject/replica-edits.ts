import { copyValue } from '../base/copy-value.ts'
import { splitCardId } from '../devtools/fields.ts'
import { publish } from '../devtools/publish.ts'
import type { Card, Reversal } from '../devtools/subject.ts'
import { KEEPS_SETTINGS } from '../room/messages.ts'
import type { RoomLink } from '../room/room-link.ts'
import { cardIdOf, editField, entityIdOf } from '../simulation/field-edits.ts'
import type { Game } from '../simulation/game.ts'
import { entityAt } from '../simulation/world-frame.ts'
import { oppositeOf, problemWith, recordOf, type Undoable } from './game-edits.ts'
import { isLocal, traitOfCard } from './local-traits.ts'
import type { ReplicaRequests } from './replica-requests.ts'

type SetEdit = Extract<Undoable, { kind: 'set' }>

const targetOf = ({ id, trait, field }: Omit<SetEdit, 'kind' | 'value'>): string => `${id}/${trait}.${field}`

/** Why nothing can be asked of a room now, or ''. */
export const linkProblem = ({ state }: RoomLink): string =>
  ({ joined: '', reconnecting: 'The link to the room is down', closed: 'The link to the room is closed' })[state]

/** A replica's edits. The room makes those of a streamed trait, and its write streams back. */
export class ReplicaEdits {
  readonly #game: Game
  readonly #link: RoomLink
  readonly #requests: ReplicaRequests

  constructor(game: Game, link: RoomLink, requests: ReplicaRequests) {
    this.#game = game
    this.#link = link
    this.#requests = requests
  }

  get problem(): string {
    return this.#link.welcome.allowEdits ? linkProblem(this.#link) : KEEPS_SETTINGS
  }

  /** A card with the values that are on their way, so that a dragged slider does not jump back, or else read-only. */
  shown(card: Card): Card {
    const [nodeId, trait] = splitCardId(card.id)
    const id = entityIdOf(nodeId)
    const readOnly = this.problem || undefined
    const fields = card.fields.map((field) => {
      const sent = this.#onItsWay({ id, trait, field: field.name })
      return field.type === 'function' ? field : { ...field, readOnly, value: sent ? sent.value : field.value }
    })
    return { ...card, fields }
  }

  make(edit: Undoable): Reversal {
    const game = this.#game
    const earlier = edit.kind === 'set' ? this.#onItsWay(edit) : undefined
    const opposite = earlier ?? oppositeOf(game, edit)
    let answer: Promise<unknown> | undefined
    if (edit.kind === 'set' && isLocal(edit.trait)) this.#setLocal(edit)
    else answer = this.#send(edit)
    return {
      ...(edit.kind === 'set' && { target: [targetOf(edit)] }),
      answer,
      problem: () => problemWith(game, opposite),
      apply: () => this.make(opposite),
    }
  }

  #onItsWay(field: Parameters<typeof targetOf>[0]): SetEdit | undefined {
    const body = this.#requests.unanswered(targetOf(field))
    return body?.kind === 'edit' ? (body.edit as SetEdit) : undefined
  }

  #setLocal(edit: SetEdit): void {
    const game = this.#game
    const entity = entityAt(game, edit.id)!
    const record = recordOf(game, edit.id, edit.trait)!
    const { held, marks } = editField(game.nodes.marks, edit, record[edit.field])
    game.commit(() => {
      record[edit.field] = held
      game.nodes.marks = marks
      entity.set(traitOfCard(game, entity, edit.trait)!, record)
    })
  }

  #send(edit: Undoable): Promise<unknown> {
    if (this.problem) throw new Error(this.problem)
    if (edit.kind !== 'set') return this.#requests.send({ kind: 'edit', edit })
    const { nodes } = this.#game
    // The present mark may be gone when the answer comes, if an earlier edit on its way has put the first value back.
    const mark = nodes.marks.get(cardIdOf(edit.id, edit.trait))?.[edit.field]
    const first = mark?.was ?? copyValue(recordOf(this.#game, edit.id, edit.trait)?.[edit.field])
    const answer = this.#requests.send({ kind: 'edit', edit }, targetOf(edit))
    answer.then(
      (value) => {
        nodes.marks = editField(nodes.marks, { ...edit, value }, first).marks
        publish()
      },
      () => {},
    )
    return answer
  }
}
