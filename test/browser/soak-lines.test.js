import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ENGINE_LINES, PLUGIN_LINES, RECORD_LINES, roomLines, SCENE_LINES } from './soak-lines.js'

// public.spec.js keeps this page equal to the registry.
const VERBS = [...readFileSync('docs/verbs.md', 'utf8').matchAll(/^\| `([\w. ]+?)(?: [<[]|`)/gm)]
  .map(([, name]) => name)
  .sort((a, b) => b.length - a.length)

test('each verb is in a line that a soak must run successfully', () => {
  const lines = [...SCENE_LINES, ...ENGINE_LINES, ...roomLines(5), ...PLUGIN_LINES, ...RECORD_LINES]
  const statements = lines.flatMap((line) => line.split('; '))
  const run = new Set(statements.map((statement) => VERBS.find((name) => `${statement} `.startsWith(`${name} `))))
  expect(VERBS).toEqual(expect.arrayContaining(['help', 'mouse move by', 'hud.scale']))
  expect(VERBS.filter((name) => !run.has(name)).sort(), 'give each of these verbs a line in soak-lines.js').toEqual([])
})
