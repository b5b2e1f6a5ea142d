import * as THREE from 'three'
import { devtools } from 'wirehud/engine'

const material = () => new THREE.MeshBasicMaterial()

/** The pointer crosses the scene in every frame, in edit mode. The panels are off, so that only the hover is timed. */
async function use(hud, { renderer }) {
  await hud.run('edit on; overlay stats off; overlay time off; overlay tree off; overlay inspector off')
  let hovered = 0
  return {
    frame(frame) {
      const at = { clientX: 320 + 60 * Math.sin(frame / 5), clientY: 180 + 40 * Math.cos(frame / 7), bubbles: true }
      renderer.domElement.dispatchEvent(new PointerEvent('pointermove', at))
      if (devtools.getState().hoveredId) hovered++
    },
    check() {
      if (hovered === 0) throw new Error('nothing was hovered')
    },
  }
}

function skinnedColumn(geometry, shared) {
  const bones = Array.from({ length: 10 }, () => new THREE.Bone())
  for (let i = 1; i < bones.length; i++) bones[i - 1].add(bones[i].translateY(0.1))
  const mesh = new THREE.SkinnedMesh(geometry, shared).add(bones[0])
  mesh.bind(new THREE.Skeleton(bones))
  return mesh
}

const SCENES = {
  '2 million triangles'({ scene }) {
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(8, 8, 1000, 1000), material()))
  },
  '131,000 triangles that change'({ scene }) {
    const geometry = new THREE.PlaneGeometry(8, 8, 256, 256)
    const { position } = geometry.attributes
    scene.add(new THREE.Mesh(geometry, material()))
    return (frame) => {
      for (let i = 0; i < position.count; i++) position.array[3 * i + 2] = ((i + frame) % 16) / 64
      position.needsUpdate = true
    }
  },
  '100,000 instances'({ scene }) {
    const tiles = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.02, 0.02), material(), 100_000)
    const matrix = new THREE.Matrix4()
    for (let i = 0; i < tiles.count; i++)
      tiles.setMatrixAt(i, matrix.makeTranslation((i % 400) / 50 - 4, Math.floor(i / 400) / 50 - 2.5, 0))
    scene.add(tiles)
  },
  '200 skinned meshes'({ scene }) {
    const geometry = new THREE.CylinderGeometry(0.2, 0.2, 1, 16, 16).translate(0, 0.5, 0)
    const { position } = geometry.attributes
    const perVertex = (valueAt) => Array.from({ length: position.count }, (_, i) => [valueAt(i), 0, 0, 0]).flat()
    const boneAt = (i) => Math.round(9 * position.getY(i))
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(perVertex(boneAt), 4))
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        perVertex(() => 1),
        4,
      ),
    )
    const shared = material()
    const columns = Array.from({ length: 200 }, () => skinnedColumn(geometry, shared))
    columns.forEach((column, i) => column.position.set((i % 20) * 0.4 - 4, Math.floor(i / 20) * 0.8 - 4, 0))
    scene.add(...columns)
    return (frame) => {
      for (const { skeleton } of columns) skeleton.bones[4].rotation.z = Math.sin(frame / 10) / 4
    }
  },
}

export default Object.entries(SCENES).map(([name, build]) => ({
  title: `hover on ${name}`,
  goal: 'under 2 ms more, and no stall of 50 ms',
  build,
  use,
}))
