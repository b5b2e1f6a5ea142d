#!/usr/bin/env node
import { Console } from 'node:console'
import { readFileSync } from 'node:fs'
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import { toJson } from '../../engine/base/detach.ts'
import { MAX_STEP_TICKS } from '../../engine/time/game-clock.ts'
import { type ArgumentOptions, readValue } from '../argument-types.ts'
import { VIEW_MODES } from '../view-modes.ts'
import { VIEWPORT } from './driver/browser.ts'
import { firstLine } from './driver/failure.ts'
import { pageUrl } from './driver/page-url.ts'
import { loadPeers } from './driver/peers.ts'
import { profile, type ProfileOptions } from './profile/command.ts'
import { MAX_FUNCTIONS, profileText } from './profile/report.ts'
import { replay, type ReplayOptions } from './replay/command.ts'
import { room, type RoomCommandOptions } from './room/command.ts'
import { simulate, type SimulateOptions } from './scene/simulate.ts'
import { shot, type ShotOptions } from './shot/command.ts'

const Exit = { done: 0, failed: 1, usage: 2, interrupted: 130 }
const MAX_SHEET = 36
const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')) as {
  version: string
}

// Standard output holds the result alone, so whatever a game logs goes to standard error.
globalThis.console = new Console(process.stderr)
const json = process.argv.includes('--json')

