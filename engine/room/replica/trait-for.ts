import { $internal, type Relation, type Trait } from 'koota'
import { quote } from '../../base/text.ts'
import { isRelation, traitNames } from '../../base/trait-names.ts'
import { type Pairs, WHOLE } from '../../simulation/world-frame.ts'
import { fieldsOf, type StateTable, valueOf } from '../codec/room-state.ts'

function fieldsText(fields: readonly string[]): string {
  if (fields.length === 0) return 'a tag'
  return fields[0] === WHOLE ? 'made by a function' : `{ ${fields.join(', ')} }`
}

const relationText = (fields: readonly string[]): string =>
  fields.length === 0 || fields[0] === WHOLE ? 'a relation' : `a relation with ${fieldsText(fields)}`

const shapeOf = (trait: Trait | Relation): string =>
  isRelation(trait) ? relationText(fieldsOf(trait[$internal].trait)) : fieldsText(fieldsOf(trait))

/** A relation's fields are those that its pairs have. */
function shapeOfTable({ relation, fields, columns }: StateTable): string {
  if (!relation) return fieldsText(fields)
  const pairs = Array.from(columns[0], valueOf).flat() as Pairs
  const keys = new Set(pairs.flatMap((pair) => Object.keys(pair)))
  keys.delete('target')
  return relationText([...keys].sort())
}

/** The trait here that can hold the table, or why there is none. Of several, as after a hot reload, it is the latest. */
export function traitFor(name: string, table: StateTable): Trait | Relation | string {
  const subject = `the room's trait ${quote(name)}`
  if (table.unsent) return `${subject} holds ${table.unsent}. Keep plain data in registered traits`
  const named = [...traitNames.keys()].filter((trait) => traitNames.get(trait) === name)
  const latest = named.at(-1)
  if (!latest) return `${subject} is not registered here. Import the file that registers it`
  const shape = shapeOfTable(table)
  // A relation whose data is made by a function can hold any fields.
  const fits = (trait: Trait | Relation): boolean =>
    shapeOf(trait) === shape ||
    (table.relation && isRelation(trait) && trait[$internal].trait[$internal].type === 'aos')
  return named.findLast(fits) ?? `${subject} is ${shape}, and here it is ${shapeOf(latest)}. Run the same code in both`
}
