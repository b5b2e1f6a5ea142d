/** A Rapier 3D `World`, of any build from 0.12 on. Written out so that a game without Rapier needs none of its types. */
export interface RapierWorld {
  step(...args: never[]): void
  forEachCollider(visit: never): void
}
