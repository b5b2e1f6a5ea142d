import { expect } from '@playwright/test'

/** Types a line at the game's console, opening that if need be. Gives the reply as a screen reader hears it. */
export async function enter(page, line) {
  const prompt = page.getByLabel('wirehud console')
  if (!(await prompt.evaluateAll(([field]) => field === document.activeElement))) await page.keyboard.press('Backquote')
  await expect(prompt).toBeFocused()
  const log = page.getByRole('log')
  await log.evaluate((element) => element.replaceChildren())
  await page.keyboard.insertText(line)
  await page.keyboard.press('Enter')
  await expect(log).not.toBeEmpty()
  return (await log.locator('p').allTextContents()).join('\n')
}
