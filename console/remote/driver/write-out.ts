import { mkdir, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { firstLine } from './failure.ts'

/** Writes a command's output file, and makes its folder. `option` is the one that named the file. */
export async function writeOut(file: string, content: Buffer | string, option = '--out'): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true })
    await writeFile(file, content)
  } catch (cause) {
    throw new Error(`${file} cannot be written (${firstLine(cause)}). Give another ${option}`, { cause })
  }
}
