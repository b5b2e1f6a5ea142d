/** The look, in one place. Colours are sRGB 0xRRGGBB, opacities run to 255, and sizes are CSS pixels. */
export const theme = {
  panel: 0x0d1117,
  panelAlpha: 230,
  /** Title bars, tracks and the prompt row. */
  raised: 0x21262d,
  /** A control at rest, and under the pointer. */
  control: 0x30363d,
  hover: 0x444c56,
  text: 0xe6edf3,
  dim: 0x8b98a5,
  faint: 0x5c6773,
  accent: 0x5cc8ff,
  good: 0x57d98a,
  warning: 0xffc24d,
  error: 0xff6b6b,
  graphGood: 0x3f9463,
  selection: 0x264f78,
  bounds: 0xc792ea,
  /** For things that only need to differ from their neighbours. */
  series: [0x5cc8ff, 0x57d98a, 0xffc24d, 0xc792ea, 0xff7ad9, 0x4fd6c8],
  scopes: {
    game: 0x57d98a,
    tick: 0xc792ea,
    component: 0x5fd7c9,
    pass: 0x5cc8ff,
    overlay: 0x8b98a5,
    compile: 0xff6b6b,
    texture: 0xffc24d,
    buffer: 0xffa04d,
  },
  physics: {
    awake: 0x3dff6e,
    asleep: 0x9aa0a6,
    static: 0x1f8a4c,
    kinematic: 0x4c8dff,
    sensor: 0xffd23d,
    contact: 0xff3d3d,
    joint: 0xff7ad9,
    bounds: 0xc792ea,
  },
  cellWidth: 7,
  cellHeight: 16,
  padding: 8,
  /** Of a title bar and of a widget's row: for a mouse, and for a finger. */
  titleHeight: 20,
  touchHeight: 28,
  graphHeight: 44,
  /** A panel's inner width, in characters. */
  panelCells: 34,
} as const

/** The theme's sizes in whole device pixels. */
export class Metrics {
  scale = 0
  touch = false
  cell = 0
  line = 0
  padding = 0
  title = 0
  hairline = 0

  /** `scale` is device pixels to one of the theme's pixels. */
  set(scale: number, touch: boolean): void {
    if (scale === this.scale && touch === this.touch) return
    this.touch = touch
    this.scale = scale
    this.cell = this.px(theme.cellWidth)
    this.line = this.px(theme.cellHeight)
    this.padding = this.px(theme.padding)
    this.title = this.line + 2 * this.px(((touch ? theme.touchHeight : theme.titleHeight) - theme.cellHeight) / 2)
    this.hairline = Math.max(1, Math.floor(scale))
  }

  px(size: number): number {
    return Math.max(1, Math.round(size * this.scale))
  }
}
