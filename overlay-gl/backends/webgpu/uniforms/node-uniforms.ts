// The game's own uniforms and textures in a material's node graph.
import { type IUniform, type Material, type Texture, UnsignedByteType } from 'three'
import { givenName } from '../../../../engine/base/text.ts'
import { bindingsOf, type Build } from '../memory/internals.ts'
import { baseOf, type GraphNode, graphOf, nodesIn } from './node-graph.ts'

/** All that the shader was built with. Only this has the uniforms inside an `Fn`, and it has three's own too. */
function builtWith(build: Build | undefined): GraphNode[] {
  return bindingsOf(build?.bindings ?? [])
    .flatMap(
      ({ uniforms, textureNode, nodeUniform }) =>
        uniforms?.map((one) => one.nodeUniform?.node) ?? textureNode ?? nodeUniform,
    )
    .flatMap((node) => (node ? baseOf(node as GraphNode) : []))
    .sort((a, b) => a.id - b.id)
}

/** The fallback of r180 writes a name of its own over that of an array. */
const nameOf = (node: GraphNode): string => givenName(node).replace(/^NodeBuffer_\d+$/, '')

const updates = (node: GraphNode): boolean => node.updateType !== 'none' || node.updateBeforeType !== 'none'

/** The nodes whose values another node writes, as a light writes its colour, and a reference the property that it reads. */
function writtenBy(nodes: Iterable<GraphNode>): Set<GraphNode> {
  const written = new Set<GraphNode>()
  for (const node of nodes) {
    if (!updates(node)) continue
    // A texture node's public inputs, such as its level, are the game's.
    for (const [key, held] of nodesIn(node)) if (!node.isTextureNode || key.startsWith('_')) written.add(held)
  }
  return written
}

/** three's own are shadow maps and other targets, and tables of numbers such as those of bones and of lighting. */
function isThreesTexture(node: GraphNode): boolean {
  const texture = node.value as Texture
  if (nameOf(node)) return false
  if (texture.isRenderTargetTexture || 'isDepthTexture' in texture || 'isFramebufferTexture' in texture) return true
  return texture.name === 'DFG_LUT' || (!givenName(texture) && texture.type !== UnsignedByteType)
}

/** For a node that only the built shader has. */
function isThrees(node: GraphNode): boolean {
  if (node.isTextureNode) return isThreesTexture(node)
  const name = nameOf(node)
  if (node.groupNode?.shared) return !name || /^(u_)?camera/.test(name)
  return Boolean(node.isArrayBufferNode) && !name
}

/** For a node whose value is not a plain property named `value`. */
const standIn = (value: unknown): IUniform & { isNode: true } => ({ isNode: true, value })

/** Null for a node that holds no such value, or that writes its own for each frame or object. */
function holderOf(node: GraphNode): IUniform | null {
  if (node.isTextureNode) return standIn(node.value)
  if (node.isArrayBufferNode) return Object.hasOwn(node, 'update') ? null : standIn(node.array)
  return node.isUniformNode && !node.isBufferNode && !updates(node) ? (node as IUniform) : null
}

/** By name, else by the property of the material that leads to it, else by type. Undefined for a material without nodes. */
export function uniformsOf(material: Material, builds: WeakMap<Material, Build>): Record<string, IUniform> | undefined {
  const graph = graphOf(material)
  if (graph.size === 0 && !('isNodeMaterial' in material)) return undefined
  const build = builds.get(material)
  const updaters = build ? [...build.updateNodes, ...build.updateBeforeNodes, ...build.updateAfterNodes] : []
  const written = writtenBy([...graph.keys(), ...(updaters as GraphNode[])])
  // r180 makes a new node over the same vector for each use of the screen's size.
  const vectors = new Set([...written].map(({ value }) => value).filter((value) => typeof value === 'object' && value))
  const inFunctions = builtWith(build).filter((node) => !isThrees(node) && !vectors.has(node.value))
  const nodes = new Set([...[...graph.keys()].map(baseOf), ...inFunctions])
  const textures = new Set<unknown>(Object.values(material))
  const uniforms = new Map<string, IUniform>()
  // Named nodes come first, so that none loses its name to a number.
  for (const node of [...nodes].sort((a, b) => Number(!nameOf(a)) - Number(!nameOf(b)))) {
    const holder = written.has(node) ? null : holderOf(node)
    if (!holder || (node.isTextureNode && textures.has(node.value))) continue
    if (node.isTextureNode) textures.add(node.value)
    const ofTexture = node.isTextureNode ? givenName(node.value as Texture) : ''
    const name = nameOf(node) || ofTexture || graph.get(node) || typeOf(node)
    // A dot would read as a field of a struct.
    const base = name.replace(/[\s.]+/g, '_')
    let free = base
    for (let i = 2; uniforms.has(free); i++) free = `${base}_${i}`
    uniforms.set(free, holder)
  }
  return Object.fromEntries(uniforms)
}

function typeOf({ isTextureNode, nodeType, value }: GraphNode): string {
  if (isTextureNode) return 'texture'
  if (nodeType) return nodeType
  if (typeof value === 'object')
    return value?.constructor.name.toLowerCase().replace(/^_+/, '').replace('vector', 'vec') ?? 'uniform'
  return typeof value === 'boolean' ? 'bool' : 'float'
}
