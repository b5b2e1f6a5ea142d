// Packs the working tree, and installs it as a user would.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect } from '@playwright/test'
import { exec, test as base } from '../remote/command.js'

export async function must(file, args, cwd) {
  // The settings of the npm that runs the tests, such as its prefix, are not for this one.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)/.test(name)),
  )
  const { code, stdout, stderr } = await exec(file, args, { cwd, env })
  expect(code, stdout + stderr).toBe(0)
  return stdout
}

/** A git repository of the working tree, since packing builds anew and other tests are using `dist`. */
export async function copyOfSource(folder) {
  const source = join(folder, 'source')
  const files = (await must('git', ['ls-files', '--cached', '--others', '--exclude-standard'])).trim().split('\n')
  const deleted = await must('git', ['ls-files', '--deleted'])
  for (const file of files) if (!deleted.includes(file)) cpSync(file, join(source, file))
  const commit = ['-c', 'user.name=wirehud', '-c', 'user.email=wirehud@localhost', 'commit', '-m', 'Copy']
  for (const args of [['init'], ['add', '.'], commit]) await must('git', args, source)
  return source
}

export async function install(folder, ...packages) {
  const game = join(folder, 'game')
  mkdirSync(game, { recursive: true })
  writeFileSync(join(game, 'package.json'), '{ "type": "module" }')
  await must('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...packages], game)
  return game
}

/** Returns the path of the tarball. */
export async function pack(folder) {
  const source = await copyOfSource(folder)
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'))
  await must('npm', ['pack', '--pack-destination', folder], source)
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  )
}

export const test = base.extend({
  tarball: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
      await use(await pack(folder))
      rmSync(folder, { recursive: true })
    },
    { scope: 'worker' },
  ],
})
