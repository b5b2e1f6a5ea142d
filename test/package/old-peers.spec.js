// Real installs of the tarball into games that already have old versions of its peers.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect } from '@playwright/test'
import { exec } from '../remote/command.js'
import { serveBuild, writeGame } from './built-game.js'
import { install, must, test } from './tarball.js'

const FONT = 'node_modules/@expo-google-fonts/jetbrains-mono/400Regular/JetBrainsMono_400Regular.ttf'
const BIN = 'node_modules/wirehud/dist/console/remote/bin.js'

/** Installs a game's packages and then wirehud, which must leave each of them as it was. */
async function installBeside(folder, tarball, packages) {
  const game = await install(folder, ...packages.split(/\s+/))
  const versions = () =>
    Object.entries(JSON.parse(readFileSync(join(game, 'package-lock.json'), 'utf8')).packages).map(
      ([path, { version }]) => `${path} ${version}`,
    )
  const before = versions()
  await must('npm', ['install', '--strict-peer-deps', '--prefer-offline', '--no-audit', tarball], game)
  expect(versions()).toEqual(expect.arrayContaining(before))
  await must('npm', ['ls', '--all'], game)
  return game
}

/** Builds a game with its own Vite, and opens it. */
async function open(page, game, source) {
  writeGame(game, 'game.jsx', source)
  mkdirSync(join(game, 'public'), { recursive: true })
  cpSync(FONT, join(game, 'public/font.ttf'))
  await must('npx', ['vite', 'build'], game)
  await serveBuild(page, game)
  await page.goto('/index.html?overlays=physics')
}

/** What a run in Node prints to standard error, or 'works'. */
async function outcome(game, ...args) {
  const { code, stderr } = await exec(process.execPath, args, { cwd: game })
  return code === 0 ? 'works' : stderr
}
const runModule = (game, code) => outcome(game, '--input-type=module', '-e', code)
const simulate = (game, scene) => outcome(game, BIN, 'simulate', '--scene', scene, '--seconds', '0.1')
const needs = (peer, least, found) => expect.stringContaining(`needs ${peer} ${least} or later, and found ${found}`)
const physicsRows = (page) => page.evaluate(() => window.wirehud?.read('physics'))

const PLAIN_GAME = `
import RAPIER from '@dimforge/rapier3d-compat'
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three'
import { attach } from 'wirehud'
const renderer = new WebGLRenderer()
const hud = attach(renderer)
const [scene, camera] = [new Scene(), new PerspectiveCamera()]
renderer.setAnimationLoop(() => renderer.render(scene, camera))
RAPIER.init().then(() => {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 })
  world.createCollider(RAPIER.ColliderDesc.ball(1))
  hud.physics(world)
})
const outcome = (work) => work.then(() => 'works', ({ message }) => message)
window.tryFont = () => outcome(hud.font('/font.ttf', 'Ж'))`

const ENGINE_GAME = `${PLAIN_GAME}
window.tryEngine = () => outcome(import('wirehud/engine').then((engine) => engine.createHeadlessGame()))`

const SCENE = `
import { Body, Transform } from 'wirehud/engine'
export const scene = (world) => void world.spawn(Transform, Body)`

test('beside peers that are too old it installs and attaches, and each feature names what it needs @long', async ({
  page,
  folder,
  tarball,
  baseURL,
}) => {
  const game = await installBeside(
    folder,
    tarball,
    `three@0.160.1 vite@4.5.14 troika-three-text@0.49.1 @dimforge/rapier3d-compat@0.14.0 zod@3.22.4
    @playwright/test@1.38.1 @modelcontextprotocol/sdk@1.10.2 react@17.0.2 react-dom@17.0.2
    @types/react@17 @react-three/fiber@7.0.29 immer@8.0.4`,
  )
  expect([
    await simulate(game, 'package.json'),
    await outcome(game, BIN, 'shot', baseURL),
    await outcome(game, BIN, 'mcp'),
    await runModule(game, "import 'wirehud/playwright'"),
  ]).toEqual([
    needs('vite', '5', '4.5.14'),
    needs('@playwright/test', '1.50', '1.38.1'),
    needs('@modelcontextprotocol/sdk', '1.25', '1.10.2'),
    needs('@playwright/test', '1.50', '1.38.1'),
  ])

  const overlay = `
    import { Canvas } from '@react-three/fiber'
    import React from 'react'
    import { render } from 'react-dom'
    import { Overlay } from 'wirehud/react'
    window.tryOverlay = () =>
      render(<Canvas style={{ height: 99 }}><Overlay /></Canvas>, document.body.appendChild(document.createElement('div')))`
  await open(page, game, PLAIN_GAME + overlay)
  await expect.poll(() => physicsRows(page)).toContain('static 1')
  expect(await page.evaluate(() => tryFont())).toBe('works')
  const [error] = await Promise.all([page.waitForEvent('pageerror'), page.evaluate(() => void tryOverlay())])
  expect(error.message).toEqual(needs('react', '18', '17.0.2'))
})

