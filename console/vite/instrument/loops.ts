// Writes loops. A loop's head is a statement each time round, so that what it calls or throws has the right line.
import type { DoWhileStatement, ForInStatement, ForOfStatement, ForStatement, Node, WhileStatement } from 'estree'
import { MAX_COPIES } from './bodies.ts'
import type { File, Place, Visit } from './file.ts'
import { declareReader, passingCatch, probeOf, within } from './probes.ts'
import { endOf, startOf, suspends } from './tree.ts'

type LoopNode = ForStatement | ForInStatement | ForOfStatement | WhileStatement | DoWhileStatement

export const isLoop = (node: Node): node is LoopNode => /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)

class LoopWriter {
  readonly #file: File
  readonly #visit: Visit
  readonly #labels: readonly string[]

  constructor(file: File, visit: Visit, labels: readonly string[]) {
    this.#file = file
    this.#visit = visit
    this.#labels = labels
  }

  /** `start` is that of its first label. */
  write(loop: LoopNode, start: number, outer: Place): void {
    const file = this.#file
    if (loop.type === 'WhileStatement') {
      this.#probed(loop.test, probeOf(file, loop, outer), outer)
      this.#body(loop.body, outer)
      return
    }
    if (loop.type === 'DoWhileStatement') {
      this.#body(loop.body, outer)
      this.#probed(loop.test, probeOf(file, loop.test, outer), outer)
      return
    }
    const probe = probeOf(file, loop, outer)
    file.output.insert(start, probe && `${probe}; `)
    const place = within(file, outer, file.scopes.acquire(loop))
    if (loop.type === 'ForStatement') this.#counting(loop, place)
    else this.#iterating(loop, outer, place)
  }

  #counting(loop: ForStatement, place: Place): void {
    const first = loop.update ?? loop.test
    for (const part of [loop.init, loop.test, loop.update]) {
      if (part) this.#probed(part, part === first ? probeOf(this.#file, part, place) : '', place)
    }
    this.#body(loop.body, place)
  }

  #iterating(loop: ForInStatement | ForOfStatement, outer: Place, place: Place): void {
    const { output, frame } = this.#file
    const { left, right, body } = loop
    if (left.type === 'VariableDeclaration' && left.kind === 'var' && place.varsAreCopied) {
      const [{ id }] = left.declarations
      output.replace(startOf(left), startOf(id), ' ')
      this.#visit(id, place)
    } else this.#visit(left, place)

    if (loop.type === 'ForInStatement' || !loop.await) {
      this.#visit(right, outer)
      this.#body(body, place, right)
      return
    }
    // It waits before each turn, and on every way out.
    output.insert(startOf(right), ` ${frame}.suspend((`)
    this.#visit(right, outer)
    output.insert(endOf(right), '))')
    output.insert(startOf(body), '{ try ')
    this.#body(body, place, right)
    const passing = place.catches ? passingCatch(this.#file, 'threw') : ''
    output.insert(endOf(body), ` ${passing} finally { ${frame}.suspend() } }`)
  }

  #probed(expression: Node, probe: string, place: Place): void {
    this.#file.output.insert(startOf(expression), probe && `${probe}, `)
    this.#visit(expression, place)
  }

  /** `list` is what a `for…of` or a `for…in` goes through. Taking its next item has no expression to put a probe in. */
  #body(body: Node, outer: Place, list?: Node): void {
    const { output } = this.#file
    output.insert(startOf(body), '{ ')
    const place = declareReader(this.#file, startOf(body), outer)
    const again = list ? probeOf(this.#file, list, place) : ''
    this.#visit(body, { ...place, loops: [{ labels: this.#labels, again }, ...place.loops] })
    output.insert(endOf(body), `; ${again} }`)
  }
}

/** `whole` is the loop with its labels. The place is a probed one. */
export function writeLoop(file: File, whole: Node, loop: LoopNode, labels: string[], place: Place, visit: Visit): void {
  const writer = new LoopWriter(file, visit, labels)
  const [start, end] = [startOf(whole), endOf(whole)]
  if (!place.onlyBody || place.copies > MAX_COPIES || suspends(loop)) {
    writer.write(loop, start, place)
    return
  }
  // An async function, a generator and the top level have no plain body. Their loops that never wait get one.
  file.output.insert(start, `if (${file.unarmed}) { `)
  visit(loop, { ...place, probed: false })
  file.output.insert(end, ' } else { ')
  file.output.rewind(start)
  writer.write(loop, start, { ...place, onlyBody: false, copies: place.copies + 1 })
  file.output.insert(end, ' }')
}
