export { registerVerb } from '../console/shared-verbs.ts'
export type { Variable, VariableDefinition } from '../console/variable.ts'
export type { Reply, VerbDefinition } from '../console/verb.ts'
export type {
  PhysicsBody,
  PhysicsCollider,
  PhysicsJoint,
  PhysicsShape,
  PhysicsSource,
} from '../engine/physics/physics-source.ts'
export type { Streamer } from '../engine/profiling/streaming.ts'
export type { ColorInput } from '../engine/draw/color.ts'
export type { Pen } from '../engine/draw/pen.ts'
export { draw } from '../engine/draw/shared-draw.ts'
export type { PenOptions } from '../engine/draw/stroke.ts'
export { attach, registerPhysics } from './attach.ts'
export type { CaptureOptions } from './paint/captures.ts'
export type { AttachOptions, Hud } from './hud.ts'
export type { PanelOptions } from './ui/panels/panel-registry.ts'
export type { PanelUi } from './ui/panels/panel-ui.ts'
