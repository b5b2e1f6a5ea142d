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

const VERSIONS = {
  'R3F 8, React 18 and three r160': ['@react-three/fiber@8.18.0', 'react@18.3.1', 'react-dom@18.3.1', 'three@0.160.1'],
  'R3F 10 alpha': ['@react-three/fiber@10.0.0-alpha.3', 'react@19.2.0', 'react-dom@19.2.0', 'three@0.188.0'],
}

for (const [title, packages] of Object.entries(VERSIONS)) {
  test(`a game on ${title} is stepped exactly, injected and with <Overlay> @long`, ({ page, folder }) =>
    stepsExactly(page, folder, packages))
}

async function stepsExactly(page, folder, packages) {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }')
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
  for (const query of ['', '?own']) {
    await hud.open(`/index.html${query}`, { step: 7 })
    const picture = await hud.capture()
    await hud.open(`/index.html${query}`, { step: 7 })
    expect([
      await page.evaluate(() => moves),
      (await hud.capture()).equals(picture),
      (await hud.run('tree')).text,
    ]).toEqual([7, true, expect.stringContaining('Crate')])
  }
}
