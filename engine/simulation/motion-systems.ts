import { Not } from 'koota'
import { slotOf } from '../base/koota-slots.ts'
import type { Game } from './game.ts'
import { portableMath } from './portable-math.ts'
import { BobTrait, Body, SpinTrait, Transform, Velocity, Walker } from './traits.ts'

const { sin, cos } = portableMath

export function spin({ world, tickDuration }: Game): void {
  world.query(SpinTrait, Transform).useStores(([{ speed }, { qx, qy, qz, qw }], entities) => {
    for (let n = 0; n < entities.length; n++) {
      const i = slotOf(entities[n])
      const half = (speed[i] * tickDuration) / 2
      if (half === 0) continue
      const s = sin(half)
      const c = cos(half)
      const x = c * qx[i] + s * qz[i]
      const y = c * qy[i] + s * qw[i]
      const z = c * qz[i] - s * qx[i]
      const w = c * qw[i] - s * qy[i]
      const length = Math.sqrt(x * x + y * y + z * z + w * w)
      qx[i] = x / length
      qy[i] = y / length
      qz[i] = z / length
      qw[i] = w / length
    }
  })
}

/** Adds the change in its lift, so that other systems can move the entity too. */
export function bob({ world, tickDuration }: Game): void {
  world.query(BobTrait, Transform).useStores(([{ height, period, phase, lift }, { y }], entities) => {
    for (let n = 0; n < entities.length; n++) {
      const i = slotOf(entities[n])
      if (period[i] > 0) phase[i] = (phase[i] + tickDuration / period[i]) % 1
      const now = height[i] * sin(2 * Math.PI * phase[i])
      y[i] += now - lift[i]
      lift[i] = now
    }
  })
}

/** Rapier moves the dynamic bodies and the walkers. */
export function move({ world, tickDuration }: Game): void {
  const anyBodies = world.queryFirst(Body, Velocity) !== undefined
  world.query(Transform, Velocity, Not(Walker)).useStores(([at, velocity], entities) => {
    for (let n = 0; n < entities.length; n++) {
      if (anyBodies && entities[n].get(Body)?.kind === 'dynamic') continue
      const i = slotOf(entities[n])
      at.x[i] += velocity.x[i] * tickDuration
      at.y[i] += velocity.y[i] * tickDuration
      at.z[i] += velocity.z[i] * tickDuration
    }
  })
}
