import { type CallNotes, sourceSize } from '../calls/watch-calls.ts'

/** For each call that uploads texels, where its arguments give the size of the region. */
const REGIONS = {
  texImage2D: [3, 5],
  texSubImage2D: [4, 6],
  texImage3D: [3, 6],
  texSubImage3D: [5, 8],
  compressedTexImage2D: [3, 5],
  compressedTexSubImage2D: [4, 6],
  compressedTexImage3D: [3, 6],
  compressedTexSubImage3D: [5, 8],
}

function texelBytes(args: unknown[], [from, to]: number[]): number {
  const source = args.findLast((arg) => typeof arg === 'object')
  if (!source || 'videoWidth' in source || 'displayWidth' in source) return 0
  if (!ArrayBuffer.isView(source)) {
    const [width, height] = sourceSize(source)
    return 4 * width * height || 0
  }
  // An update range is given the whole array, and takes four channels for each texel of its region.
  const texels = (args.slice(from, to) as number[]).reduce((product, side) => product * side)
  return Math.min(source.byteLength, 4 * texels * (source as Uint8Array).BYTES_PER_ELEMENT)
}

/** A video's frames count as no bytes. */
export function textureUploadNotes(uploaded: (bytes: number) => void): CallNotes {
  const notes: CallNotes = {}
  for (const [method, region] of Object.entries(REGIONS)) notes[method] = (args) => uploaded(texelBytes(args, region))
  return notes
}
