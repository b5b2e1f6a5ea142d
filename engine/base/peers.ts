// A peer that only one feature needs has no range in package.json, since npm would enforce that on every game that has
// the package. The feature checks it here when it loads.

/** The oldest version of each peer that a feature works with. */
export const NEEDS = {
  'wirehud/react': { react: '18', '@react-three/fiber': '8' },
  'wirehud/engine': { koota: '0.6.4', '@dimforge/rapier3d-compat': '0.19' },
  'wirehud/game': { react: '19', '@react-three/fiber': '9.3' },
  'wirehud/playwright': { '@playwright/test': '1.50' },
  'driving a page': { '@playwright/test': '1.50' },
  'wirehud/vite': { vite: '5' },
  'loading a scene': { vite: '5' },
  'wirehud mcp': { '@modelcontextprotocol/sdk': '1.25', zod: '3.25' },
  serveRoom: { '@colyseus/core': '0.18.17', '@colyseus/ws-transport': '0.18.4', express: '4.16' },
  joinRoom: { '@colyseus/sdk': '0.18.4' },
  'a room on Redis': { '@colyseus/redis-presence': '0.18.5', '@colyseus/redis-driver': '0.18.3' },
} as const

export type PeerUser = keyof typeof NEEDS
type PeerOf<User extends PeerUser> = keyof (typeof NEEDS)[User] & string

/** Without `found`, for a package that does not tell its version, and is known to be too old by what it lacks. */
export function tooOld<User extends PeerUser>(user: User, peer: PeerOf<User>, found = 'an older one'): Error {
  const least = NEEDS[user][peer] as string
  return new Error(`${user} needs ${peer} ${least} or later, and found ${found}. Run: npm install ${peer}@latest`)
}

function rankOf(version: string): number {
  const [major, minor = 0, patch = 0] = version.split('.').map((part) => parseInt(part))
  return (major * 10_000 + minor) * 10_000 + patch
}

/** A prerelease counts as its release. One of 0.0.0, as React's experimental builds have, could be any and passes. */
export function checkVersion<User extends PeerUser>(user: User, peer: PeerOf<User>, found: string): void {
  if (found.startsWith('0.0.0-')) return
  if (rankOf(found) < rankOf(NEEDS[user][peer] as string)) throw tooOld(user, peer, found)
}
