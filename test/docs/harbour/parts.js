import * as THREE from 'three'

export const paint = (color) => new THREE.MeshLambertMaterial({ color, flatShading: true })

export function part(name, geometry, material, position = [0, 0, 0]) {
  const mesh = new THREE.Mesh(geometry, material)
  mesh.name = name
  mesh.position.set(...position)
  return mesh
}
