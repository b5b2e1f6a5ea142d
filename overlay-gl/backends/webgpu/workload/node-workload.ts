import type { BufferGeometry, InstancedMesh, Texture } from 'three'
import { textureDigest } from '../../digest.ts'
import type { Workload } from '../../workload.ts'
import type { Accounts } from '../memory/usage.ts'
import { createReadback } from '../readback/create-readback.ts'
import type { Parts } from '../renderer/parts.ts'
import { requireNames } from '../renderer/private-names.ts'
import { uniformsOf } from '../uniforms/node-uniforms.ts'
import { NodeWatch } from './node-watch.ts'

export function nodeWorkload(parts: Parts, { ledger, holdings, uses }: Accounts): Workload {
  const hasInstances = (mesh: InstancedMesh): boolean =>
    holdings.handlesOf(mesh.instanceMatrix).length > 0 ||
    (uses.attributesOf.get(mesh) ?? []).some((allocation) => ledger.live.has(allocation))
  const readback = createReadback(parts)
  return {
    bufferAdvice: 'This renderer sends an attribute with DynamicDrawUsage in every render call, changed or not.',
    lacksMultiDraw: parts.renderer.backend.isWebGPUBackend === true,
    watch(events) {
      requireNames(parts.renderer, 'memory')
      requireNames(parts.renderer, 'the doctor')
      return new NodeWatch(parts, ledger, events)
    },
    hasBuffers: (owner: BufferGeometry | InstancedMesh) =>
      'instanceMatrix' in owner ? hasInstances(owner) : holdings.hasBuffers(owner),
    texturesOf: (material) =>
      Object.values(uniformsOf(material, uses.builds) ?? {}).flatMap(({ value }) =>
        value?.isTexture ? (value as Texture) : [],
      ),
    digest(texture, width, firstRow, rows) {
      try {
        return textureDigest(texture, firstRow, () =>
          readback.readTexture(texture, { x: 0, y: firstRow, width, height: rows }),
        )
      } finally {
        readback.release()
      }
    },
  }
}
