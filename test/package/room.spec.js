import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { build } from 'vite'
import { exec } from '../remote/command.js'
import { install, must, test } from './tarball.js'

const SERVER = `
import { Hero } from 'wirehud/engine'
import { joinRoom, serveRoom } from 'wirehud/room'
const room = await serveRoom({ port: 0, scene: (world) => world.spawn(Hero) })
const replica = await joinRoom(room.url)
console.log(JSON.stringify(replica.dump().entities[1].seat))
replica.dispose()
await room.close()`

test('installed, a room names its packages in one line and then works with no React, and a page gets no server @long', async ({
  folder,
  tarball,
}) => {
  const game = await install(folder, tarball, 'three@0.188.0', 'koota@0.6.6', '@dimforge/rapier3d-compat@0.21.0')
  writeFileSync(join(game, 'server.js'), SERVER)
  const [line] = readFileSync('docs/rooms.md', 'utf8').match(/^npm install .*/m)
  expect((await exec(process.execPath, ['server.js'], { cwd: game })).stderr).toContain(`Run: ${line}\n`)
  await must('npm', [...line.split(' ').slice(1), '--prefer-offline', '--no-audit'], game)
  expect(await must(process.execPath, ['server.js'], game)).toBe('{"player":1}\n')

  const input = join(game, 'page.js')
  writeFileSync(input, "import { joinRoom } from 'wirehud/room'\nwindow.joinRoom = joinRoom")
  const options = { write: false, minify: false, rolldownOptions: { input } }
  const { output } = await build({ root: game, configFile: false, logLevel: 'error', build: options })
  const modules = output.flatMap(({ moduleIds = [] }) => moduleIds)
  expect(modules.filter((id) => id.includes('@colyseus/sdk'))).not.toEqual([])
  expect(modules.filter((id) => /room\/server|serve-room|@colyseus\/core|express|node:/.test(id))).toEqual([])
})
