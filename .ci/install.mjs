// Installs what is missing: the locked packages and, with --browser, the build and Chromium.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

// Output goes to stderr, so that `npm pack --json` stays JSON.
const run = (command) =>
  execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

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
    const debianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version')
    run(
      debianRoot
        ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell'
        : 'npx playwright install chromium',
    )
  }
}
