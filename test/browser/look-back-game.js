// A game in which something of every kind that the timeline keeps changes on each tick.
/* global createGame, attachLoaded, draw, pictureOf */

function addArm({ three, scene }) {
  const geometry = new three.BoxGeometry(0.3, 1.6, 0.3, 1, 2, 1).translate(0, 0.8, 0)
  const { position } = geometry.attributes
  const vertices = [...Array(position.count).keys()]
  const attribute = (Kind, valueOf) =>
    new Kind(
      vertices.flatMap((i) => [valueOf(i), 0, 0, 0]),
      4,
    )
  geometry.setAttribute(
    'skinIndex',
    attribute(three.Uint16BufferAttribute, (i) => Number(position.getY(i) > 1)),
  )
  geometry.setAttribute(
    'skinWeight',
    attribute(three.Float32BufferAttribute, () => 1),
  )
  const arm = new three.SkinnedMesh(geometry, new three.MeshLambertMaterial({ color: 0x40ff80 }))
  const bones = [new three.Bone(), new three.Bone().translateY(0.8)]
  arm.add(bones[0].add(bones[1])).bind(new three.Skeleton(bones))
  scene.add(arm.translateX(-2.5))
  return (n) => bones[1].rotation.set(0, 0, n / 5)
}

function addBlob({ three, scene }) {
  const geometry = new three.BoxGeometry(0.4, 0.4, 0.4)
  geometry.morphAttributes.position = [geometry.clone().scale(4, 1, 1).attributes.position]
  const blob = new three.Mesh(geometry, new three.MeshLambertMaterial({ color: 0xff40ff }))
  scene.add(blob.translateY(2))
  return (n) => (blob.morphTargetInfluences[0] = (n % 7) / 6)
}

/** It marks only the instance that has moved, so a part that was left holding the past would show. */
function addFleet({ three, scene }) {
  const fleet = new three.InstancedMesh(new three.BoxGeometry(0.3, 0.3, 0.3), new three.MeshLambertMaterial(), 4)
  fleet.frustumCulled = false
  for (let i = 0; i < 4; i++) fleet.setColorAt(i, new three.Color(0xffffff))
  scene.add(fleet.translateX(2))
  return (n) => {
    const i = n % 4
    fleet.count = 3 + (n % 2)
    fleet.setMatrixAt(i, new three.Matrix4().makeTranslation(Math.sin(n), i / 2, 0))
    fleet.setColorAt(i, new three.Color().setHSL(n / 9, 1, 0.5))
    fleet.instanceMatrix.addUpdateRange(16 * i, 16)
    fleet.instanceMatrix.needsUpdate = true
    fleet.instanceColor.needsUpdate = true
  }
}

function addBatch({ three, scene }) {
  const batch = new three.BatchedMesh(2, 100, 100, new three.MeshLambertMaterial({ color: 0x40c0ff }))
  const addOne = () => {
    const id = batch.addGeometry(new three.BoxGeometry(0.3, 0.3, 0.3))
    return batch.addInstance?.(id) ?? id
  }
  const [mover, blinker] = [addOne(), addOne()]
  batch.frustumCulled = false
  scene.add(batch.translateX(-1.5).translateY(-0.8))
  return (n) => {
    batch.setMatrixAt(mover, new three.Matrix4().makeTranslation(0.5 + (n % 5) / 5, 0, 1))
    batch.setVisibleAt(blinker, n % 3 > 0)
  }
}

/** Each shot lasts three ticks, and is then disposed. */
function addShots(game) {
  const { three, scene } = game
  const shots = []
  return (n) => {
    const map = new three.DataTexture(new Uint8Array([255, 40 * (n % 6), 0, 255]), 1, 1)
    map.needsUpdate = true
    const shot = new three.Mesh(new three.BoxGeometry(0.4, 0.4, 0.4), new three.MeshBasicMaterial({ map }))
    shot.name = `shot${n}`
    shot.position.set((n % 8) / 2 - 2, -1, 1.5)
    for (const type of ['added', 'removed']) shot.addEventListener(type, () => game.events++)
    for (const part of [map, shot.geometry, shot.material]) part.addEventListener('dispose', () => game.events++)
    scene.add(shot)
    shots.push(shot)
    if (shots.length <= 3) return
    const old = shots.shift().removeFromParent()
    for (const part of [old.material.map, old.geometry, old.material]) part.dispose()
  }
}

