import { quote } from '../../../engine/base/text.ts'

/** An address as a person types it: `localhost:5173` is `http://localhost:5173/`. */
export function pageUrl(text: string): string {
  const typed = text.trim()
  const whole = /^[\w.-]+:\d+($|[/?#])|^localhost($|[/?#])/.test(typed) ? `http://${typed}` : typed
  if (!URL.canParse(whole) || !/^https?:$/.test(new URL(whole).protocol))
    throw new Error(
      `${quote(text)} is no http or https address. Serve the game, and give one such as http://localhost:5173`,
    )
  return new URL(whole).href
}
