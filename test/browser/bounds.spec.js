import { expect, test } from './fixture.js'

const SEED = Number(process.env.WIREHUD_SEED ?? 1)

test.beforeEach(({ page }) => page.goto('/test/browser/bounds.html'))

/**
 * An orthographic camera that looks along an axis shows a world box as a rectangle. It must lie on the object's outermost
 * pixels, give or take the width of its line.
 */
async function boxFaults({ pipeline, seeds }) {
  const [CELL, COLUMNS, TOP] = [100, 7, 150]
  const [width, height] = [CELL * COLUMNS, TOP + 5 * CELL]
  const game = await emptyGame({ pipeline, width, height, orthographic: true })
  const { three, scene, camera } = game
  Object.assign(camera, { left: 0, right: width / 20, top: 0, bottom: -height / 20 }).updateProjectionMatrix()
  const hud = await attachLoaded(game.renderer, { flags: '?overlays=-stats' })
  const faults = []
  let checked = 0
  for (const seed of seeds) {
    camera.position.set(
      ...[
        [0, 0, 20],
        [20, 0, 0],
        [0, 20, 0],
      ][seed % 3],
    )
    camera.lookAt(0, 0, 0)
    camera.updateMatrixWorld()
    const objects = oneOfEach(three, seeded(seed))
    const cells = objects.map((object, i) => {
      const cell = { x: (i % COLUMNS) * CELL, y: TOP + Math.floor(i / COLUMNS) * CELL, size: CELL }
      camera.localToWorld(object.position.set((cell.x + CELL / 2) / 20, -(cell.y + CELL / 2) / 20, -20))
      return cell
    })
    scene.clear().add(...objects)
    // The first frame gives a wide line its resolution.
    await game.tick()
    const plain = await game.frame()
    const drawn = await game.frame(() => objects.forEach((object) => draw.bounds(object)))
    await hud.run('overlay bounds on')
    const panel = await game.frame()
    if (hud.read('bounds').includes('estimated:')) faults.push(hud.read('bounds').join(' | '))
    await hud.run('overlay bounds off')
    objects.forEach(({ name }, i) => {
      const pixels = whereIn(cells[i], (x, y) => plain.at(x, y) > 0)
      // It may face away, or be seen on edge.
      if (pixels.count < 150 && ['planeKind', 'mirroredKind'].includes(name)) return
      for (const [way, picture] of Object.entries({ drawn, panel })) {
        const box = whereIn(cells[i], (x, y) => picture.at(x, y) !== plain.at(x, y))
        const sides = margins(rectOf(box), pixels)
        if (!sides.every((side) => side >= 0 && side <= 5)) faults.push(`seed ${seed}, ${name}, ${way}: ${sides}`)
        checked++
      }
    })
  }
  return { faults, checked }
}

/** Objects lie at random in and around a perspective camera's view, and each is drawn alone. */
async function rectFaults({ pipeline, seeds }) {
  const game = await emptyGame({ pipeline, width: 200, height: 150 })
  const { three, scene, camera } = game
  Object.assign(camera, { near: 2, far: 11 }).updateProjectionMatrix()
  const hud = await attachLoaded(game.renderer, { flags: '?overlays=-stats' })
  const result = { faults: [], on: 0, off: 0 }
  for (const seed of seeds) {
    const random = seeded(seed)
    const objects = oneOfEach(three, random)
    camera.rotation.set(random() * 6, random() * 6, random() * 6)
    camera.updateMatrixWorld()
    for (const object of objects) {
      camera.localToWorld(object.position.set(random() * 10 - 5, random() * 8 - 4, -random() * 13))
      scene.clear().add(object)
      await game.tick()
      const picture = await game.frame()
      const pixels = picture.where((x, y) => picture.at(x, y) > 0)
      const { screenRect, offScreen, estimate } = await described(hud, object.name)
      const fault = (text) => result.faults.push(`seed ${seed}, ${object.name}: ${text}`)
      result[screenRect ? 'on' : 'off']++
      if (estimate) fault(estimate)
      if (!screenRect) {
        if (pixels.count > 0 || !offScreen) fault(`${pixels.count} pixels, but "${offScreen}"`)
      } else if (pixels.count === 0) {
        // A sliver can fall between the pixels' centres.
        if (Math.min(screenRect.width, screenRect.height) > 3) fault(`no pixel, but ${JSON.stringify(screenRect)}`)
      } else {
        const sides = margins(screenRect, pixels)
        // Less than a pixel of another point can reach over the edge of the canvas.
        const { x, y, width, height } = screenRect
        const grazes = /points/i.test(object.name) && (x === 0 || y === 0 || x + width === 200 || y + height === 150)
        const slack = grazes ? Infinity : 4 + Math.max(width, height) / 8
        if (!sides.every((side) => side >= -1 && side <= slack)) fault(`${sides} around ${JSON.stringify(pixels)}`)
      }
    }
  }
  return result
}

