import type { Material } from 'three'

/** The properties of a material that hold TSL nodes, such as `colorNode`. No getter runs. */
export const nodeSlotsOf = (material: Material): string[] =>
  Object.keys(material).filter((key) => Object.getOwnPropertyDescriptor(material, key)?.value?.isNode === true)
