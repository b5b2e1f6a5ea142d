// Our own unit tests pass when the code that they test is instrumented.
import { readFileSync } from 'node:fs'
import { expect, test } from '@playwright/test'
import { exec } from '../remote/command.js'

/** It counts the calls of a proxy's traps. Keeping a value calls them too, since a page cannot tell a proxy from an object. */
const SEES_THE_RECORDER = 'an object that is slow to scan is never listed'

for (const recording of [false, true]) {
  test(`the unit tests pass through the transform, ${recording ? 'recording' : 'unarmed'} @long`, async () => {
    test.setTimeout(1_200_000)
    const report = test.info().outputPath('report.json')
    const args = ['run', '--config', 'test/vite/own-tests.config.mjs', '--reporter=json', `--outputFile=${report}`]
    if (recording) args.push(`--testNamePattern=^(?!${SEES_THE_RECORDER}$)`)
    const env = { ...process.env, WIREHUD_RECORD: recording ? '1' : '' }
    const { code, stdout, stderr } = await exec(process.execPath, ['node_modules/vitest/vitest.mjs', ...args], { env })

    const tests = JSON.parse(readFileSync(report, 'utf8')).testResults.flatMap((file) => file.assertionResults)
    expect(tests.filter(({ status }) => status === 'failed')).toEqual([])
    expect(code, stderr).toBe(0)
    expect(stdout + stderr).not.toContain('runs without the line debugger')
    const share = (holds) => tests.filter(({ meta }) => holds(meta)).length / tests.length
    expect(share(({ scripts }) => scripts > 0)).toBeGreaterThan(0.9)
    if (recording) expect(share(({ statements }) => statements > 0)).toBeGreaterThan(0.9)
    else expect(share(({ statements }) => statements > 0)).toBe(0)
  })
}
