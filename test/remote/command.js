import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { test as base } from '@playwright/test'

export const test = base.extend({
  /** An empty folder outside the checkout. */
  // oxlint-disable-next-line no-empty-pattern
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
    await use(folder)
    rmSync(folder, { recursive: true })
  },
  /** These tests start one program after another, and a busy machine slows each of them. */
  slowLimit: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, use, info) => {
      info.slow()
      await use()
    },
    { auto: true },
  ],
})

export const BIN = resolve('dist/console/remote/bin.js')

/** Runs a program to its end. Never rejects. */
export const exec = (file, args, options = {}) =>
  new Promise((done) =>
    execFile(file, args, { maxBuffer: 2 ** 26, ...options }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    ),
  )

export const wirehud = (args, options) => exec(process.execPath, [BIN, ...args], options)

/** The fenced blocks of one language in a page of the docs. */
export const examplesIn = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code,
  )

/** The processes under one that a test has started. */
export async function descendants(pid) {
  const rows = (await exec('ps', ['-eww', '-o', 'pid=,ppid=,args='])).stdout
    .trim()
    .split('\n')
    .map((row) => /(\d+) +(\d+) (.*)/.exec(row))
  const under = (parent) =>
    rows
      .filter((row) => Number(row[2]) === parent)
      .flatMap(([, id, , args]) => [{ pid: Number(id), args }, ...under(Number(id))])
  return under(pid)
}

/** Those of them that still run. A zombie has ended. */
export async function living(processes) {
  const { stdout } = await exec('ps', ['-o', 'stat=', '-p', processes.map(({ pid }) => pid).join()])
  return stdout.split('\n').filter((state) => state && !state.startsWith('Z'))
}
