// The one flag that every instrumented function tests.

/**
 * True or undefined. Functions test its `typeof`, so one that was turned into a string runs its plain body in a
 * worker, where the name does not exist.
 */
export let armed: true | undefined

let wanted = false
let mutes = 0

function update(): void {
  armed = wanted && mutes === 0 ? true : undefined
}

export function setArmed(on: boolean): void {
  wanted = on
  update()
}

/** Returns the undo, which acts once. */
export function mute(): () => void {
  let undone = false
  mutes++
  update()
  return () => {
    if (!undone) mutes--
    undone = true
    update()
  }
}

/**
 * Runs the debugger's own work in the middle of the game's. Instrumented code that it reaches, such as a proxy's trap,
 * is not recorded. Gives undefined if the work throws, since that must never reach the game.
 */
export function aside<Result>(work: () => Result): Result | undefined {
  mutes++
  armed = undefined
  try {
    return work()
  } catch {
    return undefined
  } finally {
    // No call is made here, since the stack may be full.
    mutes--
    armed = wanted && mutes === 0 ? true : undefined
  }
}
