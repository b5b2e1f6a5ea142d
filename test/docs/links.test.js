import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { lexer, walkTokens } from 'marked'
import { expect, test } from 'vitest'

const PAGES = ['README.md', ...readdirSync('docs', { recursive: true }).map((name) => join('docs', name))].filter(
  (path) => path.endsWith('.md'),
)

function tokensIn(page, ...types) {
  const found = []
  void walkTokens(lexer(readFileSync(page, 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token)
  })
  return found
}

/** The anchors that GitHub gives a page's headings. A repeated heading gets a number. */
function anchorsOf(page) {
  const slugs = tokensIn(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length
    return earlier > 0 ? `${slug}-${earlier}` : slug
  })
}

/** A page's relative links and pictures. `file` is a path from the same folder as `page` is. */
function linksIn(page) {
  return tokensIn(page, 'link', 'image')
    .filter(({ href }) => !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#')
      return { href, anchor, file: path ? join(dirname(page), path) : page }
    })
}

function brokenIn(page) {
  return linksIn(page)
    .filter(({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)))
    .map(({ href }) => href)
}

test.each(PAGES)('every relative link and anchor in %s resolves', (page) => {
  expect(brokenIn(page)).toEqual([])
})

test('a missing file, picture or anchor is found, also in a table, and code is not read', () => {
  const folder = mkdtempSync(join(tmpdir(), 'wirehud-'))
  const page = join(folder, 'page.md')
  const lines = [
    "# A game's `step`",
    "## A game's `step`",
    '[a](#a-games-step) [b](page.md#a-games-step-1) [c](#a-games-step-2) ![d](lost.png) `[e](code.md)`',
    '| f |\n| - |\n| [g](lost.md) |',
    '```\n# Comment\n```',
    '[h](#comment)',
  ]
  writeFileSync(page, lines.join('\n\n'))
  const broken = brokenIn(page)
  rmSync(folder, { recursive: true })
  expect(broken).toEqual(['#a-games-step-2', 'lost.png', 'lost.md', '#comment'])
})

test("the README's and the guides' pictures are those in docs/images, which is packed, and each is small", () => {
  const pages = PAGES.filter((page) => page === 'README.md' || page.includes('guides'))
  const shown = pages.flatMap(linksIn).flatMap(({ file }) => (file.endsWith('.png') ? file : []))
  expect(new Set(shown)).toEqual(new Set(readdirSync('docs/images').map((name) => join('docs/images', name))))
  for (const file of shown) expect(statSync(file).size, file).toBeLessThan(250_000)
})
