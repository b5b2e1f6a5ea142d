import type { DevEnvironment, ViteDevServer } from 'vite'

/** What compiles code for the browser. Vite 5 has no environments, and has these members on the server itself. */
export const clientSide = (
  server: ViteDevServer,
): Pick<DevEnvironment, 'moduleGraph' | 'pluginContainer' | 'transformRequest'> => server.environments?.client ?? server
