export interface Program<Uniform extends string> {
  readonly handle: WebGLProgram
  readonly uniforms: Record<Uniform, WebGLUniformLocation | null>
}

const HEADER = '#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;\n'

export function createProgram<const Uniform extends string>(
  gl: WebGL2RenderingContext,
  vertex: string,
  fragment: string,
  names: readonly Uniform[],
): Program<Uniform> {
  const handle = gl.createProgram()
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, i) => {
    const shader = gl.createShader(type)!
    gl.shaderSource(shader, HEADER + (i === 0 ? vertex : fragment))
    gl.compileShader(shader)
    gl.attachShader(handle, shader)
    return shader
  })
  gl.linkProgram(handle)
  const failed = !gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()
  const log = failed ? [gl.getProgramInfoLog(handle), ...shaders.map((shader) => gl.getShaderInfoLog(shader))] : []
  for (const shader of shaders) gl.deleteShader(shader)
  if (failed) {
    gl.deleteProgram(handle)
    throw new Error(`a shader did not link: ${log.join(' ')}`)
  }
  const uniforms = Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(handle, name)]))
  return { handle, uniforms: uniforms as Program<Uniform>['uniforms'] }
}
