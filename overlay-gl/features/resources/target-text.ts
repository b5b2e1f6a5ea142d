import type { TargetInfo } from '../../../engine/profiling/frame-data.ts'

export function targetText(target: TargetInfo, name = target.name): string {
  const { width, height, format, samples } = target.describe()
  return `${name} ${width}×${height} ${format}${samples > 0 ? ` msaa${samples}` : ''}`.trim()
}
