import {
  ClampToEdgeWrapping,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  LinearSRGBColorSpace,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
} from 'three'
import { givenName } from '../../base/text.ts'
import { pixelPicker } from '../../devtools/pixel-picker.ts'
import { formatName, sizeOf } from '../../profiling/texture-sizes.ts'
import { DETAIL, fact, type Part, propsOf } from './part.ts'

const WRAPPING = { constants: { ClampToEdgeWrapping, RepeatWrapping, MirroredRepeatWrapping } }
const MAGNIFYING = { NearestFilter, LinearFilter }
const MIPMAPS = {
  NearestMipmapNearestFilter,
  NearestMipmapLinearFilter,
  LinearMipmapNearestFilter,
  LinearMipmapLinearFilter,
}
const COLOR_SPACES = { NoColorSpace, SRGBColorSpace, LinearSRGBColorSpace }

/** three applies a new setting by uploading the texture again, which would lose a picture that only the GPU has. */
function uploadProblem(texture: Texture): string | undefined {
  if (texture.isRenderTargetTexture || 'isDepthTexture' in texture || 'isFramebufferTexture' in texture)
    return 'the texture is drawn on the GPU, and another upload would wipe it'
  const freed = (texture.image as { data?: unknown } | null)?.data === null
  return freed || sizeOf(texture).width === 0 ? 'the texture has no image to upload again' : undefined
}

/** `key` is the property or the uniform that holds it, and `prop` its JSX name. */
export function texturePart(key: string, prop: string, texture: Texture): Part {
  const { width, height, layers } = sizeOf(texture)
  const format = formatName(texture)
  const readOnly = uploadProblem(texture)
  const changed = (setting: string): void => {
    if (uploadProblem(texture)) return
    texture.needsUpdate = true
    pixelPicker()?.textureEdited?.(texture, setting)
  }
  const sampling = {
    wrapS: WRAPPING,
    wrapT: WRAPPING,
    magFilter: { constants: MAGNIFYING },
    minFilter: { constants: { ...MAGNIFYING, ...MIPMAPS } },
    anisotropy: { min: 1, max: 16, step: 1, whole: true },
    colorSpace: {
      constants: COLOR_SPACES,
      readOnly: readOnly ?? (format === 'rgba8' ? undefined : 'only rgba8 can be sRGB'),
    },
    flipY: {},
  }
  const settings = [
    ...propsOf(texture, { repeat: {}, offset: {}, rotation: {} }),
    ...Object.entries(sampling).flatMap(([setting, options]) =>
      propsOf(texture, { [setting]: options }, { readOnly, changed: () => changed(setting), group: 'sampling' }),
    ),
  ]
  return {
    ...DETAIL,
    key,
    name: givenName(texture) ? `${key}: ${givenName(texture)}` : key,
    texture,
    props: [
      fact('size', width === 0 ? 'no image' : `${width}×${height}${layers > 1 ? `×${layers}` : ''}`),
      fact('format', format),
      ...settings.map(({ field, bind }) => ({ field: { ...field, prop: `${prop}-${field.name}` }, bind })),
    ],
  }
}
