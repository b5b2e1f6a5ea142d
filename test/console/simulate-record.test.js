import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { simulate } from '../../console/remote/scene/simulate.ts'

// Loading a scene starts Vite, and plays no part in writing the file.
vi.mock('../../console/remote/scene/scene-loader.ts', async () => {
  const { attachDevtools, createHeadlessGame, devtools } = await import('../../engine/index.ts')
  return {
    async withScene(_, options, work) {
      const game = await createHeadlessGame(options)
      attachDevtools(game)
      return work(() => devtools.getState()).finally(() => game.dispose())
    },
  }
})

test('simulate --record makes the folder of its file, and names the option if it cannot write there', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const record = join(folder, 'new/run.json')
  await simulate({ scene: 'Empty', seconds: 1, record })
  expect(JSON.parse(readFileSync(record, 'utf8')).ticks).toBe(60)
  await expect(simulate({ scene: 'Empty', seconds: 1, record: folder })).rejects.toThrow(
    /cannot be written .* Give another --record$/,
  )
})
