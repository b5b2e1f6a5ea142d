// One maker for each kind of object that three and its addons draw. Each fits in a sphere of radius 2, and leaves
// something undrawn far outside it where its kind can.
import { Line2 } from 'three/addons/lines/Line2.js'
import { LineGeometry } from 'three/addons/lines/LineGeometry.js'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js'
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js'
import { Wireframe } from 'three/addons/lines/Wireframe.js'
import { WireframeGeometry2 } from 'three/addons/lines/WireframeGeometry2.js'

export function kindsOf(T, random, color) {
  const within = (reach) => (random() * 2 - 1) * reach
  const numbers = (count, reach) => Array.from({ length: count }, () => within(reach))
  const flat = (options) => new T.MeshBasicMaterial({ color, side: T.DoubleSide, ...options })
  const wide = (options) => new LineMaterial({ color, ...options })
  const cloud = (count) =>
    new T.BufferGeometry().setAttribute('position', new T.Float32BufferAttribute(numbers(count * 3, 0.9), 3))
  const cube = (size = 1) => new T.BoxGeometry(size, size, size)
  const far = () => new T.Matrix4().makeTranslation(9, 9, 9)
  const near = () =>
    new T.Matrix4().makeRotationFromEuler(new T.Euler(...numbers(3, 3))).setPosition(...numbers(3, 0.7))
  const holding = (...children) => new T.Group().add(...children)
  const stray = (options) => Object.assign(new T.Mesh(cube().translate(5, 5, 5), flat()), options)
  /** Three cubes in one geometry, of which only the second is at the origin. */
  const threeCubes = () => {
    const { index, attributes } = cube()
    const position = [-9, 0, 9].flatMap((shift) => Array.from(attributes.position.array, (value) => value + shift))
    return new T.BufferGeometry()
      .setAttribute('position', new T.Float32BufferAttribute(position, 3))
      .setIndex([0, 24, 48].flatMap((shift) => Array.from(index.array, (value) => value + shift)))
  }
  const morphing = (relative) => {
    const geometry = cube(0.6)
    const moved = (matrix) => {
      const { position } = cube(0.6).applyMatrix4(matrix).attributes
      if (relative)
        position.array.forEach((value, i) => (position.array[i] = value - geometry.attributes.position.array[i]))
      return position
    }
    geometry.morphAttributes.position = [moved(near()), moved(far()), moved(near())]
    geometry.morphTargetsRelative = relative
    return geometry
  }
  const morphed = (relative) =>
    Object.assign(new T.Mesh(morphing(relative), flat()), { morphTargetInfluences: [random(), 0, within(0.4)] })
  const skinned = (bindMode) => {
    const geometry = new T.BoxGeometry(0.5, 2, 0.5, 1, 6, 1)
    const { position } = geometry.attributes
    const upper = Array.from({ length: position.count }, (_, i) =>
      T.MathUtils.clamp(position.getY(i) + 0.5, 0.02, 0.98),
    )
    geometry.setAttribute(
      'skinIndex',
      new T.Uint16BufferAttribute(
        upper.flatMap(() => [0, 1, 2, 0]),
        4,
      ),
    )
    geometry.setAttribute(
      'skinWeight',
      new T.Float32BufferAttribute(
        upper.flatMap((weight) => [1 - weight, weight, 0, 0]),
        4,
      ),
    )
    const bones = [new T.Bone(), new T.Bone(), new T.Bone()]
    const mesh = new T.SkinnedMesh(geometry, flat()).add(bones[0].add(bones[1], bones[2]))
    mesh.bind(new T.Skeleton(bones))
    bones[1].rotation.set(...numbers(3, 1.2))
    bones[1].position.set(...numbers(3, 0.4))
    bones[2].position.x = 30
    mesh.frustumCulled = false
    if (bindMode === 'attached') return mesh
    mesh.bindMode = bindMode
    bones[0].removeFromParent().updateMatrixWorld()
    return mesh
  }
  const sprite = (options, size) => {
    const made = new T.Sprite(new T.SpriteMaterial({ color, rotation: within(3), ...options }))
    made.center.set(random(), random())
    made.scale.set(size, size / 2, 1)
    made.frustumCulled = false
    return made
  }
  const shaped = (change) => {
    const geometry = new T.TetrahedronGeometry(1.3)
    change(geometry, geometry.attributes.position)
    return new T.Mesh(geometry, flat())
  }

  const core = {
    sphere: () => new T.Mesh(new T.SphereGeometry(1.2, 12, 8), flat({ side: T.FrontSide })),
    plane: () => new T.Mesh(new T.PlaneGeometry(2, 2), flat({ side: T.FrontSide })),
    mirrored: () => {
      const mesh = new T.Mesh(new T.CircleGeometry(1.4, 5), flat({ side: T.BackSide }))
      mesh.scale.x = -1
      return mesh
    },
    indexedRange() {
      const geometry = threeCubes()
      geometry.setDrawRange(36, 36)
      return new T.Mesh(geometry, flat())
    },
    range() {
      const geometry = threeCubes().toNonIndexed()
      geometry.setDrawRange(36, 36)
      return new T.Mesh(geometry, flat())
    },
    groups() {
      const geometry = threeCubes()
      for (const i of [0, 1, 2]) geometry.addGroup(36 * i, 36, i)
      return new T.Mesh(geometry, [flat({ visible: false }), flat()])
    },
    line: () => new T.Line(cloud(5), new T.LineBasicMaterial({ color })),
    loop: () => new T.LineLoop(cloud(4), new T.LineBasicMaterial({ color })),
    segments: () => new T.LineSegments(cloud(6), new T.LineBasicMaterial({ color })),
    points: () => new T.Points(cloud(6), new T.PointsMaterial({ color, size: 9, sizeAttenuation: false })),
    attenuatedPoints: () => new T.Points(cloud(6), new T.PointsMaterial({ color, size: 1 })),
    sprite: () => sprite({}, 1.5),
    fixedSprite: () => sprite({ sizeAttenuation: false }, 0.3),
    instances() {
      const mesh = new T.InstancedMesh(new T.TetrahedronGeometry(0.6), flat(), 6)
      const matrices = [near(), far().scale(new T.Vector3()), near(), near().setPosition(NaN, 9, 9), near(), far()]
      matrices.forEach((matrix, i) => mesh.setMatrixAt(i, matrix))
      return Object.assign(mesh, { count: 5, frustumCulled: false })
    },
    batch() {
      const mesh = new T.BatchedMesh(5, 500, 500, flat())
      const ids = [near(), far(), near(), far()].map((matrix, i) => {
        const geometry = mesh.addGeometry(cube(0.4 + i / 8))
        const id = mesh.addInstance?.(geometry) ?? geometry
        mesh.setMatrixAt(id, matrix)
        return id
      })
      mesh.setVisibleAt(ids[1], false)
      if (mesh.deleteInstance) mesh.deleteInstance(ids[3])
      else {
        // r160 goes on drawing a deleted geometry unless it is hidden too.
        mesh.setVisibleAt(ids[3], false)
        mesh.deleteGeometry(ids[3])
      }
      return mesh
    },
    morph: () => morphed(false),
    relativeMorph: () => morphed(true),
    skinned: () => skinned('attached'),
    detached: () => skinned('detached'),
    lod() {
      const lod = new T.LOD().addLevel(stray(), 0).addLevel(new T.Mesh(cube(), flat()), 0.001)
      return lod.addLevel(stray(), 1000)
    },
    notFinite() {
      const mesh = shaped((geometry, position) => {
        geometry.setAttribute(
          'position',
          new T.Float32BufferAttribute([...position.array, NaN, 9, 9, 9, NaN, 9, 9, 9, NaN], 3),
        )
        geometry.boundingSphere = new T.Sphere(new T.Vector3(), 2)
      })
      return mesh
    },
    interleaved: () =>
      shaped((geometry, position) => {
        const data = Array.from({ length: position.count }, (_, i) => [
          50,
          position.getX(i),
          position.getY(i),
          position.getZ(i),
          -50,
        ])
        const buffer = new T.InterleavedBuffer(new Float32Array(data.flat()), 5)
        geometry.setAttribute('position', new T.InterleavedBufferAttribute(buffer, 3, 1))
      }),
    normalized: () =>
      shaped((geometry, position) => {
        geometry.setAttribute(
          'position',
          new T.BufferAttribute(
            Int16Array.from(position.array, (value) => value * 32767),
            3,
            true,
          ),
        )
      }),
    unseenChildren() {
      const [layered, shrunk] = [stray(), stray()]
      layered.layers.set(3)
      shrunk.position.x = 9
      shrunk.scale.setScalar(0)
      const invisible = stray({ material: flat({ visible: false }) })
      return holding(new T.Mesh(cube(), flat()), layered, shrunk, invisible, stray({ visible: false }))
    },
  }
  if (T.REVISION === '160') return core
  return {
    ...core,
    line2: () => new Line2(new LineGeometry().setPositions(numbers(12, 0.9)), wide({ linewidth: 8 })),
    worldLine2: () =>
      new Line2(new LineGeometry().setPositions(numbers(12, 0.9)), wide({ linewidth: 0.3, worldUnits: true })),
    segments2() {
      const geometry = new LineSegmentsGeometry().setPositions([...numbers(12, 0.9), 9, 9, 9, 8, 8, 8])
      geometry.instanceCount = 2
      return new LineSegments2(geometry, wide({ linewidth: 5 }))
    },
    wireframe: () => new Wireframe(new WireframeGeometry2(cube()), wide({ linewidth: 4 })),
    morphedInstances() {
      const geometry = morphing(false)
      const mesh = new T.InstancedMesh(geometry, flat(), 2)
      for (const i of [0, 1]) mesh.setMorphAt(i, { morphTargetInfluences: i ? [1, 0, 0] : [0, 0, random()] })
      mesh.morphTexture.needsUpdate = true
      return mesh
    },
  }
}
