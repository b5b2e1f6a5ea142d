export const MAX_LINE_LENGTH = 4096
export const MAX_HISTORY = 200
export const MAX_SCROLLBACK = 1000
export const MAX_REPLY_LENGTH = 20_000
export const MAX_SCRIPT_LENGTH = 100_000
/** Aliases and scripts inside each other. */
export const MAX_NESTING = 16
/** Statements that one line may run, through all of its aliases and scripts. */
export const MAX_STATEMENTS = 10_000
/** Of aliases, and of binds. */
export const MAX_SHORTCUTS = 256
export const MAX_WATCHES = 16
export const MAX_WAIT_FRAMES = 3600
export const MAX_WAIT_SECONDS = 600
