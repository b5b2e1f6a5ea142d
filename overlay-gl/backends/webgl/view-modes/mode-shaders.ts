// Rewrites the GLSL that three has compiled for a material, so that all of it still runs and only the colour is new.
import { type DebugMode, NO_VALUE } from '../../view-modes.ts'

export interface Shaders {
  readonly vertex: string
  readonly fragment: string
}

/** Names that a GLSL 1 shader is free to use, and a GLSL 3 shader is not. */
export const NEW_WORDS =
  /\b(texture|textureSize|texelFetch|flat|smooth|layout|centroid|sample|filter|common|active|patch|resource|partition|case|uint|round|roundEven|trunc|modf|isnan|isinf|inverse|transpose|determinant|a?(?:sin|cos|tan)h)\b/g
export const renamed = (word: string): string => `wirehud_${word}`

// Statements of three's own shader chunks.
const LIT_COLOR = /gl_FragColor = vec4\( outgoingLight, diffuseColor\.a \);/g
const FRAGMENT_NORMAL = /vec3 nonPerturbedNormal = normal;/g
const VERTEX_NORMAL = /transformedNormal = normalMatrix \* transformedNormal;/g
const NORMAL_ONLY_IF_NEEDED = /#if defined \( USE_ENVMAP \) \|\| defined \( USE_SKINNING \)/
const ENCODING = /gl_FragColor = linearToOutputTexel\( gl_FragColor \);/g
const FINISHING = /gl_FragColor\.rgb = (toneMapping|dithering|mix)\( gl_FragColor\.rgb(, fogColor, fogFactor)? \);/g

const OUTPUT = /(?:location\s*=\s*(\d+)\s*\)\s*)?\bout\s+(?:\w+p\s+)?(\w+)\s+(\w+)\s*;/g

export const glslColor = (rgb: number): string => `vec3(${rgb >> 16}, ${(rgb >> 8) & 255}, ${rgb & 255}) / 255.0`

/** What a mode adds to one stage: declarations before the game's code, and statements after its `main` has run. */
interface Stage {
  readonly source: string
  readonly before?: string
  readonly after?: string
}

/** In the fragment stage, `color` is the game's output. */
type Rewrite = (shaders: Shaders) => { vertex?: Stage; fragment: Stage }

const oneColor: Rewrite = ({ fragment }) => ({
  fragment: { source: fragment, before: 'uniform highp vec4 wirehudColor;', after: 'color = wirehudColor;' },
})

const unlit: Rewrite = ({ fragment }) => {
  const glow = fragment.includes('vec3 totalEmissiveRadiance = emissive;') ? ' + totalEmissiveRadiance' : ''
  const source = fragment
    .replace(LIT_COLOR, `gl_FragColor = vec4(diffuseColor.rgb${glow}, diffuseColor.a);`)
    .replace(FINISHING, '')
    .replace(ENCODING, 'gl_FragColor.rgb = wirehudEncode(gl_FragColor.rgb);')
  const before = /* glsl */ `
    uniform bool wirehudLinear;
    uniform bool wirehudBlended;
    bool wirehudEncoded = false;
    highp vec3 wirehudEncode(highp vec3 c) {
      wirehudEncoded = true;
      return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
    }`
  const after = /* glsl */ `
    if (wirehudLinear && !wirehudEncoded) color.rgb = wirehudEncode(color.rgb);
    if (!wirehudBlended) color.a = 1.0;`
  return { fragment: { source, before, after } }
}

/** The shader's normal for the pixel, else its normal for the vertex, else that of the triangle as it was drawn. */
const normals: Rewrite = ({ vertex, fragment }) => {
  const perPixel = fragment.search(FRAGMENT_NORMAL) >= 0
  const note = 'wirehudNormal = normal;'
  return {
    vertex: {
      source: vertex
        .replace(NORMAL_ONLY_IF_NEEDED, '#if 1')
        .replace(VERTEX_NORMAL, '$& wirehudVertexNormal = transformedNormal;'),
      before: /* glsl */ `
        uniform highp mat4 wirehudUnproject;
        highp vec3 wirehudVertexNormal = vec3(0.0);
        out highp vec3 wirehudSmooth;
        out highp vec3 wirehudPlace;`,
      after: 'wirehudSmooth = wirehudVertexNormal; wirehudPlace = (wirehudUnproject * gl_Position).xyz;',
    },
    fragment: {
      source: perPixel ? fragment.replace(FRAGMENT_NORMAL, `$& ${note}`).replace(LIT_COLOR, `${note} $&`) : fragment,
      before: /* glsl */ `
        uniform highp mat3 wirehudToWorld;
        uniform bool wirehudHasValue;
        highp vec3 wirehudNormal = vec3(0.0);
        in highp vec3 wirehudSmooth;
        in highp vec3 wirehudPlace;`,
      after: /* glsl */ `
        highp vec3 face = cross(normalize(dFdx(wirehudPlace)), normalize(dFdy(wirehudPlace)));
        highp vec3 n = wirehudNormal;
        if (!(dot(n, n) > 0.0)) {
          n = wirehudSmooth;
          #ifdef FLIP_SIDED
            n = -n;
          #elif defined(DOUBLE_SIDED)
            if (!gl_FrontFacing) n = -n;
          #endif
        }
        if (!(dot(n, n) > 0.0)) n = face;
        color = vec4(wirehudHasValue ? normalize(wirehudToWorld * n) * 0.5 + 0.5 : ${glslColor(NO_VALUE)}, 1.0);`,
    },
  }
}

