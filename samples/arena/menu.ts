// The HTML over the canvas.
import { gsap } from 'gsap'

const element = (id: string): HTMLElement => document.getElementById(id)!
const menu = element('menu')

export function onPlay(play: () => void): void {
  menu.addEventListener('click', play)
}

export function showMenu(message: string): void {
  element('message').textContent = message
  menu.hidden = false
}

export function hideMenu(): void {
  menu.hidden = true
}

export function showStatus(score: number, shield: number): void {
  element('score').textContent = String(score)
  element('shield').textContent = String(shield)
}

export function flashHurt(): void {
  gsap.fromTo(element('hurt'), { opacity: 0.8 }, { opacity: 0, duration: 0.6, overwrite: true })
}