function progress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`)
}

function finish(code: number, output: string, problem = ''): Promise<never> {
  progress('')
  if (process.exitCode === Exit.interrupted) process.exit()
  if (problem) process.stderr.write(`wirehud: ${problem}\n`)
  // A game's own timers must not keep the command from ending.
  return new Promise(() => process.stdout.write(output && `${output}\n`, () => process.exit(code)))
}

/** Turns a reader's error into one of commander's, which names the option. */
const option =
  <T>(read: (text: string, before: T | undefined) => T) =>
  (text: string, before: T | undefined): T => {
    try {
      return read(text, before)
    } catch (error) {
      throw new InvalidArgumentError(firstLine(error))
    }
  }
const numberIn = (text: string, range: ArgumentOptions): number => readValue('it', range, text.trim()) as number
const SEED = option((text) => numberIn(text, { type: 'integer', min: 0, max: 2 ** 32 - 1 }))
const TIMEOUT = option((text) => numberIn(text, { type: 'number', min: 0.1, max: 86_400 }))
const addLine = (line: string, lines: string[] = []): string[] => [...lines, line]

function readSteps(text: string, before: number[] = []): number[] {
  const given = text.split(',').map((part) => numberIn(part, { type: 'integer', min: 0, max: MAX_STEP_TICKS }))
  const steps = [...new Set([...before, ...given])].sort((a, b) => a - b)
  if (steps.length > MAX_SHEET) throw new Error(`a contact sheet takes up to ${MAX_SHEET} steps`)
  return steps
}

function readSize(text: string): { width: number; height: number } {
  const [width, height, more] = text.split(/[x×]/i)
  if (height === undefined || more !== undefined) throw new Error('it takes a width and a height, as in 1280x720')
  const side: ArgumentOptions = { type: 'integer', min: 1, max: 8192 }
  return { width: numberIn(width, side), height: numberIn(height, side) }
}

const program = new Command('wirehud')
  .description('Drives a three.js game from outside.')
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, 'wirehud')) })
  .addHelpText('after', '\nExit codes: 0 done, 1 failed, 2 bad usage, 130 interrupted.')
const command = (name: string, description: string): Command =>
  program.command(name).description(description).option('--json', 'print the result, or the error, as JSON')

command('shot', 'Save a picture of a page. One without the overlay is given it.')
  .argument('<url>', "the game's address", option(pageUrl))
  .option('--overlays <names>', 'as in gpu,physics or -stats or none')
  .option(
    '--viewmode <mode>',
    VIEW_MODES.join(', '),
    option((text) => readValue('it', { type: 'enum', values: VIEW_MODES }, text)),
  )
  .option(
    '--step <ticks>',
    'hold the game, then run this many ticks. Several, as in 0,60,120, make a contact sheet',
    option(readSteps),
  )
  .option('-o, --out <file>', 'the PNG to write', 'wirehud.png')
  .option(
    '--golden',
    'the same bytes in every run: holds the game, masks timings, seeds Math.random, orders loads and pins the time zone',
  )
  .option('--seed <number>', 'seed Math.random', SEED)
  .option('--size <WxH>', 'in CSS pixels (default: 1280x720)', option(readSize))
  .option(
    '--dpr <ratio>',
    'the device pixel ratio',
    option((text) => numberIn(text, { type: 'number', min: 0.25, max: 4 })),
    1,
  )
  .option('--run <line>', 'a console line to run after the first step. It can be repeated', addLine)
  .option('--view <name>', 'the scene alone, from a view of the map or framed on a row')
  .option('--timeout <seconds>', 'how long to wait for the page to get ready, and for each line', TIMEOUT, 60)
  .action(async (url: string, options: ShotOptions) => {
    const result = await shot(url, options, progress)
    const lines = [...result.replies.map(({ text }) => text), `wrote ${result.file}, ${result.width}×${result.height}`]
    await finish(Exit.done, json ? toJson({ ok: true, ...result }) : lines.filter(Boolean).join('\n'))
  })

command('profile', "Run a page under the browser's sampling profiler, and print its hottest functions.")
  .argument('<url>', "the game's address", option(pageUrl))
  .option(
    '--seconds <number>',
    'how long to sample',
    option((text) => numberIn(text, { type: 'number', min: 0.1, max: 600 })),
    5,
  )
  .option(
    '--top <count>',
    'how many functions to print',
    option((text) => numberIn(text, { type: 'integer', min: 1, max: MAX_FUNCTIONS })),
    20,
  )
  .option('--run <line>', 'a console line to run first. It can be repeated', addLine)
  .option('--size <WxH>', 'in CSS pixels (default: 1280x720)', option(readSize))
  .option('-o, --out <file>', "also write the samples as a .cpuprofile, which the browser's devtools open")
  .option('--timeout <seconds>', 'how long to wait for the page to get ready, and for each line', TIMEOUT, 60)
  .action(async (url: string, options: ProfileOptions) => {
    const report = await profile(url, options, progress)
    await finish(Exit.done, json ? toJson({ ok: true, ...report }) : profileText(report))
  })

command('simulate', "Run a scene in Node through the game's own Vite, and print its dump and hash.")
  .requiredOption('--scene <name or file>', 'a component, or a module that exports scene and systems')
  .option(
    '--seconds <number>',
    'how much game time to run. With --until, the limit',
    option((text) => numberIn(text, { type: 'number', min: 0 })),
  )
  .option('--until <expression>', 'as in "count(pickup) == 0". It fails unless that comes to hold')
  .option('--keys <keys>', 'the keys to hold throughout, as in w,Space')
  .option('--seed <number>', "the game's seed", SEED)
  .option('--record <file>', 'also write the run as a replay')
  .action(async (options: SimulateOptions, self: Command) => {
    if (options.seconds === undefined && options.until === undefined)
      self.error('error: simulate needs --seconds or --until')
    progress(`simulating ${options.scene}`)
    const result = await simulate(options)
    const { ok, held, modal, errors, tick, hash, entities, world } = result
    const rows = Object.entries({ ...entities, world }).map(([id, traits]) => `${id} ${toJson(traits)}`)
    const text = [
      ...rows,
      `tick ${tick}${modal === undefined ? '' : `, where the modal "${modal}" opened`}`,
      `hash ${hash}`,
    ].join('\n')
    await finish(
      ok ? Exit.done : Exit.failed,
      json ? toJson(result) : text,
      errors[0] ?? (held === false ? `the condition did not hold by tick ${tick}` : ''),
    )
  })

command('replay', 'Play a replay file and check it: one from ?record in a browser, and one from the engine in Node.')
  .argument('<file>', 'from the verb "replay save"')
  .option('--url <url>', "the game's address, for a replay from ?record and for --test", option(pageUrl))
  .option('--scene <name or file>', 'for a replay from the engine. By default, the scene that the file names')
  .option('--minimize <expression>', 'write it again, with only the inputs that make this true')
  .option('-o, --out <file>', 'the file that --minimize writes (default: <file>.min.json)')
  .option('--never <expression>', 'play only the input, and fail if this comes to hold')
  .option('--test [spec]', 'also write a Playwright spec that plays it to a golden (default: <file>.spec.js)')
  .option('--draw', 'draw every frame, for a game that reads from the GPU')
  .option('--timeout <seconds>', 'how long to wait for the page to get ready', TIMEOUT, 60)
  .action(async (file: string, options: ReplayOptions) => {
    progress(`playing ${file}`)
    const result = await replay(file, options, progress)
    await finish(result.ok ? Exit.done : Exit.failed, json ? toJson(result) : result.text)
  })

command('room', "Run a scene as a room that clients join, through the game's own Vite, until it is interrupted.")
  .requiredOption('--scene <name or file>', 'a component, or a module that exports scene and systems')
  .option(
    '--port <number>',
    'the port to listen on, or 0 for any free one (default: 2567)',
    option((text) => numberIn(text, { type: 'integer', min: 0, max: 65_535 })),
  )
  .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
  .option('--seed <number>', "the game's seed", SEED)
  .option('--allow-edits', 'let every client edit the world and move the clock, as ROOM_EDITS=1 does')
  .option(
    '--origin <origin>',
    'let pages from this origin join, as well as those on loopback. It can be repeated',
    addLine,
  )
  .option('--public-address <host:port>', 'the address that clients use, if it differs from --host and --port')
  .option('--redis <url>', 'share the room with the other processes that use this Redis')
  .action(async (options: RoomCommandOptions) => {
    await room(options, ({ url, allowEdits }) => {
      const text = `${url}${allowEdits ? ' (takes edits)' : ''}`
      process.stdout.write(`${json ? toJson({ ok: true, url, allowEdits }) : text}\n`)
    })
    await finish(Exit.done, '')
  })

program
  .command('mcp')
  .description('Serve a game to an MCP client over stdio.')
  .argument('[url]', 'a page to open, held', option(pageUrl))
  .option('--size <WxH>', 'in CSS pixels (default: 1280x720)', option(readSize))
  .action(async (url: string | undefined, { size = VIEWPORT }: Pick<ShotOptions, 'size'>) => {
    const { serve } = await loadPeers('wirehud mcp', () => import('./mcp/server.ts'))
    await serve(url, size, version)
    await finish(Exit.done, '')
  })

try {
  await program.parseAsync()
} catch (error) {
  const usage = error instanceof CommanderError
  let code = Exit.failed
  if (usage) code = error.exitCode === 0 ? Exit.done : Exit.usage
  await finish(
    code,
    json && code !== Exit.done ? toJson({ ok: false, error: firstLine(error) }) : '',
    usage ? '' : firstLine(error),
  )
}