function addOthers({ three, scene, camera, box, sun }) {
  const small = () => new three.Mesh(new three.BoxGeometry(0.3, 0.3, 0.3), new three.MeshLambertMaterial())
  const [sheared, hat, blinker] = [small(), small(), small()]
  const rig = new three.Group().add(camera)
  sheared.matrixAutoUpdate = false
  box.name = 'crate'
  scene.add(sheared, blinker.translateX(1).translateY(1.3))
  return (n) => {
    box.position.x = Math.sin(n / 3)
    box.rotation.set(0.4, n / 2, 0)
    sheared.matrix.makeShear(n % 3, 0, 0, 0, 0, 0).setPosition(-1.2, 1.3, 0)
    blinker.visible = n % 2 === 0
    const wearer = n % 4 < 2 ? box : scene
    wearer.add(hat.translateY(0.9 - hat.position.y))
    sun.intensity = 1.5 + (n % 3) / 2
    sun.target.position.x = n % 3
    sun.target.updateMatrixWorld()
    rig.position.x = (n % 5) / 10
    camera.fov = 50 + (n % 4)
    camera.updateProjectionMatrix()
    rig.updateMatrixWorld()
  }
}

/** `loop` is `clock` for a game on `hud.clock`, `page` for one that is not, and `late` for one that moves after it draws. */
export async function startGame({ loop = 'clock', pipeline, attach = attachLoaded } = {}) {
  const game = await createGame({ pipeline, width: 128, height: 96 })
  const parts = [addArm, addBlob, addFleet, addBatch, addShots, addOthers].map((add) => add(game))
  for (const part of parts) part(0)
  const hud = await attach(game.renderer, { overlays: '-stats', pageTime: loop !== 'clock' })
  Object.assign(game, { hud, n: 0, events: 0 })
  const update = () => {
    game.n++
    for (const part of loop === 'late' ? [] : parts) part(game.n)
    draw.sphere({ x: (game.n % 6) - 3, y: 0, z: 2 }, 0.2, 0x00ffff)
  }
  if (loop === 'clock') hud.clock.onTick(update)
  game.renderer.setAnimationLoop(() => {
    if (loop === 'clock') hud.clock.advance(1 / 60)
    else update()
    game.render()
    if (loop === 'late') game.box.rotation.y = game.n / 3
  })
  const { record, ...others } = tools(hud)
  /** However many frames have run, the recorded ones are the same. */
  const recordFrom100 = async (ticks) => {
    await others.must('pause')
    game.n = 100
    return record(ticks)
  }
  return Object.assign(game, others, { record: recordFrom100 })
}

export function tools(hud) {
  const must = async (line) => {
    const reply = await hud.run(line)
    if (!reply.ok) throw new Error(reply.text)
    return reply
  }
  const picture = async () => pictureOf(await createImageBitmap(await hud.capture({ only: 'world' })))
  /** Pauses, and steps through edit mode. Returns the picture of each recorded frame. */
  const record = async (ticks) => {
    await must('pause; step 5')
    await picture()
    await must('edit')
    const pictures = [await picture()]
    for (let i = 0; i < ticks; i++) {
      await must('step')
      pictures.push(await picture())
    }
    return pictures
  }
  return { must, picture, record }
}

/** All that the game can see of its objects and its renderer. */
export function stateOf({ scene, camera, renderer, events, n }) {
  const objects = []
  for (const root of [scene, camera.parent]) {
    root.traverse((object) => {
      const { id, parent, visible, count, intensity, matrixAutoUpdate, morphTargetInfluences } = object
      const parts = ['position', 'rotation', 'quaternion', 'scale', 'matrix', 'matrixWorld', 'projectionMatrix']
      const arrays = [object.instanceMatrix?.array, object.skeleton?.boneMatrices, object.shadow?.matrix.elements]
      objects.push([id, parent?.id, visible, count, intensity, matrixAutoUpdate, morphTargetInfluences])
      objects.push(
        parts.map((key) => object[key]?.toArray()),
        arrays.map((array) => array && [...array]),
      )
    })
  }
  return {
    objects: JSON.stringify(objects),
    events,
    n,
    ...renderer.info.memory,
    programs: renderer.info.programs?.length,
  }
}

/** An overlay whose timeline has a stand-in for the page's recording. */
export async function attachWithRerun(rerun, renderer, options) {
  const [{ attach, attachedTo }, { addLookBackTo }] = await Promise.all([
    import('../../overlay-gl/attach.ts'),
    import('../../overlay-gl/runtime/look-back.ts'),
  ])
  const hud = attach(renderer, options)
  const { overlay } = attachedTo(renderer)
  await hud.run('clear')
  overlay.features.add({ panels: {}, frameStarted: () => rerun.frame++ })
  overlay.features.add(addLookBackTo(overlay, rerun))
  return hud
}
