import { writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { expect } from '@playwright/test'
import { HudPage } from 'wirehud/playwright'
import { exec, test } from '../remote/command.js'
import { serveBuiltGame } from './built-game.js'

const GAME = `
import { Canvas, useFrame } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'
import { Overlay } from 'wirehud/react'
window.moves = 0
function Crate() {
  useFrame(({ scene }, delta) => delta > 0 && scene.rotation.set(0.1 * ++moves, 0.5, 0))
  return <mesh position-x={3}><boxGeometry /></mesh>
}
createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Canvas style={{ width: 320, height: 240 }}><Crate />{location.search.includes('own') && <Overlay />}</Canvas>,
)`

test('a game on R3F 8, React 18 and three r160 is stepped exactly, injected and with <Overlay> @long', async ({
  page,
  folder,
}) => {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
  const packages = ['@react-three/fiber@8.18.0', 'react@18.3.1', 'react-dom@18.3.1', 'three@0.160.1']
  const { code, stderr } = await exec(
    'npm',
    ['install', '--prefix', folder, '--prefer-offline', '--no-audit', ...packages],
    { cwd: folder },
  )
  expect(code, stderr).toBe(0)
  const alias = { 'wirehud/react': resolve('dist/overlay-gl/react/index.js') }
  await serveBuiltGame(page, folder, 'game.jsx', GAME, {
    resolve: { alias, dedupe: ['three', 'react', '@react-three/fiber'] },
    build: { minify: false },
  })

  const hud = new HudPage(page)
  for (const [query, name] of [
    ['', 'Mesh'],
    ['?own', 'Crate'],
  ]) {
    await hud.open(`/index.html${query}`, { step: 7 })
    const picture = await hud.capture()
    await hud.open(`/index.html${query}`, { step: 7 })
    expect([
      await page.evaluate(() => moves),
      (await hud.capture()).equals(picture),
      (await hud.run('tree')).text,
    ]).toEqual([7, true, expect.stringContaining(name)])
  }
})
