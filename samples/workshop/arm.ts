import {
  Bone,
  CapsuleGeometry,
  Float32BufferAttribute,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
} from 'three'

const JOINTS = ['base', 'shoulder', 'elbow', 'wrist', 'hand']
const SEGMENT = 0.8

/** A soft arm that stands on its origin, and bends at each bone. */
export function createArm(): { mesh: SkinnedMesh; bones: Bone[] } {
  const length = (JOINTS.length - 1) * SEGMENT
  const geometry = new CapsuleGeometry(0.28, length, 6, 16, 24).translate(0, length / 2, 0)
  const { position } = geometry.attributes
  const indices: number[] = []
  const weights: number[] = []
  for (let i = 0; i < position.count; i++) {
    const along = Math.max(0, Math.min(position.getY(i) / SEGMENT - 0.5, JOINTS.length - 1.001))
    indices.push(Math.floor(along), Math.floor(along) + 1, 0, 0)
    weights.push(1 - (along % 1), along % 1, 0, 0)
  }
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(indices, 4))
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(weights, 4))

  const mesh = new SkinnedMesh(geometry, new MeshStandardMaterial({ color: 0xff8a4c, roughness: 0.45 }))
  const bones: Bone[] = []
  for (const name of JOINTS) {
    const bone = new Bone()
    bone.name = name
    if (bones.length > 0) bone.position.y = SEGMENT
    const parent = bones.at(-1) ?? mesh
    parent.add(bone)
    bones.push(bone)
  }
  mesh.bind(new Skeleton(bones))
  mesh.castShadow = true
  return { mesh, bones }
}
