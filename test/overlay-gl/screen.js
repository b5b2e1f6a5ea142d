import { Storage } from '../../engine/base/storage.ts'
import { PanelSwitches } from '../../console/panel-switches.ts'
import { DrawStore } from '../../engine/draw/draw-store.ts'
import { FreeSpace } from '../../overlay-gl/ui/free-space.ts'
import { Interaction } from '../../overlay-gl/ui/interaction.ts'
import { PanelLayout } from '../../overlay-gl/ui/panels/panel-layout.ts'
import { PanelRegistry } from '../../overlay-gl/ui/panels/panel-registry.ts'
import { PanelRunner } from '../../overlay-gl/ui/panels/panel-runner.ts'
import { Surface } from '../../overlay-gl/ui/surface.ts'

/** The panels' part of an overlay, with no GL. `paint` returns its quads. */
export function setUp(golden = false) {
  const surface = new Surface()
  /** The panels that were switched as a person's choice, which an overlay stores. */
  const chosen = []
  const switches = new PanelSwitches(
    () => {},
    (name) => chosen.push(name),
  )
  const panels = new PanelRegistry(switches, new Storage(null, '', () => {}))
  const interaction = new Interaction(surface, {
    changed() {},
    typingMoved() {},
    deliver: (widget) => runner.deliver(widget, panels.list),
  })
  const runner = new PanelRunner(surface, interaction, new DrawStore(), golden)
  const layout = new PanelLayout(runner, {
    fold: ({ name }, folded) => panels.arrange(name, { folded }),
    move: ({ name }, corner) => panels.arrange(name, { corner }),
    close: ({ name }) => switches.show(name, false),
  })
  const paint = (width = 800, height = 600, scale = 1) => {
    const space = new FreeSpace()
    interaction.settle()
    surface.begin(width, height, scale)
    space.begin(8, height - 8)
    layout.paint(panels.list, space)
    return Array.from({ length: surface.quads.count }, (_, i) => {
      const [xy, size, argb, glyph] = surface.quads.words.subarray(i * 4)
      return {
        x: (xy << 16) >> 16,
        y: xy >> 16,
        width: size & 0xffff,
        height: size >>> 16,
        rgb: argb & 0xffffff,
        glyph,
      }
    })
  }
  return { panels, switches, chosen, layout, runner, interaction, paint, read: (name) => runner.read(panels.get(name)) }
}