test('an old koota or zod is named, and so is React 18 under wirehud/game @long', async ({ page, folder, tarball }) => {
  const game = await installBeside(
    folder,
    tarball,
    `three@0.160.1 vite@5.0.13 @dimforge/rapier3d-compat@0.19.2 koota@0.2.3 zod@3.22.4 react@18.3.1 react-dom@18.3.1
    @react-three/fiber@8.15.0`,
  )
  writeFileSync(join(game, 'scene.js'), SCENE)
  expect([await simulate(game, 'scene.js'), await outcome(game, BIN, 'mcp')]).toEqual([
    needs('koota', '0.6.4', '0.2.3'),
    needs('zod', '3.25', '3.22.4'),
  ])
  const components = `
    window.tryGame = () => outcome(import('wirehud/game').then((game) => game.mountHeadlessScene(() => null)))`
  await open(page, game, ENGINE_GAME + components)
  expect(await page.evaluate(() => Promise.all([tryEngine(), tryGame()]))).toEqual([
    needs('koota', '0.6.4', 'an older one'),
    needs('react', '19', '18.3.1'),
  ])
})

test('each feature works with the oldest peers that it asks for @long', async ({ page, folder, tarball, baseURL }) => {
  const game = await installBeside(
    folder,
    tarball,
    `three@0.160.1 vite@5.0.13 @dimforge/rapier3d-compat@0.19.2 koota@0.6.4 zod@3.25.76
    @playwright/test@1.50.1 @modelcontextprotocol/sdk@1.25.1 react@19.0.0 react-dom@19.0.0 @react-three/fiber@9.3.0`,
  )
  writeFileSync(join(game, 'scene.js'), SCENE)
  writeFileSync(join(game, 'Empty.jsx'), 'export const Empty = () => null')
  writeFileSync(
    join(game, 'playwright.config.js'),
    "export default (await import('wirehud/playwright')).wirehudConfig()",
  )
  const url = `${baseURL}/test/games/?raw`
  writeFileSync(
    join(game, 'game.spec.js'),
    `import { expect, test } from 'wirehud/playwright'
    test('steps', async ({ hud }) => {
      await hud.open('${url}')
      expect((await hud.run('step 2')).text).toContain('stepped 2 ticks')
    })`,
  )
  expect([
    await simulate(game, 'scene.js'),
    await simulate(game, 'Empty.jsx'),
    await outcome(game, BIN, 'shot', url, '--size', '320x240'),
  ]).toEqual(['works', 'works', 'works'])
  await must('npx', ['playwright', 'test'], game)

  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp', url], cwd: game, env: process.env }),
  )
  const reply = await client.callTool({ name: 'run', arguments: { line: 'step 2' } }).finally(() => client.close())
  expect(reply.content[0].text).toContain('stepped 2 ticks')

  await open(page, game, ENGINE_GAME)
  expect(await page.evaluate(() => Promise.all([tryFont(), tryEngine()]))).toEqual(['works', 'works'])
})

test('<Overlay> shows the world of @react-three/rapier 1 @long', async ({ page, folder, tarball }, info) => {
  const game = await installBeside(
    folder,
    tarball,
    'three@0.160.1 vite@4.5.14 react@18.3.1 react-dom@18.3.1 @react-three/fiber@8.15.0 @react-three/rapier@1.5.0',
  )
  await open(
    page,
    game,
    `import { Canvas } from '@react-three/fiber'
    import { CuboidCollider, Physics, RigidBody, useSphericalJoint } from '@react-three/rapier'
    import React, { useRef } from 'react'
    import { createRoot } from 'react-dom/client'
    import { Overlay } from 'wirehud/react'
    const cube = <mesh><boxGeometry /><meshNormalMaterial /></mesh>
    function Pendulum() {
      const [hook, weight] = [useRef(), useRef()]
      useSphericalJoint(hook, weight, [[0, 0, 0], [0, 2, 0]])
      return <>
        <RigidBody ref={hook} type="kinematicPosition" position={[-2, 2, 0]}>{cube}</RigidBody>
        <RigidBody ref={weight} colliders="hull" canSleep={false} position={[-2, 0, 0]}>{cube}</RigidBody>
      </>
    }
    createRoot(document.body.appendChild(document.createElement('div'))).render(
      <Canvas style={{ width: 800, height: 400 }}>
        <Physics>
          <CuboidCollider args={[4, 0.5, 1]} position={[0, -2.5, 0]} />
          <CuboidCollider args={[0.5, 0.5, 0.5]} position={[0, 1, 0]} sensor />
          <RigidBody canSleep={false} position={[2, -1.5, 0]}>{cube}</RigidBody>
          <Pendulum />
        </Physics>
        <Overlay />
      </Canvas>,
    )`,
  )
  await expect
    .poll(() => physicsRows(page))
    .toEqual([
      expect.stringMatching(/^physics step [1-9]/),
      ...'awake 2,asleep 0,static 1,kinematic 1,sensor 1,contacts 4,joints 1'.split(','),
    ])
  await page.screenshot({ path: info.outputPath('physics.png') })
})