const seeds = (count) => Array.from({ length: count }, (_, i) => SEED * 100 + i)

for (const [pipeline, count, tag] of [
  ['plain', 1, ''],
  ['plain', 6, ' @long'],
  ['three r160', 2, ' @long'],
]) {
  test(`draw.bounds and the bounds panel frame the pixels of every kind of object: ${pipeline}${tag}`, async ({
    page,
  }) => {
    const { faults, checked } = await page.evaluate(boxFaults, { pipeline, seeds: seeds(count) })
    expect(faults).toEqual([])
    expect(checked).toBeGreaterThan(40 * count)
  })

  test(`describe gives the rect of an object's pixels, and none without pixels: ${pipeline}${tag}`, async ({
    page,
  }) => {
    const { faults, on, off } = await page.evaluate(rectFaults, { pipeline, seeds: seeds(count) })
    expect(faults).toEqual([])
    expect(Math.min(on, off)).toBeGreaterThan(3 * count)
  })
}

test('describe says why an object is not on screen @long', async ({ page }) => {
  const results = await page.evaluate(async () => {
    const game = await emptyGame({ width: 100, height: 75 })
    const { scene, renderer } = game
    const { Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, Plane, PlaneGeometry } = THREE
    const plane = () => new Mesh(new PlaneGeometry(), new MeshBasicMaterial())
    const instanced = (...places) => {
      const mesh = new InstancedMesh(new PlaneGeometry(), new MeshBasicMaterial(), places.length)
      places.forEach((place, i) => mesh.setMatrixAt(i, place))
      return mesh
    }
    const at = (x) => new Matrix4().makeTranslation(x, 0, 0)
    renderer.localClippingEnabled = true
    // Each changes a plane in the middle of the view, or puts something else in its parent.
    const cases = [
      [null, () => {}],
      ['on a layer', (mesh) => mesh.layers.set(2)],
      ['it is hidden', (mesh) => (mesh.visible = false)],
      ['its ancestor, "holder", is hidden', (mesh) => (mesh.parent.visible = false)],
      ['far plane', (mesh) => (mesh.position.z = -200)],
      ['near plane', (mesh) => (mesh.position.z = 5.95)],
      ['behind the camera', (mesh) => (mesh.position.z = 9)],
      ["outside the camera's view", (mesh) => (mesh.position.x = 20)],
      ['not finite', (mesh) => (mesh.position.x = NaN)],
      ['not finite', (mesh) => (mesh.parent.scale.x = Infinity)],
      ['scale is 0', (mesh) => mesh.parent.scale.setScalar(0)],
      ['no area', (mesh) => (mesh.scale.x = 0)],
      ['material is not visible', (mesh) => (mesh.material.visible = false)],
      ['has no groups', (mesh) => (mesh.material = [mesh.material])],
      ['opacity is 0', (mesh) => Object.assign(mesh.material, { transparent: true, opacity: 0 })],
      ['colorWrite', (mesh) => (mesh.material.colorWrite = false)],
      ['draw range is empty', (mesh) => mesh.geometry.setDrawRange(0, 0)],
      ['draw range is empty', (mesh) => mesh.geometry.setDrawRange(6, 6)],
      ['no vertices', (mesh) => (mesh.geometry = new THREE.BufferGeometry())],
      ['back faces', (mesh) => (mesh.rotation.y = Math.PI)],
      ['clipping plane', (mesh) => (mesh.material.clippingPlanes = [new Plane(v(1, 0, 0), -2)])],
      ['stale bounding sphere', (mesh) => (mesh.geometry.boundingSphere = new THREE.Sphere(v(50), 1))],
      ['no instances', null, () => Object.assign(instanced(at(0)), { count: 0 })],
      ['each of its instances', null, () => instanced(at(0).scale(v()))],
      ["outside the camera's view", null, () => instanced(at(-20), at(20))],
      ["outside the camera's view", null, () => new Group().add(plane().translateX(-20), plane().translateX(20))],
      ['nothing visible in it', null, () => new Group()],
    ]
    const objects = cases.map(([, change, make = plane], i) => {
      const object = Object.assign(make(), { name: `case${i}` })
      scene.add(new Group().add(Object.assign(new Group(), { name: 'holder' }).add(object)))
      change?.(object)
      return object
    })
    const hud = await attachLoaded(renderer, { flags: '?overlays=-stats' })
    const found = []
    for (const [i, [reason]] of cases.entries()) {
      scene.children.forEach((child, n) => (child.visible = n === i))
      const picture = await game.frame()
      const { screenRect, offScreen, text } = await described(hud, objects[i].name)
      found.push({ reason, screenRect, offScreen, text, pixels: picture.find(0xffffff).count })
    }
    return found
  })
  const [seen, ...unseen] = results
  expect(seen).toMatchObject({ offScreen: null, screenRect: { x: 43, width: 14 } })
  expect(seen.pixels).toBeGreaterThan(100)
  for (const { reason, screenRect, offScreen, text, pixels } of unseen) {
    expect({ reason, pixels, screenRect }).toEqual({ reason, pixels: 0, screenRect: null })
    expect(offScreen).toContain(reason)
    expect(text).toContain(offScreen)
  }
})

