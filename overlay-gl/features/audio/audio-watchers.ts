import { type AudioSource, AudioWatcher } from './audio-watcher.ts'

/** The audio contexts that the game has handed over. */
export class AudioWatchers {
  list: readonly AudioWatcher[] = []

  /** Returns the undo. */
  add(source: AudioSource, output: AudioNode | undefined): () => void {
    const watcher = new AudioWatcher(source, output)
    this.list = [...this.list, watcher]
    return () => {
      watcher.dispose()
      this.list = this.list.filter((other) => other !== watcher)
    }
  }
}
