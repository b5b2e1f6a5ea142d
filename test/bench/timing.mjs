export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Returns a function that reads the CPU clock of a page's main thread, in milliseconds. */
export async function threadClock(page) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable')
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics')
    return 1000 * metrics.find((metric) => metric.name === 'ThreadTime').value
  }
}
