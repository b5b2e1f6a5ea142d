import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus, xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus'

/** The game's seeded randomness. Called, it gives a number from 0 up to 1, as `Math.random` does. */
export interface Random {
  (): number
  range(min: number, max: number): number
  /** A whole number, with both ends included. */
  int(min: number, max: number): number
  pick<T>(items: readonly T[]): T
  /** @internal Returns a function that puts it back as it is now. */
  save(): () => void
  /** @internal */
  reseed(seed: number): void
}

export function createRandom(seed: number): Random {
  let generator = xoroshiro128plus(seed)
  const next = (): number => uniformFloat64(generator)
  const random: Random = Object.assign(next, {
    range: (min: number, max: number) => min + next() * (max - min),
    int: (min: number, max: number) => min + Math.floor(next() * (max - min + 1)),
    pick: <T>(items: readonly T[]) => items[Math.floor(next() * items.length)],
    save() {
      const state = generator.getState()
      return () => {
        generator = xoroshiro128plusFromState(state)
      }
    },
    reseed(to: number) {
      generator = xoroshiro128plus(to)
      // Without a jump, seeds that are close give first numbers that are close.
      generator.jump()
    },
  })
  random.reseed(seed)
  return random
}
