// What keeps an object off the screen, as far as the scene graph tells. `describe` gives the text, and `why` adds the fix.

export interface Miss {
  readonly code: string
  /** A clause about the object, with no full stop. */
  readonly text: string
  /** A sentence, with no full stop. Empty where the text already says it. */
  readonly fix: string
}

export const miss = (code: string, text: string, fix: string): Miss => ({ code, text, fix })

const TURN_OVER = 'Turn it over, or set material.side to DoubleSide'

export const MISS = {
  hidden: miss('hidden', 'it is hidden', 'Set visible to true'),
  otherLevel: miss('hidden', 'its LOD shows another level', "Move the camera, or change the levels' distances"),
  otherScene: miss('not-in-scene', "it is not in the main view's scene", 'Add it to the scene that the game renders'),
  layers: miss(
    'layers',
    'it is on a layer that the camera does not draw',
    'Enable its layer in camera.layers, or call layers.set(0) on it',
  ),
  noObject: miss('empty', 'nothing draws it', 'Give it a mesh'),
  noParts: miss('empty', 'nothing visible in it is drawn', 'Add a mesh to it, or check that its model has loaded'),
  noGroups: miss(
    'no-material',
    'it has a list of materials, and its geometry has no groups',
    'Call geometry.addGroup(), or give it one material',
  ),
  noMaterial: miss('no-material', 'it has no material', "Give it one for each of its geometry's groups"),
  hiddenMaterial: miss('hidden', 'its material is not visible', 'Set material.visible to true'),
  noColorWrite: miss('color-write', "its material's colorWrite is off", 'Set material.colorWrite to true'),
  clear: miss('opacity', "its material's opacity is 0", 'Raise material.opacity'),
  notFinite: miss(
    'not-finite',
    'its transform or its vertices are not finite',
    "Look for NaN or Infinity in its position, rotation, scale and vertices, and in its ancestors' transforms",
  ),
  noInstances: miss('no-instances', 'it has no instances', 'Raise its count, or geometry.instanceCount'),
  blankInstances: miss(
    'no-instances',
    'each of its instances is hidden, deleted, scaled to 0 or not finite',
    'Place them with setMatrixAt()',
  ),
  emptyRange: miss('draw-range', 'its draw range is empty', 'Call geometry.setDrawRange(0, Infinity)'),
  noVertices: miss('no-vertices', 'its geometry has no vertices', 'Fill its position attribute'),
  noLength: miss('degenerate', 'its segments have no length', 'Move their ends apart'),
  noArea: miss('degenerate', 'its triangles have no area', 'Check its vertices, index, scale and skin weights'),
  edgeOn: miss('too-small', 'it is seen exactly edge-on', 'Turn it, or move the camera'),
  noPlace: miss('unexplained', 'its place is not known', 'Check what its shader does with its vertices'),
  noScale: miss('zero-scale', 'its scale is 0', 'Give it and its ancestors a scale above 0'),
  staleBounds: miss(
    'stale-bounds',
    'three culls it by a stale bounding sphere. Call computeBoundingSphere(), or set frustumCulled to false',
    '',
  ),
  outside: miss('out-of-view', "it is outside the camera's view", 'Move it, or turn the camera to it'),
  behind: miss('out-of-view', 'it is behind the camera', 'Move it, or turn the camera to it'),
  far: miss(
    'out-of-view',
    "it is beyond the camera's far plane",
    'Move it closer, or raise camera.far and call updateProjectionMatrix()',
  ),
  near: miss(
    'out-of-view',
    "it is before the camera's near plane",
    'Move it away, or lower camera.near and call updateProjectionMatrix()',
  ),
  clipped: miss(
    'clipped',
    'a clipping plane cuts it away',
    'Move or negate the plane, in the clippingPlanes of the renderer, the material or a ClippingGroup',
  ),
  backFaces: miss('back-face', "only its back faces are in view, which its material's side leaves out", TURN_OVER),
  frontFaces: miss('back-face', "only its front faces are in view, which its material's side leaves out", TURN_OVER),
}