test('a floor that runs behind the camera, a later pass on other layers, and split screens @long', async ({ page }) => {
  const { floor, outline, split } = await page.evaluate(async () => {
    const game = await emptyGame()
    const { scene, camera, renderer } = game
    const hud = await attachLoaded(renderer, { flags: '?overlays=-stats' })
    const around = async (rect) => {
      const picture = await game.frame()
      return margins(await rect(), picture.find(0xffffff))
    }
    // It has too many vertices for an outline to go through them.
    const mesh = new THREE.Mesh(new THREE.PlaneGeometry(1, 30, 40, 40), new THREE.MeshBasicMaterial())
    mesh.rotateX(-Math.PI / 2).position.set(1, -1, 0)
    scene.add(Object.assign(mesh, { name: 'floor' }), mesh.clone().translateX(99))
    scene.children[1].name = ''
    renderer.autoClear = false
    game.render = () => {
      camera.layers.set(0)
      scene.background = null
      renderer.clear()
      renderer.render(scene, camera)
      camera.layers.set(1)
      renderer.render(scene, camera)
    }
    const describedRect = async () => (await described(hud, 'floor')).screenRect
    const found = { floor: await around(describedRect) }

    const { devtools } = await loadEngine()
    const pixels = (await game.frame()).find(0xffffff)
    await hud.run('edit on; select floor')
    await game.until(() => Object.keys(devtools.getState().screenRects).length > 0)
    found.outline = margins(Object.values(devtools.getState().screenRects)[0], pixels)
    await hud.run('edit off')

    camera.layers.set(0)
    const panes = [0, 160].map((x) => Object.assign(camera.clone(), { viewport: new THREE.Vector4(x, 0, 160, 200) }))
    panes[0].rotation.y = Math.PI / 2
    for (const pane of panes) pane.updateMatrixWorld()
    const both = new THREE.ArrayCamera(panes)
    mesh.frustumCulled = false
    renderer.autoClear = true
    game.render = () => renderer.render(scene, both)
    await game.ticks(2)
    found.split = await around(describedRect)
    return found
  })
  for (const side of [...floor, ...outline, ...split]) expect(Math.abs(side)).toBeLessThanOrEqual(2)
})

