import { countText, plural, quote } from '../../engine/base/text.ts'
import { realDelay } from '../../engine/time/real-time.ts'
import { MAX_WAIT_FRAMES, MAX_WAIT_SECONDS } from '../limits.ts'
import type { Prompt } from '../prompt.ts'
import { Expansion, Receipt } from '../runner.ts'
import { table } from '../table.ts'
import { Watches } from '../watches.ts'

export function addScriptVerbs({ verbs, scripts }: Prompt, nextFrame: () => Promise<void>): void {
  verbs.add({
    name: 'echo',
    help: 'Print text',
    args: { text: { type: 'rest', default: '' } },
    run: ({ text }) => text || new Receipt('nothing to print. Try: echo hello'),
  })
  verbs.add({
    name: 'exec',
    help: 'Run a script, or list the scripts',
    args: { script: { type: 'rest', optional: true, complete: () => scripts.names } },
    run: ({ script }) => {
      if (script === undefined)
        return { text: scripts.names.join('\n') || 'no scripts. Drop a text file here.', data: scripts.names }
      const { name, text } = scripts.get(script)
      return new Expansion('script', name, text)
    },
  })
  verbs.add({
    name: 'wait',
    help: 'Hold the rest of the line back',
    args: {
      n: { type: 'number', min: 0, max: MAX_WAIT_FRAMES, default: 1 },
      unit: { type: 'enum', values: ['frames', 'seconds'], default: 'frames' },
    },
    run: async ({ n, unit }) => {
      if (unit === 'seconds') {
        if (n > MAX_WAIT_SECONDS) throw new Error(`n takes up to ${countText(MAX_WAIT_SECONDS)} seconds, got ${n}.`)
        await realDelay(n * 1000)
      } else if (!Number.isInteger(n)) throw new Error(`n takes whole frames, got ${n}. Try: wait ${n} seconds`)
      else for (let i = 0; i < n; i++) await nextFrame()
      return new Receipt(`waited ${n} ${n === 1 ? unit.slice(0, -1) : unit}`)
    },
  })
}

/** `changed` is called when a watched line has a new reply. */
export function addWatchVerbs(prompt: Prompt, showPanel: (on: boolean) => void, changed: () => void): Watches {
  const { verbs } = prompt
  const watches = new Watches((line) => prompt.runUnprinted(line), changed)
  prompt.watches = watches
  const lines = (): string[] => watches.list.map(({ line }) => line)
  verbs.add({
    name: 'watch',
    help: "Keep a line's reply on screen, or list what is watched",
    args: { line: { type: 'rest', optional: true, complete: () => verbs.nextWords([]) } },
    run: async ({ line }) => {
      if (line === undefined)
        return { text: table(lines().map((each) => [each])) || 'nothing is watched', data: lines() }
      const reply = await watches.add(line)
      if (reply.ok) showPanel(true)
      return { ...reply, text: reply.text || `watching ${line}` }
    },
  })
  verbs.add({
    name: 'unwatch',
    help: 'Stop watching a line, or all of them',
    args: { line: { type: 'rest', optional: true, complete: lines } },
    run: ({ line }) => {
      if (line !== undefined && !lines().includes(line))
        throw new Error(`${quote(line)} is not watched. Type watch for the list.`)
      const before = watches.list.length
      watches.list = watches.list.filter((watch) => line !== undefined && watch.line !== line)
      if (watches.list.length === 0) showPanel(false)
      return before === 0 ? 'nothing is watched' : `stopped watching ${line ?? plural(before, 'line')}`
    },
  })
  return watches
}
