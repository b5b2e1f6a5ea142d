import * as THREE from 'three'
import { paint, part } from './parts.js'

export const ISLAND = { centre: new THREE.Vector3(0, 0, -4), radius: 3.5 }

function addIsland(scene) {
  const land = new THREE.CylinderGeometry(2.7, ISLAND.radius, 2, 9)
  scene.add(part('island', land, paint(0xe3c78a), [0, 0.3, -4]))
  const lighthouse = part('lighthouse', new THREE.CylinderGeometry(0.4, 0.65, 2.6, 8), paint(0xffffff), [-1, 2.6, -4.6])
  scene.add(lighthouse.add(part('roof', new THREE.ConeGeometry(0.65, 0.8, 8), paint(0xc8553d), [0, 1.7, 0])))

  const gold = new THREE.MeshLambertMaterial({ color: 0xffa51f })
  const chest = part('chest', new THREE.BoxGeometry(1.2, 0.8, 0.8), gold)
  chest.position.set(1, 1.7, -3)
  scene.add(chest)
}

function addRocks(scene) {
  const [geometry, material] = [new THREE.DodecahedronGeometry(0.3), paint(0x7d8794)]
  const places = Array.from({ length: 400 }, (_, i) => {
    const radius = 11 + 1.5 * Math.sin(i * i)
    const angle = 2.3 + i / 110
    return new THREE.Matrix4().makeRotationY(i).setPosition(radius * Math.cos(angle), 0, radius * Math.sin(angle))
  })
  const rocks = new THREE.InstancedMesh(geometry, material, places.length)
  places.forEach((place, i) => rocks.setMatrixAt(i, place))
  scene.add(rocks)
}

function addMist(scene) {
  const sheets = 1
  const material = new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.2 / sheets, depthWrite: false })
  const mist = new THREE.InstancedMesh(new THREE.CircleGeometry(8, 24).rotateX(-Math.PI / 2), material, sheets)
  for (let i = 0; i < sheets; i++) mist.setMatrixAt(i, new THREE.Matrix4().setPosition(0, 0.05 + i / 100, -2))
  mist.name = 'mist'
  mist.renderOrder = 1
  scene.add(mist)
}

export function createScene() {
  const scene = new THREE.Scene()
  scene.background = new THREE.Color(0x123a5c)
  const sun = new THREE.DirectionalLight(0xfff1d6, 2.2)
  sun.position.set(6, 8, 2)
  scene.add(sun, new THREE.AmbientLight(0xbcd4ff, 1.1))
  const water = new THREE.MeshBasicMaterial({ color: 0x1f6f9c, transparent: true, opacity: 0.75 })
  scene.add(part('sea', new THREE.CircleGeometry(13, 48).rotateX(-Math.PI / 2), water))
  scene.add(part('gull', new THREE.OctahedronGeometry(0.3).scale(1.4, 0.3, 0.5), paint(0xffffff)))
  addIsland(scene)
  addRocks(scene)
  addMist(scene)
  return scene
}
