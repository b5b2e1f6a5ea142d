// For the tests on page-input.html.

export async function open(page, setUp = () => {}) {
  await page.goto('/test/browser/page-input.html')
  await page.waitForFunction(() => window.watch)
  await page.evaluate(setUp)
}

export const read = (page) => page.evaluate(() => ({ seen: window.seen, records: window.records }))
export const typesOf = (list) => list.map(({ type }) => type)
