import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { firstLine } from '../driver/failure.ts'

const SIMULATE_MS = 120_000

/** In a process of its own, so that it loads the code as it is now and cannot hang the server. */
export function simulate(options: Record<string, unknown>, signal: AbortSignal): Promise<unknown> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined)
  const args = [
    fileURLToPath(new URL('../bin.js', import.meta.url)),
    'simulate',
    '--json',
    ...given.map(([name, value]) => `--${name}=${String(value)}`),
  ]
  return new Promise((resolve, reject) =>
    execFile(
      process.execPath,
      args,
      { timeout: SIMULATE_MS, killSignal: 'SIGKILL', maxBuffer: 2 ** 28, signal },
      (failure, output) => {
        const result = output
          .trim()
          .split('\n')
          .findLast((line) => line.startsWith('{"ok"'))
        const { error, ...rest } = result
          ? JSON.parse(result)
          : { error: failure?.killed ? `it took over ${SIMULATE_MS / 1000} s` : firstLine(failure) }
        if (error) reject(new Error(error))
        else resolve(rest)
      },
    ),
  )
}
