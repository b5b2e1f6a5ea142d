import { basename, dirname, relative, sep } from 'node:path'

export interface Spec {
  /** Where the spec and the replay lie. */
  readonly path: string
  readonly replay: string
  readonly url: string
  /** For `test.use`. */
  readonly page: object | null
  readonly never: string | undefined
}

/** The text of a Playwright spec that plays a replay to a golden. */
export function specText({ path, replay, url, page, never }: Spec): string {
  const literal = JSON.stringify
  const name = basename(replay).replace(/\.json$/i, '')
  const play =
    never === undefined
      ? [`  await hud.replay(file, { url })`]
      : [
          '  // A fixed game no longer matches the recording, so only the input is played.',
          `  const until = ${literal(never)}`,
          '  const { held, frame } = await hud.replay(file, { url, until, check: false })',
          '  expect(held, `${until} holds in frame ${frame}`).toBe(false)',
        ]
  return [
    "import { dirname, join } from 'node:path'",
    "import { expect, test } from 'wirehud/playwright'",
    '',
    `const url = ${literal(url)}`,
    '',
    ...(page ? [`test.use(${literal(page, null, 2)})`, ''] : []),
    `test(${literal(name)}, async ({ hud }, info) => {`,
    '  // A replay ends by itself if it stops moving on.',
    '  test.setTimeout(0)',
    `  const file = join(dirname(info.file), ${literal(relative(dirname(path), replay).replaceAll(sep, '/'))})`,
    ...play,
    `  await expect(hud).toMatchGolden(${literal(name)}, { only: 'game' })`,
    '})',
    '',
  ].join('\n')
}
