import { Color } from 'three'

/** 0xRRGGBB, a CSS colour or a THREE.Color. */
export type ColorInput = number | string | { getHex(): number }

const MAX_CACHED = 1024
const cache = new Map<string, number>()
const scratch = new Color()

/** A colour as sRGB 0xRRGGBB, or -1 if it is none. Alpha in a CSS colour is ignored: opacity belongs to the pen. */
export function toRgb(color: ColorInput): number {
  if (typeof color === 'number') return color >= 0 && color <= 0xffffff ? color | 0 : -1
  if (typeof color !== 'string') return typeof color?.getHex === 'function' ? color.getHex() : -1
  let rgb = cache.get(color)
  if (rgb === undefined) {
    if (cache.size >= MAX_CACHED) cache.clear()
    rgb = parseCss(color.trim().toLowerCase())
    cache.set(color, rgb)
  }
  return rgb
}

/** three reads only the comma syntax and logs what it cannot read, so the text is checked and rewritten first. */
function parseCss(css: string): number {
  if (Object.hasOwn(Color.NAMES, css)) return Color.NAMES[css as keyof typeof Color.NAMES]
  if (/^#[\da-f]{3,4}$/.test(css)) return parseInt(css.slice(1, 4).replace(/./g, '$&$&'), 16)
  if (/^#[\da-f]{6}([\da-f]{2})?$/.test(css)) return parseInt(css.slice(1, 7), 16)
  const call = /^(rgb|hsl)a?\(([^)]{1,80})\)$/.exec(css)
  if (!call) return -1
  const parts = call[2].trim().split(/[\s,/]+/)
  const [a, b, c] = parts.map(parseFloat)
  if (!Number.isFinite(a + b + c)) return -1
  if (call[1] === 'hsl') return scratch.setHSL(a / 360, b / 100, c / 100, 'srgb').getHex()
  const full = parts[0].endsWith('%') ? 100 : 255
  return scratch.setRGB(a / full, b / full, c / full, 'srgb').getHex()
}
