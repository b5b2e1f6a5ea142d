// The part of the backend contract that only the frame debugger uses. Its code is loaded on demand.

export interface Debugging {
  /** Frees what it has on the GPU, and takes its wrappers off the renderer. */
  dispose(): void
}
