/** What the physics panel can draw. Each is switched by `physics <part>`. */
export const PHYSICS_PARTS = ['colliders', 'contacts', 'joints', 'bounds', 'axes'] as const
export type PhysicsParts = Record<(typeof PHYSICS_PARTS)[number], boolean>
