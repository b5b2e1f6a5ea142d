// A page of HTML controls and a canvas, whose game only notes what its listeners see. It has no renderer until asked.
import * as input from '../../overlay-gl/page-input/index.ts'

const TYPES =
  `keydown keypress keyup pointerdown pointermove pointerup pointercancel pointerover pointerout pointerenter
  pointerleave gotpointercapture lostpointercapture mousedown mousemove mouseup mouseover mouseout mouseenter mouseleave
  click auxclick dblclick contextmenu wheel touchstart touchmove touchend input change submit focusin focusout
  pointerlockchange pointerlockerror`.split(/\s+/)
const FIELDS =
  `bubbles cancelable composed key code keyCode charCode which location repeat shiftKey ctrlKey altKey metaKey
  clientX clientY pageX pageY offsetX offsetY screenX screenY movementX movementY button buttons detail pointerId
  pointerType isPrimary pressure width height deltaX deltaY deltaMode wheelDelta inputType data`.split(/\s+/)

const nameOf = (target) => target?.name || target?.id || target?.nodeName
const fingers = (list) => list && Array.from(list, (touch) => [touch.identifier, touch.pageX, nameOf(touch.target)])

function describe(event) {
  const { type, target } = event
  const seen = { type, kind: event.constructor.name, target: nameOf(target), related: nameOf(event.relatedTarget) }
  if (type.startsWith('focus')) return seen
  for (const field of FIELDS) if (field in event) seen[field] = event[field]
  if (type === 'input' || type === 'change') Object.assign(seen, { value: target.value, checked: target.checked })
  if (type.startsWith('touch'))
    seen.touches = [event.touches, event.changedTouches, event.targetTouches].map((list) => fingers(list))
  if (type === 'pointermove') seen.coalesced = event.getCoalescedEvents().length
  return { ...seen, lock: nameOf(document.pointerLockElement) }
}

const canvas = document.querySelector('canvas')
const seen = []
const records = []
for (const type of TYPES) document.addEventListener(type, (event) => seen.push(describe(event)), true)
document.querySelector('form').addEventListener('submit', (event) => event.preventDefault())
canvas.addEventListener('contextmenu', (event) => event.preventDefault())

async function addOverlay(options) {
  const [THREE, { attach }] = await Promise.all([import('three'), import('wirehud')])
  const renderer = new THREE.WebGLRenderer({ canvas })
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()]
  window.hud = attach(renderer, options)
  renderer.setAnimationLoop(() => renderer.render(scene, camera))
  await window.hud.ready
}

const watch = () => input.watchInput((record) => records.push(record))
Object.assign(window, { input, canvas, seen, records, watch, addOverlay })
