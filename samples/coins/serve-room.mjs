/**
 * A Vite plugin that gives `?room` its room. It starts when a page first asks, so nothing else that uses this server
 * pays for it, and it takes any free port on loopback.
 */
export function coinsRoom() {
  let started = null
  async function start(server) {
    const { serveRoom } = await server.ssrLoadModule('wirehud/room')
    const { Duel } = await server.ssrLoadModule('/samples/coins/duel.tsx')
    return serveRoom({ scene: Duel, port: 0, allowEdits: true })
  }
  return {
    name: 'coins-room',
    configureServer(server) {
      server.middlewares.use('/coins-room', async (request, response, next) => {
        if (request.method !== 'POST') return next()
        started ??= start(server)
        try {
          response.end((await started).url)
        } catch (error) {
          started = null
          response.writeHead(500).end(error.message)
        }
      })
    },
    async closeBundle() {
      const closing = started
      started = null
      await (await closing)?.close()
    },
  }
}
