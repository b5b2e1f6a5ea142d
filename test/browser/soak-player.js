/** Runs in any page, before its game. It defines `createPlayer`, which works an overlay at random. */
export function installPlayer() {
  const ANSWER_MS = 60_000
  /** A verb's exception becomes its reply, so this is how a fault of ours looks from outside. */
  const CRASH =
    /is not (a function|iterable|defined)|Cannot (read|set|destructure|convert)|before initialization|Maximum call stack|Invalid (typed )?array length|Failed to (execute|construct)/
  const KEYS = { Backquote: '`', Enter: 'Enter', Tab: 'Tab', Escape: 'Escape', ArrowUp: 'ArrowUp', Period: '.' }
  const WORDS = ['on', 'off', '1', '3', '-1', '0.5', 'NaN', '"', 'tick > 9', 'Mesh', 'scene', 'é😀']
  // A pause takes the page's clock and frames away.
  const [request, now] = [requestAnimationFrame.bind(window), performance.now.bind(performance)]

  /** `frame` draws a frame of a game that has no loop of its own. */
  window.createPlayer = ({ seed, canvas, frame = () => new Promise(request) }) => {
    const random = (count) => {
      seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0
      return (seed >>> 8) % count
    }
    const pick = (list) => list[random(list.length)]
    const unanswered = new Set()
    const crashes = new Set()
    let [hud, overlays, verbs] = []

    /** Starts a line. The result gets its `reply` when that comes. */
    const start = (line) => {
      const started = { line, reply: null }
      unanswered.add(started)
      void hud.run(line).then((reply) => {
        unanswered.delete(started)
        started.reply = reply
        if (CRASH.test(reply.text) && !line.startsWith('log')) crashes.add(`${line}: ${reply.text}`)
      })
      return started
    }
    const waitFor = async (...started) => {
      const end = now() + ANSWER_MS
      while (started.some(({ reply }) => !reply)) {
        if (now() > end) throw new Error(`no reply to: ${[...unanswered].map(({ line }) => line).join(' | ')}`)
        await frame()
      }
    }
    const run = async (line) => {
      const started = start(line)
      await waitFor(started)
      return started.reply
    }
    const must = async (line) => {
      const { ok, text, data } = await run(line)
      if (!ok) throw new Error(`${line}: ${text}`)
      return data
    }

    const word = () => pick([pick(overlays), pick(WORDS)])
    const press = ([code, key]) => {
      for (const type of ['keydown', 'keyup'])
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { code, key, bubbles: true }))
    }
    const point = (type, button) => {
      const [clientX, clientY, buttons] = [random(400), random(300), Number(type !== 'pointerup')]
      canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY, button, buttons, bubbles: true }))
    }

    return {
      random,
      pick,
      start,
      waitFor,
      run,
      must,
      takeCrashes() {
        const taken = [...crashes]
        crashes.clear()
        return taken
      },

      /** Makes this the overlay that is played. */
      async use(next) {
        hud = next
        const names = async (line) => (await must(line)).map(({ name }) => name)
        overlays = await names('overlays')
        // With random words, these would wait for long, or change the game in ways that nothing takes back.
        verbs = (await names('help')).filter(
          (name) => !/^(wait|set|delete|click|preset apply|until|screenshot|trace|capture|speed)/.test(name),
        )
      },

      /** What a restless user does in any game. */
      noise: [
        () => start(`${pick(verbs)} ${Array.from({ length: random(3) }, word).join(' ')}`),
        () => start(`overlay ${pick(overlays)} toggle`),
        () => start(pick(['edit', 'step 2', 'resume', 'pick 0 0', 'back 3', 'select 1', 'explode', 'overlays on'])),
        () => press(pick(Object.entries(KEYS))),
        () => ['pointerdown', 'pointermove', 'pointerup'].map((type) => point(type, 2 * random(2))),
      ],

      async closeConsole() {
        for (let i = 0; i < 5 && hud.wantsKeyboard; i++) {
          press(['Escape', 'Escape'])
          await run('echo')
        }
      },

      async undoAll() {
        for (let text = ''; !text.includes('nothing to undo');) ({ text } = await run('undo; '.repeat(50)))
      },

      /**
       * Runs each line once, in a random order, with `act` in between and often while the line is under way. A line that
       * is refused gets a second try after `calm`. Returns the lines that were refused both times.
       */
      async deal(lines, { act, calm }) {
        const deck = [...lines]
        const dealt = []
        while (deck.length > 0) {
          dealt.push(start(deck.splice(random(deck.length), 1)[0]))
          for (let count = random(3); count > 0; count--) {
            await act()
            await frame()
          }
          if (random(4) > 0) await waitFor(dealt.at(-1))
          for (const { text } of hud.notices) if (CRASH.test(text)) crashes.add(`a notice: ${text}`)
        }
        await waitFor(...unanswered)
        const refused = []
        for (const { line } of dealt.filter(({ reply }) => !reply.ok)) {
          await calm()
          const { ok, text } = await run(line)
          if (!ok) refused.push(`${line}: ${text}`)
        }
        return refused
      },
    }
  }
}
