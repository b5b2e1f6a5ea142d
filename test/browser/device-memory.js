/** An init script that counts a WebGPU device's memory with none of wirehud's code, from the descriptors of its calls. */
export function countDeviceMemory() {
  const TEXEL_BYTES = {
    'bc1-rgba-unorm': 0.5,
    r8unorm: 1,
    r16float: 2,
    rgba16float: 8,
    rgba32float: 16,
    rgba32uint: 16,
  }
  const FOUR_BYTES = /^((rgba|bgra)8unorm(-srgb)?|rg16float|r32(uint|float)|depth24plus(-stencil8)?|depth32float)$/
  const textureBytes = ({ size, format, mipLevelCount = 1, sampleCount = 1, dimension }) => {
    let [width, height = 1, depth = 1] = Array.isArray(size) ? size : [size.width, size.height, size.depthOrArrayLayers]
    const texel = FOUR_BYTES.test(format) ? 4 : TEXEL_BYTES[format]
    if (!texel) throw new Error(`the test does not know the format ${format}`)
    const least = format.startsWith('bc') ? 4 : 1
    let texels = 0
    for (let level = 0; level < mipLevelCount; level++) {
      texels += Math.max(width, least) * Math.max(height, least) * depth
      ;[width, height] = [width >> 1, height >> 1]
      if (dimension === '3d') depth = depth >> 1 || 1
    }
    return texels * texel * sampleCount
  }
  const live = new Map()
  for (const [kind, bytesOf] of Object.entries({ Buffer: ({ size }) => size, Texture: textureBytes })) {
    const create = GPUDevice.prototype[`create${kind}`]
    GPUDevice.prototype[`create${kind}`] = function (descriptor) {
      const made = create.call(this, descriptor)
      live.set(made, bytesOf(descriptor))
      return made
    }
    const { prototype } = window[`GPU${kind}`]
    const { destroy } = prototype
    prototype.destroy = function () {
      live.delete(this)
      destroy.call(this)
    }
  }
  window.deviceBytes = () => [...live.values()].reduce((sum, bytes) => sum + bytes, 0)
}
