import { TOKENS, type Token } from '../../../../console/editor/text/syntax.ts'
import { theme } from '../../../ui/theme.ts'

const TOKEN_COLORS: Record<Token, number> = {
  plain: theme.text,
  keyword: theme.bounds,
  string: theme.good,
  number: theme.scopes.buffer,
  comment: theme.dim,
  function: theme.accent,
  type: theme.scopes.component,
  punctuation: 0xb1bac4,
}

/** By a token's index. */
export const CODE_COLORS = TOKENS.map((token) => TOKEN_COLORS[token])

export const CHANGE_COLORS = { added: theme.good, modified: theme.accent, deleted: theme.error }
export const STOP_COLORS = { statement: theme.warning, caller: theme.good, error: theme.error }
export const STATUS_COLORS = { plain: theme.dim, warning: theme.warning, error: theme.error }
