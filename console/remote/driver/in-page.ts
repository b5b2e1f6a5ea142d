// These functions are sent to the page as text, so they can use nothing from outside themselves.

export function seedRandom(seed: number): void {
  // A recording has seeded it.
  if (Symbol.for('wirehud.random') in window) return
  let state = seed
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32
  }
}

export function hasWebGl(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2')
  gl?.getExtension('WEBGL_lose_context')?.loseContext()
  return gl !== null
}

/**
 * Returns null if the page has no overlay yet, or if another overlay replaced it during the wait. Returns `unmarked` at
 * once if the overlay lacks the symbol that `mark` names.
 */
export async function noticesWhenReady(mark?: string): Promise<{ id: string; text: string }[] | 'unmarked' | null> {
  const hud = 'wirehudReloads' in window ? undefined : window.wirehud
  if (hud && mark && !(Symbol.for(mark) in hud)) return 'unmarked'
  await hud?.ready
  return hud && hud === window.wirehud ? [...(hud.notices ?? [])] : null
}

export function whyNotReady(): string {
  if (!window.wirehud) return 'it has made no three.js renderer, and has no window.wirehud'
  if (window.wirehud.read('stats').includes('draw calls -')) return 'its renderer has drawn no frame'
  return 'a load, or a promise given to hud.waitFor, has not settled'
}

export async function runLine(line: string): Promise<string> {
  const { ok, text, data } = await window.wirehud!.run(line)
  if (ok && (data as { reloads?: unknown } | null | undefined)?.reloads === true)
    Reflect.set(window, 'wirehudReloads', true)
  const exact = (_: string, item: unknown): unknown =>
    typeof item === 'bigint' || (typeof item === 'number' && !Number.isFinite(item)) ? String(item) : item
  try {
    return JSON.stringify({ ok, text, data }, exact)
  } catch {
    // A game's verb can return anything.
    return JSON.stringify({ ok, text })
  }
}

/** Returns the PNG as base64. `flat` is judged without panels, since a panel would hide that the game drew nothing. */
export async function capturePng(options: {
  only?: 'game' | 'world' | 'overlay'
  panel?: string
}): Promise<{ png: string; flat: boolean }> {
  const hud = window.wirehud!
  const alone = options.only !== undefined || options.panel !== undefined
  const [blob, judged = blob] = await Promise.all([
    hud.capture(options),
    ...(alone ? [] : [hud.capture({ only: 'world' })]),
  ])
  const bitmap = await createImageBitmap(judged)
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true })!
  context.drawImage(bitmap, 0, 0)
  const pixels = new Uint32Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer)
  const reader = new FileReader()
  await new Promise((resolve) => {
    reader.onloadend = resolve
    reader.readAsDataURL(blob)
  })
  return { png: (reader.result as string).split(',')[1], flat: pixels.every((pixel) => pixel === pixels[0]) }
}

/** Lays pictures of one size out in a grid, each under its label. Takes and returns base64. */
export async function contactSheet(shots: { label: string; png: string }[]): Promise<string> {
  const images = shots.map(({ png }) => {
    const image = new Image()
    image.src = `data:image/png;base64,${png}`
    return image
  })
  await Promise.all(images.map((image) => image.decode()))
  const gap = 8
  const head = 28
  const columns = Math.ceil(Math.sqrt(shots.length))
  const shrink = Math.min(1, 8000 / (columns * Math.max(images[0].width, images[0].height)))
  const width = Math.floor(images[0].width * shrink)
  const height = Math.floor(images[0].height * shrink)
  const canvas = document.createElement('canvas')
  canvas.width = columns * (width + gap) + gap
  canvas.height = Math.ceil(shots.length / columns) * (height + head) + gap
  const context = canvas.getContext('2d', { willReadFrequently: true })!
  context.fillStyle = '#0d1117'
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.fillStyle = '#e6edf3'
  context.font = '16px monospace'
  images.forEach((image, i) => {
    const x = gap + (i % columns) * (width + gap)
    const y = head + Math.floor(i / columns) * (height + head)
    context.fillText(shots[i].label, x, y - 8)
    context.drawImage(image, x, y, width, height)
  })
  return canvas.toDataURL().split(',')[1]
}

/**
 * A paused game draws the same picture again and again, and in software GL that takes every core. After this,
 * `window.wirehudRest(true)` holds its animation frames back for as long as it is paused.
 */
export function allowRest(): void {
  const request = requestAnimationFrame
  const cancel = cancelAnimationFrame
  const kept = new Map<number, FrameRequestCallback>()
  let resting = false
  window.requestAnimationFrame = (callback) => {
    const id: number = request((time) => {
      if (resting) kept.set(id, callback)
      else callback(time)
    })
    return id
  }
  window.cancelAnimationFrame = (id) => {
    kept.delete(id)
    cancel(id)
  }
  const wirehudRest = (on: boolean): void => {
    resting = on && window.wirehud?.clock.paused === true
    if (resting || kept.size === 0) return
    // This makes the overlay treat the gap as time in a hidden tab, and not as a slow frame.
    document.dispatchEvent(new Event('visibilitychange'))
    for (const id of kept.keys()) {
      request((time) => {
        const callback = kept.get(id)
        kept.delete(id)
        callback?.(time)
      })
    }
  }
  Reflect.set(window, 'wirehudRest', wirehudRest)
}
