import { mkdirSync, readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { BIN, test, wirehud } from './command.js'

const SMALL = ['--size', '160x120']

test('shot --viewmode shows a page that has no overlay in that mode @long', async ({ baseURL }, info) => {
  mkdirSync(info.outputDir, { recursive: true })
  const shot = async (...options) => {
    const out = info.outputPath('shot.png')
    await wirehud([
      'shot',
      `${baseURL}/test/games/?raw`,
      '--golden',
      '--overlays',
      'none',
      '-o',
      out,
      ...SMALL,
      ...options,
    ])
    return readFileSync(out, 'base64')
  }
  const byFlag = await shot('--viewmode', 'normals')
  expect(byFlag).toBe(await shot('--run', 'viewmode normals'))
  expect(byFlag).not.toBe(await shot())
})

test("MCP's screenshot takes a view mode for one picture @long", async ({ baseURL }) => {
  const client = new Client({ name: 'test', version: '1' })
  const args = [BIN, 'mcp', `${baseURL}/test/games/?raw`, ...SMALL]
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }))
  const picture = async (input) => {
    const { content, isError } = await client.callTool({
      name: 'screenshot',
      arguments: { overlays: ['none'], ...input },
    })
    expect(isError, content[0].text).toBeFalsy()
    return content[0].data
  }
  try {
    const lit = await picture()
    expect(await picture({ viewmode: 'wireframe' })).not.toBe(lit)
    expect(await picture()).toBe(lit)
  } finally {
    await client.close()
  }
})
