// JavaScript engines round Math.sin, cos, atan2, pow and exp as they please, and one bit is enough to change a hash.
// Adding, multiplying, dividing and Math.sqrt are exact everywhere, so these use nothing else.
const TURN = 2 * Math.PI

function sin(radians: number): number {
  let x = radians - TURN * Math.round(radians / TURN)
  if (Math.abs(x) > Math.PI / 2) x = Math.sign(x) * Math.PI - x
  let sum = 1
  for (let n = 18; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n + 1))
  return x * sum
}

const cos = (radians: number): number => sin(radians + Math.PI / 2)

/** `sin` and `cos` that give the same bits in every JavaScript engine. */
export const portableMath = { sin, cos }
