import { BoxGeometry, Mesh, PerspectiveCamera, PointLight, Scene } from 'three'
import { expect, test } from 'vitest'
import { bvhPanel } from '../../overlay-gl/features/world/bvh.ts'
import { lightsPanel } from '../../overlay-gl/features/world/lights.ts'
import { View } from '../../overlay-gl/paint/view.ts'
import { activeStore } from '../engine/draw/drawn.js'
import { setUp } from './screen.js'

/** A game that draws its world on layer 0, and then leaves its camera on the layer of a weapon. */
function afterWeaponPass(...objects) {
  const camera = new PerspectiveCamera()
  const view = new View()
  view.capture(new Scene().add(...objects), camera)
  camera.layers.set(1)
  return view
}

test('lights lists those on the layers that the main view was drawn with', () => {
  const [lamp, torch] = ['lamp', 'torch'].map((name) => Object.assign(new PointLight(), { name }))
  torch.layers.set(1)
  const view = afterWeaponPass(lamp, torch)
  const { panels, read } = setUp()
  panels.add(
    'lights',
    lightsPanel(activeStore().draw, () => view),
  )
  expect(read('lights')).toEqual(['lights 1', 'lamp 1'])
})

test('bvh counts the meshes on the layers that the main view was drawn with', async () => {
  const view = afterWeaponPass(new Mesh(new BoxGeometry()))
  const { panels, read } = setUp(true)
  const loads = []
  const draw = activeStore().draw
  panels.add('bvh', bvhPanel({ draw, mainView: () => view, waitFor: (load) => loads.push(load), paintAgain() {} }))
  read('bvh')
  await Promise.all(loads)
  expect(read('bvh')).toContain('with one built here 1')
})
