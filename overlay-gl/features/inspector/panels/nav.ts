import { subjectIfAny } from '../../../../engine/devtools/current.ts'
import type { Pen } from '../../../../engine/draw/pen.ts'
import { theme } from '../../../ui/theme.ts'
import { type Build, lacking } from './shared.ts'

const MAX_ROUTES = 200

export function navPanel(draw: Pen): Build {
  const edge = draw.pen({ width: 2 })
  const inner = draw.pen({ width: 1, opacity: 0.5 })
  const route = draw.pen({ width: 3 })
  return (ui) => {
    const maps = subjectIfAny()?.maps
    if (!maps) return lacking(ui, 'maps')
    const mesh = maps.navEdges
    ui.value('polygons', mesh?.polygons, { swatch: theme.accent })
    if (!mesh) return ui.text('No map is mounted.', theme.dim)
    edge.segments(mesh.outer, theme.accent)
    inner.segments(mesh.inner, theme.accent)

    const { routes } = maps
    for (const { hero, points } of routes.slice(0, MAX_ROUTES)) {
      const corners = Array.from({ length: points.length / 3 }, (_, i) => ({
        x: points[3 * i],
        y: points[3 * i + 1] + 0.1,
        z: points[3 * i + 2],
      }))
      route.polyline(corners, hero ? theme.warning : theme.error)
      route.cross(corners.at(-1)!, 0.8, hero ? theme.warning : theme.error)
    }
    ui.value('hero routes', routes.filter(({ hero }) => hero).length, { swatch: theme.warning })
    ui.value('other routes', routes.filter(({ hero }) => !hero).length, { swatch: theme.error })
    if (routes.length > MAX_ROUTES) ui.text(`The first ${MAX_ROUTES} are drawn.`, theme.dim)
  }
}