test('a box that is only an estimate is marked in the panel and in describe', async ({ page }) => {
  const { rows, estimates, colors, displaced, freed } = await page.evaluate(async () => {
    const game = await emptyGame({ width: 480, height: 360 })
    const { scene, renderer } = game
    const add = (name, x, material) => {
      const mesh = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(0.8, 0.8, 2, 2), material), { name })
      scene.add(mesh.translateX(x).translateY(-1.5))
      return mesh
    }
    const shaded = (position) =>
      new THREE.ShaderMaterial({
        vertexShader: `void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(${position}, 1.0); }`,
      })
    add('plain', -2.4, shaded('position'))
    add('moved', -1.2, shaded('position * 0.5'))
    const onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace('#include <morphtarget_vertex>', 'transformed *= 0.5;')
    }
    add('patched', 0, Object.assign(new THREE.MeshBasicMaterial({ color: 0xff00ff }), { onBeforeCompile }))
    const displacementMap = new THREE.DataTexture(
      new Float32Array([0, 3, 3, 0]),
      4,
      1,
      THREE.RedFormat,
      THREE.FloatType,
    )
    displacementMap.needsUpdate = true
    const options = { color: 0, emissive: 0x00ff00, displacementMap, displacementScale: 0.4, side: THREE.DoubleSide }
    add('displaced', 1.2, new THREE.MeshLambertMaterial(options)).rotateX(-Math.PI / 2)
    const { attributes } = add('freed', 2.6, new THREE.MeshBasicMaterial({ color: 0x0000ff })).geometry
    attributes.position.onUpload(() => (attributes.position.array = null))
    const plain = await game.frame()
    const hud = await attachLoaded(renderer, { flags: '?overlays=bounds,-stats' })
    const picture = await game.frame()
    const found = { rows: hud.read('bounds'), estimates: [] }
    const data = {}
    for (const { name } of scene.children) {
      data[name] = await described(hud, name)
      found.estimates.push(data[name].text.match(/^estimated +(.*)/m)?.[1] ?? null)
    }
    found.colors = ['plain', 'moved'].map((name) => {
      const { x, y, height } = data[name].screenRect
      return picture.at(x, y + Math.round(height / 2))
    })
    found.displaced = margins(data.displaced.screenRect, plain.find(0x00ff00))
    found.freed = margins(data.freed.screenRect, plain.find(0x0000ff))
    return found
  })
  expect(rows).toEqual([
    'bounds',
    'meshes 1',
    'estimated:',
    'moved by its shader 2',
    'displacement map 1',
    'only on the GPU 1',
  ])
  const moved = expect.stringContaining('moved by its shader')
  expect(estimates).toEqual([
    null,
    moved,
    moved,
    expect.stringContaining('displacement'),
    expect.stringContaining('GPU'),
  ])
  expect(colors[0]).not.toBe(colors[1])
  for (const side of [...displaced, ...freed]) expect(side).toBeGreaterThanOrEqual(-1)
  for (const side of displaced) expect(side).toBeLessThan(20)
})

test("drei's objects are framed, or marked as estimates @long", async ({ page }) => {
  await page.goto('/test/browser/bounds-drei.html')
  const results = await page.evaluate(() => measureDrei())
  const marked = ['Grid', 'Sparkles', 'Stars', 'Trail', 'Wobble']
  expect(Object.keys(results)).toEqual(expect.arrayContaining(marked))
  for (const [name, { pixels, sides, boxSides, estimate }] of Object.entries(results)) {
    expect.soft(pixels, name).toBeGreaterThan(0)
    expect.soft(estimate ?? '', name).toMatch(marked.includes(name) ? /moved by its shader/ : /^$/)
    if (marked.includes(name) && name !== 'Grid') continue
    expect.soft(Math.min(...sides, ...boxSides), `${name}: ${sides}; ${boxSides}`).toBeGreaterThanOrEqual(-1)
    expect.soft(Math.max(...sides), `${name}: ${sides}`).toBeLessThanOrEqual(name === 'CurvedText' ? 20 : 12)
    expect.soft(Math.max(...boxSides), `${name}: ${boxSides}`).toBeLessThanOrEqual(30)
  }
})
