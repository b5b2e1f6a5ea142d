import { didYouMean } from '../../engine/base/suggest.ts'
import { bytesText, countText, plural, quote } from '../../engine/base/text.ts'
import { type DoctorReport, type Finding, notCheckedText, type Savings } from '../../engine/profiling/findings.ts'
import type { Registry } from '../registry.ts'

/** Findings and their objects are counted from 0 here, and from 1 in the console. */
export interface DoctorSource {
  /** The latest one. */
  readonly report: DoctorReport | null
  examine(): Promise<DoctorReport>
  /** -1 outlines none. */
  outline(finding: number): unknown
  select(finding: number, object: number): unknown
  step(by: 1 | -1): unknown
}

export function savingText(saves: Savings): string {
  const { calls, materialSwitches, bytes, uploadedBytes, compiles, addedBytes } = saves
  if (calls !== undefined) return plural(calls, 'call')
  if (materialSwitches !== undefined) return plural(materialSwitches, 'switch', 'switches')
  if (compiles !== undefined) return `${Number(compiles.toFixed(1))}/frame`
  if (bytes !== undefined) return bytesText(bytes)
  return `${bytesText(uploadedBytes ?? addedBytes ?? 0)}/frame`
}

export const summaryOf = ({ findings }: DoctorReport): string =>
  findings.length === 0 ? 'no findings' : plural(findings.length, 'finding')

function reportText(report: DoctorReport): string {
  const { findings, notChecked } = report
  return [
    `${summaryOf(report)}${findings.length > 1 ? ', the costliest first' : ''}`,
    ...findings.map(({ code, text }, i) => `${i + 1}. ${code}: ${text}`),
    ...notChecked.map(notCheckedText),
    ...(findings.some(({ objects }) => objects > 0)
      ? ['To see the objects of one, type: doctor outline <number>']
      : []),
  ].join('\n')
}

export function addDoctorVerbs(registry: Registry, source: DoctorSource): void {
  const findings = (): Finding[] => {
    if (!source.report) throw new Error('there is no report yet. Type: doctor')
    if (source.report.findings.length === 0) throw new Error('the last report has no findings')
    return source.report.findings
  }
  /** A code stands for its costliest finding. */
  const indexOf = (word: string): number => {
    const codes: string[] = findings().map(({ code }) => code)
    const index = /^\d+$/.test(word) ? Number(word) - 1 : codes.indexOf(word.toLowerCase())
    if (index >= 0 && index < codes.length) return index
    const listed = codes.map((code, i) => `${i + 1} ${code}`).join(', ')
    throw new Error(`the last report has no finding ${quote(word)}.${didYouMean(word, codes) || ` It has: ${listed}`}`)
  }
  const FINDING = {
    type: 'string',
    help: 'its number in the last report, or its code',
    complete: () => [...new Set(source.report?.findings.map(({ code }) => code))],
  } as const

  registry.add({
    name: 'doctor',
    help: 'What the scene wastes, the costliest first, and how to fix it',
    run: async () => {
      const data = await source.examine()
      return { text: reportText(data), data }
    },
  })
  registry.add({
    name: 'doctor outline',
    help: 'Outline the objects of a finding. Left out, none',
    args: { finding: { ...FINDING, optional: true } },
    run: ({ finding }) => source.outline(finding === undefined || finding === 'off' ? -1 : indexOf(finding)),
  })
  registry.add({
    name: 'doctor select',
    help: 'Outline the objects of a finding, and select one of them',
    args: { finding: FINDING, object: { type: 'integer', min: 1, default: 1 } },
    run: ({ finding, object }) => {
      const index = indexOf(finding)
      const { objects } = findings()[index]
      if (object > objects)
        throw new Error(
          `finding ${index + 1} has ${plural(objects, 'object')}, so there is no object ${countText(object)}`,
        )
      return source.select(index, object - 1)
    },
  })
  for (const [word, by] of [
    ['next', 1],
    ['previous', -1],
  ] as const) {
    registry.add({
      name: `doctor ${word}`,
      help: `Select the ${word} object of the outlined finding, or else of the first`,
      run: () => {
        findings()
        return source.step(by)
      },
    })
  }
}
