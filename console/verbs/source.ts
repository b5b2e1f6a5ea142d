import { clip, countText, errorText, plural } from '../../engine/base/text.ts'
import { projectSources } from '../../engine/debugger/needs-plugin.ts'
import { pluginLink } from '../../engine/debugger/plugin-link.ts'
import { baseName, resolveFile } from '../../engine/debugger/session/file-names.ts'
import type { Registry } from '../registry.ts'
import type { Reply } from '../verb.ts'
import { readPlace } from './debugger-words.ts'

const MAX_LISTED_FILES = 100
const MAX_LINE_LENGTH = 400

/** Opens the editor at a line of the text on disk. Gives whether its tab has unsaved edits. */
export type ShowSource = (file: string, line: number | undefined) => Promise<boolean>

function listReply(files: readonly string[]): Partial<Reply> {
  const more = files.length - MAX_LISTED_FILES
  const rows = [...files.slice(0, MAX_LISTED_FILES), ...(more > 0 ? [`${countText(more)} more`] : [])]
  return { text: rows.join('\n') || 'the project has no source files', data: { files } }
}

async function fileReply(
  file: string,
  asked: number | undefined,
  count: number,
  show: ShowSource,
): Promise<Partial<Reply>> {
  const { text, diagnostic } = await projectSources().read(file)
  const all = text.replace(/^\ufeff|(\r\n?|\n)$/g, '').split(/\r\n?|\n/)
  if (asked !== undefined && (asked < 1 || asked > all.length))
    throw new RangeError(`${file} has ${plural(all.length, 'line')}, so it has no line ${countText(asked)}`)

  const session = pluginLink()?.debugger
  const ran = session?.stop?.file === file ? session.stop.text : (session?.textOf(file) ?? text)
  const runs = ran.replace(/^\ufeff/, '') === text.replace(/^\ufeff/, '')
  const line = asked ?? (runs && session?.stop?.file === file ? session.stop.line : undefined)
  const first = Math.max(1, Math.min((line ?? 1) - (count >> 1), all.length - count + 1))
  const lines = all
    .slice(first - 1, first - 1 + count)
    .map((each, i) => ({ line: first + i, text: clip(each, MAX_LINE_LENGTH) }))
  const last = first + lines.length - 1
  const editorNote = await show(file, line).then(
    (unsaved) => unsaved && 'This is the text on disk. The editor has unsaved edits.',
    (error: unknown) => `The editor did not open: ${errorText(error)}`,
  )
  const rows = [
    `${file}, lines ${first} to ${last} of ${all.length}`,
    ...lines.map(
      (each) => `${each.line === line ? '>' : ' '} ${String(each.line).padStart(String(last).length)}  ${each.text}`,
    ),
    diagnostic && `Line ${diagnostic.line} does not compile: ${diagnostic.message}`,
    !runs && 'The game runs another text of this file, and breakpoints and stops count the lines of that one.',
    editorNote,
  ]
  return {
    text: rows.filter(Boolean).join('\n'),
    data: { file, line: line ?? null, lineCount: all.length, lines, diagnostic },
  }
}

export function addSourceVerb(registry: Registry, show: ShowSource): void {
  // Completion cannot wait for the server, so it offers the files of the last listing.
  let known: readonly string[] = []
  const list = async (): Promise<readonly string[]> => {
    known = await projectSources().list()
    return known
  }
  // The verb lists again, and reports a failure then.
  if (pluginLink()) list().catch(() => {})

  const complete = (): string[] => [...known.map(baseName), ...known]
  registry.add({
    name: 'source',
    help: 'Open file or file:line in the editor, and print the lines around it. Left out, list the files',
    args: {
      place: { type: 'string', optional: true, help: 'a name or the end of a path, as in ball.ts:27', complete },
      lines: { type: 'integer', min: 1, max: 1000, default: 15, help: 'how many to print' },
    },
    run: async ({ place, lines }) => {
      const files = await list()
      if (place === undefined) return listReply(files)
      const { name, line } = readPlace(place)
      const running = (pluginLink()?.debugger?.files ?? []).filter((file) => files.includes(file))
      return fileReply(resolveFile(name, running, files), line, lines, show)
    },
  })
}
