import type { Matrix4, PerspectiveCamera } from 'three'
import { type Cell, cellOf } from './edit-ledger.ts'
import { fact, type Part, propsOf } from './part.ts'

type Matrices = readonly [projection: Matrix4, inverse: Matrix4]

const LEAST = 1e-6
const LENS = {
  fov: { min: 1, max: 179, step: 1 },
  zoom: { min: LEAST, step: 0.01 },
  far: { step: 1 },
  left: { step: 0.1 },
  right: { step: 0.1 },
  top: { step: 0.1 },
  bottom: { step: 0.1 },
}

/** Null while the projection is the one that the fields give. Otherwise the game has made its own, and this is a copy. */
function projectionCell(camera: PerspectiveCamera): Cell {
  const write = (own: Matrices | null): void => {
    if (!own) return camera.updateProjectionMatrix()
    camera.projectionMatrix.copy(own[0])
    camera.projectionMatrixInverse.copy(own[1])
  }
  const read = (): Matrices | null => {
    const own: Matrices = [camera.projectionMatrix.clone(), camera.projectionMatrixInverse.clone()]
    write(null)
    const follows = own[0].equals(camera.projectionMatrix)
    write(own)
    return follows ? null : own
  }
  return { holder: camera, key: 'projection', derived: true, read, write }
}

/** The lens of a perspective or an orthographic camera. */
export function cameraPart(camera: PerspectiveCamera): Part {
  const { fov, zoom, ...others } = LENS
  const near = camera.isPerspectiveCamera ? { min: LEAST, step: 0.01 } : { step: 0.1 }
  const lens = propsOf(camera, { fov, zoom, near, ...others }).map(({ field }) => {
    const cell = cellOf(camera, field.name)
    const write = (value: unknown): void => {
      cell.write(value)
      camera.updateProjectionMatrix()
    }
    return {
      field,
      bind: () => ({ holder: camera, key: cell.key, cells: () => [cell, projectionCell(camera)], write }),
    }
  })
  const aspect = camera.isPerspectiveCamera ? [fact('aspect', camera.aspect)] : []
  return { key: 'camera', name: 'Camera', secondary: true, props: [...lens, ...aspect] }
}