const uv: Rewrite = ({ vertex, fragment }) => {
  const declared = /\b(attribute|in)\s+(\w+p\s+)?vec[234]\s+uv\s*;/.test(vertex)
  // A raw shader that does not read the attribute may use its name for something else.
  const free = (source: string): string => (declared ? source : source.replace(/\buv\b/g, renamed))
  return {
    vertex: {
      source: free(vertex),
      before: `out highp vec2 wirehudUv; ${declared ? '' : 'in highp vec2 uv;'}`,
      after: 'wirehudUv = uv.xy;',
    },
    fragment: {
      source: free(fragment),
      before: 'uniform bool wirehudHasValue; in highp vec2 wirehudUv;',
      after: /* glsl */ `
        highp vec2 square = mod(floor(wirehudUv * 8.0), 8.0);
        highp vec3 tint = vec3(72.0 + 24.0 * square, 128.0) / 255.0;
        if (mod(square.x + square.y, 2.0) > 0.5) tint *= 0.5;
        color = vec4(wirehudHasValue ? tint : ${glslColor(NO_VALUE)}, 1.0);`,
    },
  }
}

const REWRITES: Record<DebugMode, Rewrite> = {
  wireframe: oneColor,
  unlit,
  normals,
  uv,
  overdraw: oneColor,
  draws: oneColor,
}

/** GLSL 3 with no comments, no `#version`, and no defines that three will add again. */
function plain(source: string, isFragment: boolean): string {
  const text = source.replace(/\/\/.*|\/\*[^]*?\*\//g, '').replace(/^#(version|define SHADER_(TYPE|NAME))\b.*/gm, '')
  if (source.startsWith('#version')) return text
  const upgraded = text
    .replace(/^\s*#extension.*/gm, '')
    .replace(NEW_WORDS, renamed)
    .replace(/\battribute\b/g, 'in')
    .replace(/\bvarying\b/g, isFragment ? 'in' : 'out')
    .replace(/\btexture(?:2D|Cube)(Proj)?(Lod|Grad)?(?:EXT)?\b/g, 'texture$1$2')
    .replace(/\bgl_FragColor\b|\bgl_FragData\s*\[\s*0\s*\]/g, 'wirehudOutput')
  return isFragment ? `out highp vec4 wirehudOutput;\n${upgraded}` : upgraded
}

function assemble({ source, before = '' }: Stage, main: string): string {
  // Extensions must come before any declaration.
  const extensions = source.match(/^\s*#extension.*/gm) ?? []
  return [
    ...extensions.map((line) => line.replace('require', 'enable')),
    before,
    source.replace(/^\s*#extension.*/gm, '').replace(/\bvoid\s+main\b/g, 'void wirehudMain'),
    `void main() {\nwirehudMain();\n${main}\n}`,
  ].join('\n')
}

/** Null if the fragment shader's first output is no colour. */
export function shadersFor(mode: DebugMode, compiled: Shaders): Shaders | null {
  const own = { vertex: plain(compiled.vertex, false), fragment: plain(compiled.fragment, true) }
  const output = [...own.fragment.matchAll(OUTPUT)].find(([, location = '0']) => location === '0')
  if (output?.[2] !== 'vec4') return null
  const name = output[3]
  const { vertex = { source: own.vertex }, fragment } = REWRITES[mode](own)
  const before = `uniform highp float wirehudMinAlpha;\n${fragment.before}`
  const main = /* glsl */ `
    highp vec4 wirehudResult = ${name};
    {
      highp vec4 color = wirehudResult;
      ${fragment.after}
      if (wirehudResult.a < wirehudMinAlpha) discard;
      wirehudResult = color;
    }
    ${name} = wirehudResult;`
  return { vertex: assemble(vertex, vertex.after ?? ''), fragment: assemble({ ...fragment, before }, main) }
}
