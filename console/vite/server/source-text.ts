// Reads and writes text so that no byte changes on the way: line endings and a byte order mark stay in the text.
import { isUtf8 } from 'node:buffer'
import { execFile } from 'node:child_process'
import { createHash, randomUUID } from 'node:crypto'
import { access, constants, open, readFile, rename, rm, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { bytesText } from '../../../engine/base/text.ts'
import type { SourcePath } from './source-paths.ts'

export const MAX_FILE_BYTES = 2_000_000

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex')

function checkSize(path: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new Error(`${path} is over ${bytesText(MAX_FILE_BYTES)}. Use your own editor for it`)
}

export async function readText({ path, absolute }: SourcePath): Promise<string> {
  checkSize(path, (await stat(absolute)).size)
  const bytes = await readFile(absolute)
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Error(`${path} is not UTF-8 text. Convert it in your own editor`)
  return bytes.toString()
}

/** Throws for a text that `readText` would not give back. */
export function checkText(path: string, text: string): void {
  checkSize(path, Buffer.byteLength(text))
  if (/[\0\p{Surrogate}]/u.test(text))
    throw new Error(`${path} was not saved: the text has a NUL or half of a surrogate pair. Take it out`)
}

/** Writes beside the file and renames, so a write that fails leaves the file whole. */
export async function writeText({ path, absolute }: SourcePath, text: string): Promise<void> {
  // Vite's watcher ignores a name that ends in a tilde.
  const draft = join(dirname(absolute), `.wirehud-${randomUUID()}~`)
  try {
    // A rename would replace a read-only file too.
    await access(absolute, constants.W_OK)
    const { mode } = await stat(absolute)
    const handle = await open(draft, 'wx', mode)
    try {
      await handle.writeFile(text)
      await handle.chmod(mode)
      await handle.sync()
    } finally {
      await handle.close()
    }
    await rename(draft, absolute)
  } catch (error) {
    await rm(draft, { force: true })
    throw new Error(`${path} was not saved, and is unchanged: ${(error as Error).message}`, { cause: error })
  }
}

/** The file as git would check it out of the index, so with the working tree's line endings. */
export async function stagedText({ absolute }: SourcePath): Promise<string | null> {
  const options = { cwd: dirname(absolute), encoding: 'buffer', maxBuffer: MAX_FILE_BYTES, timeout: 10_000 } as const
  try {
    const { stdout } = await promisify(execFile)('git', ['cat-file', '--filters', `:./${basename(absolute)}`], options)
    return isUtf8(stdout) ? stdout.toString() : null
  } catch {
    return null
  }
}
