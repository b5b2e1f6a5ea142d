/** Ends the title of a test that is repeated over pipelines or games. The case on an old three runs in `test:long`. */
export const longIfOldThree = (name) => (name.includes('r160') ? ' @long' : '')

/** The same for all cases but some. */
export const longUnless = (name, ...quick) => (quick.includes(name) ? '' : ' @long')
