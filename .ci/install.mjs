// Installs what is missing: the locked packages, with --browser the build and Chromium, and with --redis a Redis server.
import { execSync, spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

// Output goes to stderr, so that `npm pack --json` stays JSON.
const run = (command) =>
  execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))
const runs = (program) => spawnSync(program, ['--version']).status === 0
const debianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version')

const installed = ([folder, { version, optional }]) =>
  !folder ||
  optional ||
  (existsSync(`${folder}/package.json`) && readJson(`${folder}/package.json`).version === version)

if (!Object.entries(readJson('package-lock.json').packages).every(installed)) {
  run('npm ci --include=dev --ignore-scripts --no-dry-run')
}

if (process.argv.includes('--browser')) {
  run('npm run build')
  const { findChromium } = await import('../dist/console/remote/driver/browser.js')
  if (!findChromium()) {
    run(
      debianRoot
        ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell'
        : 'npx playwright install chromium',
    )
  }
}

if (process.argv.includes('--redis') && !runs('redis-server') && !runs('node_modules/.redis/bin/redis-server')) {
  // Debian's package also starts a service, so it comes second.
  if (runs('micromamba'))
    run('micromamba create -y -q -p ./node_modules/.redis --override-channels -c conda-forge redis-server')
  else if (debianRoot) run('apt-get update -qq && apt-get install -y -qq --no-install-recommends redis-server')
  else console.error('The test of rooms on Redis will fail. Put redis-server or micromamba on the PATH.')
}
