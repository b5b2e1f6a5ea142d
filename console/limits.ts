export const MAX_LINE_LENGTH = 4096
export const MAX_STEP_TICKS = 100_000
export const MAX_HISTORY = 200
export const MAX_SCROLLBACK = 1000
export const MAX_REPLY_LENGTH = 20_000
