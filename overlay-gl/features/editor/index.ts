import { projectSources } from '../../../engine/debugger/needs-plugin.ts'
import type { Feature } from '../feature.ts'
import type { SourceView } from './source-view.ts'

export function addEditor(): Feature & SourceView {
  return {
    panels: {},
    async show({ file }) {
      await projectSources().read(file)
    },
  }
}
