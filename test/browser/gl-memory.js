/**
 * An init script that counts GPU memory with none of wirehud's code. `heldBytes(canvas)` asks GL for the size of each
 * buffer and renderbuffer, and for the bits of each texel. GL does not tell a texture's dimensions, so those are noted.
 */
export function countGlMemory() {
  const GL = WebGL2RenderingContext.prototype
  const contexts = new Map()
  const stateOf = (gl) => {
    if (!contexts.has(gl)) {
      contexts.set(gl, { live: new Map(), unit: gl.TEXTURE0, bound: {} })
      gl.canvas.addEventListener('webglcontextlost', () => contexts.delete(gl), { once: true })
    }
    return contexts.get(gl)
  }
  const after = (name, note) => {
    const call = GL[name]
    GL[name] = function (...args) {
      const result = call.apply(this, args)
      note(stateOf(this), args, result)
      return result
    }
  }
  const isFace = (target) => target >= GL.TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL.TEXTURE_CUBE_MAP_NEGATIVE_Z
  const textureAt = ({ live, bound, unit }, target) =>
    live.get(bound[[unit, isFace(target) ? GL.TEXTURE_CUBE_MAP : target]])
  const fillLevels = (texture, face, count, [width, height, depth]) => {
    for (let level = 0; level < count; level++) {
      texture.levels.set(`${face} ${level}`, [width, height, depth])
      if (width === 1 && height === 1 && (depth === 1 || face !== GL.TEXTURE_3D)) break
      ;[width, height] = [Math.ceil((width - 1) / 2) || 1, Math.ceil((height - 1) / 2) || 1]
      if (face === GL.TEXTURE_3D) depth = Math.floor(depth / 2) || 1
    }
  }
  const facesOf = (target) =>
    target === GL.TEXTURE_CUBE_MAP ? [0, 1, 2, 3, 4, 5].map((i) => GL.TEXTURE_CUBE_MAP_POSITIVE_X + i) : [target]

  for (const kind of ['Buffer', 'Texture', 'Renderbuffer']) {
    after(`create${kind}`, ({ live }, _, made) => live.set(made, { kind, levels: new Map(), compressed: new Map() }))
    after(`delete${kind}`, ({ live }, [gone]) => live.delete(gone))
  }
  after('activeTexture', (state, [unit]) => (state.unit = unit))
  after('bindTexture', ({ bound, unit }, [target, texture]) => (bound[[unit, target]] = texture))
  for (const name of ['texStorage2D', 'texStorage3D'])
    after(name, (state, [target, count, , width, height, depth = 1]) => {
      const texture = Object.assign(textureAt(state, target), { fixed: true })
      for (const face of facesOf(target)) fillLevels(texture, face, Math.floor(count), [width, height, depth])
    })
  after('texImage2D', (state, args) => {
    const from = args[5]
    const size = args.length > 6 ? args.slice(3, 5) : [from.videoWidth || from.width, from.videoHeight || from.height]
    textureAt(state, args[0]).levels.set(`${args[0]} ${args[1]}`, [...size, 1])
  })
  after('texImage3D', (state, [target, level, , ...size]) =>
    textureAt(state, target).levels.set(`${target} ${level}`, size.slice(0, 3)),
  )
  for (const name of ['Image2D', 'SubImage2D', 'Image3D', 'SubImage3D'])
    after(`compressedTex${name}`, (state, args) =>
      textureAt(state, args[0]).compressed.set(
        `${args[0]} ${args[1]}`,
        args.find((arg) => ArrayBuffer.isView(arg)).byteLength,
      ),
    )
  after('generateMipmap', (state, [target]) => {
    const texture = textureAt(state, target)
    if (!texture.fixed)
      for (const face of facesOf(target)) fillLevels(texture, face, 99, texture.levels.get(`${face} 0`))
  })

  const PARTS = ['RED', 'GREEN', 'BLUE', 'ALPHA', 'DEPTH', 'STENCIL']
  const total = (values) => values.reduce((sum, value) => sum + value, 0)
  /** 24 bits of depth take a whole word. */
  const texelBytes = (ask) => {
    const bits = total(PARTS.map(ask))
    return ask('DEPTH') > 0 && bits > 16 ? 4 * Math.ceil(bits / 32) : bits / 8
  }
  const measure = {
    Buffer(gl, buffer) {
      if (!gl.isBuffer(buffer)) return 0
      gl.bindBuffer(gl.COPY_READ_BUFFER, buffer)
      return gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE)
    },
    Renderbuffer(gl, renderbuffer) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer)
      const ask = (name) => gl.getRenderbufferParameter(gl.RENDERBUFFER, gl[`RENDERBUFFER_${name}`])
      return ask('WIDTH') * ask('HEIGHT') * (ask('SAMPLES') || 1) * texelBytes((part) => ask(`${part}_SIZE`))
    },
    Texture(gl, texture, { levels, compressed }) {
      if (compressed.size > 0 || levels.size === 0) return total([...compressed.values()])
      const face = parseInt([...levels.keys()][0])
      const [read, color] = [gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0]
      if (face === gl.TEXTURE_2D || isFace(face)) gl.framebufferTexture2D(read, color, face, texture, 0)
      else gl.framebufferTextureLayer(read, color, texture, 0, 0)
      const ask = (part) => gl.getFramebufferAttachmentParameter(read, color, gl[`FRAMEBUFFER_ATTACHMENT_${part}_SIZE`])
      return texelBytes(ask) * total([...levels.values()].map(([width, height, depth]) => width * height * depth))
    },
  }

  window.heldBytes = (canvas) => {
    const [gl, { live }] = [...contexts].find(([context]) => context.canvas === canvas)
    const before = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING)
    const probe = gl.createFramebuffer()
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, probe)
    const bytes = total([...live].map(([handle, noted]) => measure[noted.kind](gl, handle, noted)))
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, before)
    gl.deleteFramebuffer(probe)
    return bytes
  }
}
