// Generates programs that always end. They log their effects, and may throw anywhere.
import fc from 'fast-check'

const NAMES = ['a', 'b', 'c']

/** Builds one program from a list of choices, which fast-check can shrink. */
class Author {
  #choices
  #labels = 0

  constructor(choices) {
    this.#choices = choices.values()
  }

  /** Once the choices run out it takes the first option, which must not nest. */
  #pick(options) {
    const offered = options.filter(Boolean)
    const option = offered[(this.#choices.next().value ?? 0) % offered.length]
    return typeof option === 'function' ? option() : option
  }

  #function(at, kind) {
    const inner = { ...kind, depth: at.depth + 1, returns: true, labels: [] }
    const parameters = this.#pick(['', 'a', 'a, b = a', '{ a } = { a: 4 }, ...c', 'a, b = () => a++'])
    return {
      inner,
      parameters,
      body: () => `{ ${this.#statements({ ...inner, declared: new Set(parameters.match(/[abc]/g)) })} }`,
    }
  }

  #call(at) {
    const kind = this.#pick([{}, { async: true }, { generator: true }, { async: true, generator: true }])
    const { inner, parameters, body } = this.#function(at, kind)
    const async = kind.async ? 'async ' : ''
    const star = kind.generator ? '*' : ''
    const callee = this.#pick([
      () => `(${async}function${star} (${parameters}) ${body()})`,
      () => `({ ${async}${star}m(${parameters}) ${body()} }).m`,
      !star && (() => `(${async}(${parameters}) => ${body()})`),
      !star && (() => `(${async}(${parameters}) => (${this.#expression(inner)}))`),
    ])
    return `use(${callee}(${this.#expression({ ...at, depth: at.depth + 1 })}))`
  }

  #class(at) {
    const { inner, parameters, body } = this.#function(at, {})
    const block = this.#statements({ ...inner, returns: false, declared: new Set() })
    const members = `x = ${this.#expression(inner)}; static { ${block} } get y() { return log(this.x) }`
    return `new (class extends Object { ${members} constructor() { super(); this.m(1) } m(${parameters}) ${body()} })().y`
  }

  #expression(at) {
    const inner = () => this.#expression({ ...at, depth: at.depth + 1 })
    const name = () => this.#pick(NAMES)
    if (at.depth > 6) return name()
    return this.#pick([
      '1',
      name,
      () => `log(${name()})`,
      () => `(${name()} = ${inner()})`,
      () => `${name()}++`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () => `(${inner()}, log(typeof this))`,
      () => `sometimesThrow(${inner()})`,
      () => this.#call(at),
      () => this.#call(at),
      () => this.#class(at),
      at.async && (() => `(await ${inner()})`),
      at.async && (() => `(await Promise.resolve(${inner()}).then(sometimesThrow))`),
      at.generator && (() => `(yield ${inner()})`),
      at.generator && (() => `(yield* [${inner()}])`),
    ])
  }

  #block(at, declared = []) {
    return `{ ${this.#statements({ ...at, depth: at.depth + 1, declared: new Set(declared) })} }`
  }

  #body(at) {
    return this.#pick([() => this.#block(at), () => this.#statement({ ...at, depth: at.depth + 1, declared: null })])
  }

  #loop(at) {
    const label = `l${this.#labels++}`
    const body = () => this.#body({ ...at, labels: [...at.labels, label] })
    const name = this.#pick(NAMES)
    const loop = this.#pick([
      () => `for (let ${name} = 0; fuel(); ${name}++) ${body()}`,
      () => `for (var v = 0; fuel(); ) ${body()}`,
      () => `for (const ${name} of [1, 2]) ${body()}`,
      () => `for (var v of items()) ${body()}`,
      () => `for (${name} in { x: 1, y: 2 }) ${body()}`,
      () => `while (fuel()) ${body()}`,
      () => `do ${body()} while (fuel());`,
      at.async && (() => `for await (let ${name} of items()) ${body()}`),
    ])
    return `${label}: ${loop}`
  }

  #statement(at) {
    const value = () => this.#expression(at)
    const free = at.declared && NAMES.find((name) => !at.declared.has(name))
    const declare = (text) => at.declared.add(free) && text()
    const jump = () =>
      `${this.#pick(['break', 'continue'])} ${this.#pick(['', ...at.labels].map((label) => `${label};`))}`
    if (at.depth > 5) return `log(${value()});`
    return this.#pick([
      () => `log(${value()});`,
      () => `${value()};`,
      () => `log(${this.#call(at)});`,
      () => `var v = ${value()}, w; log(v);`.replace(/.*/s, at.declared ? '$&' : '{ $& }'),
      free && (() => declare(() => `let ${free} = ${value()};`)),
      free && !at.top && (() => declare(() => `function ${free}() { return 1 }`)),
      () => `if (${value()}) ${this.#body(at)}`,
      () => `if (${value()}) ${this.#block(at)} else ${this.#body(at)}`,
      () => this.#loop(at),
      () => this.#loop(at),
      () => `switch (${value()}) { case 1: let s = ${value()}; case 2: ${this.#body(at)} break; default: log(s) }`,
      () => `try ${this.#block(at)} catch (a) ${this.#block(at, ['a'])}`,
      () => `try ${this.#block(at)} finally ${this.#block(at)}`,
      () => `try ${this.#block(at)} catch { log('caught') } finally ${this.#block(at)}`,
      () => `if (fuel()) throw ${value()};`,
      at.returns && (() => `return ${value()};`),
      at.labels.length > 0 && jump,
    ])
  }

  #statements(at) {
    return Array.from({ length: this.#pick([1, 2, 3]) }, () => this.#statement(at)).join('\n')
  }

  program() {
    const top = { depth: 0, async: true, labels: [], top: true, declared: new Set(NAMES) }
    const parts = Array.from({ length: 3 }, () => `try ${this.#block(top)} catch (error) { log(error) }`)
    return `let a = 1, b = 2, c = 0\n${parts.join('\n')}`
  }
}

export const programs = fc
  .array(fc.noBias(fc.nat(9999)), { minLength: 0, maxLength: 200, size: 'max' })
  .map((choices) => new Author(choices).program())

/** What a program uses. `onLog` hears of each effect. */
export function surroundings(onLog = () => {}) {
  const effects = []
  let [turns, calls] = [0, 0]
  const describe = (value) =>
    value instanceof Error ? value.name : typeof value === 'function' ? 'function' : String(value)
  const log = (value) => {
    onLog(effects.push(describe(value)))
    return value
  }
  async function drain(generator) {
    for await (const item of generator) log(item)
  }
  return {
    effects,
    log,
    fuel: () => turns++ < 60 && turns % 3 > 0,
    sometimesThrow(value) {
      if (++calls % 3 === 0) throw new RangeError()
      return value
    },
    *items() {
      try {
        yield* [1, 2]
      } finally {
        log('closed')
      }
    },
    use(result) {
      if (result?.[Symbol.asyncIterator]) drain(result).catch(log)
      else if (result instanceof Promise) result.then(log, log)
      else if (result?.next)
        return [result.next(1), result.next(2), result.return(3)].map(({ value }) => log(value)).length
      else return result
      return 0
    },
  }
}
