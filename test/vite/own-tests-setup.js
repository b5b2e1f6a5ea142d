// Records each unit test if WIREHUD_RECORD is set, and leaves in the test's report what the probes saw.
import { afterEach, beforeEach } from 'vitest'
import { recorder } from '../../dist/engine/debugger/probes/index.js'

const on = Boolean(process.env.WIREHUD_RECORD)

beforeEach(() => recorder.arm({ sites: new Map(), next: on, calls: new Set(), errors: on }))

afterEach(({ task }) => {
  task.meta.statements = recorder.finish()?.statements.length ?? 0
  task.meta.scripts = recorder.scripts.size
})
