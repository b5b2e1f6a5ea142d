export const VIEW_MODES = ['lit', 'wireframe', 'unlit', 'normals', 'uv', 'overdraw', 'draws'] as const

export type ViewMode = (typeof VIEW_MODES)[number]
