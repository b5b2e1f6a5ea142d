import { expect, test } from 'vitest'
import { hottest } from '../../console/remote/profile/cpu-profile.ts'

const node = (id, functionName, children) => ({
  id,
  children,
  callFrame: { functionName, scriptId: '1', url: '', lineNumber: 0, columnNumber: 0 },
})

test('samples add up by function, a recursive one counts once, and idling is no work', () => {
  const nodes = [
    node(1, '(root)', [2, 3, 6]),
    node(2, '(idle)'),
    node(3, 'walk', [4]),
    node(4, 'walk', [5]),
    node(5, 'leaf'),
    node(6, 'leaf'),
  ]
  const { ms, busyMs, functions } = hottest({
    nodes,
    samples: [2, 3, 4, 5, 6, 2],
    timeDeltas: [90_000, 1000, 2000, 4000, 8000, 16_000],
  })
  expect([ms, busyMs]).toEqual([31, 30])
  expect(functions.map(({ frame, selfMs, totalMs }) => [frame.functionName, selfMs, totalMs])).toEqual([
    ['leaf', 24, 24],
    ['walk', 6, 14],
  ])
})
