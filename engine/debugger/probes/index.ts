// The module that instrumented code imports. It runs in pages, workers and Node.
import type { Recorder } from '../recording.ts'
import type { FileDescription, Reader } from './description.ts'
import { Frame } from './frame.ts'
import { recorder as statementRecorder } from './recorder.ts'
import { loadFile } from './sites.ts'

export { armed } from './switch.ts'

export const recorder: Recorder = statementRecorder

/** Each instrumented file calls this once. It gives the function that starts a call of one of the file's routines. */
export function register(file: FileDescription, readModule: Reader): (routine: number) => Frame {
  const { script, routines, sites } = loadFile(file, readModule)
  statementRecorder.register(script)
  return (routine) => new Frame(routines[routine], sites)
}
