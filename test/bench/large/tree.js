import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three'

const COUNT = 50_000
const geometry = new BoxGeometry(0.1, 0.1, 0.1)
const material = new MeshBasicMaterial()

/** One in a hundred is in view, so the bare frame is little more than three's own walk of the scene. */
function rock(number) {
  const mesh = new Mesh(geometry, material)
  mesh.name = `rock${number}`
  mesh.position.set((number % 40) / 5 - 4, (number % 23) / 5 - 2, number % 100 === 0 ? 0 : 100)
  return mesh
}

function still({ scene }) {
  for (let i = 0; i < COUNT; i++) scene.add(rock(i))
}

function changing({ scene }) {
  still({ scene })
  let next = COUNT
  return () => {
    for (let i = 0; i < 10; i++) scene.remove(scene.children[1000]).add(rock(next++))
  }
}

/** A search must work out a label for each of these. */
function unnamed({ scene }) {
  still({ scene })
  scene.children.forEach((mesh, i) => {
    mesh.name = ''
    mesh.material = new MeshBasicMaterial({ color: i % 100 === 0 ? 0xff0000 : 0x00ff00 })
  })
}

/** three skips all of this scene, so that a frame's time is the console's alone. */
function undrawn({ scene }) {
  still({ scene })
  scene.visible = false
  scene.matrixWorldAutoUpdate = false
}

const editing = (line, expected) => async (hud) => {
  await hud.run(line)
  return {
    check() {
      const text = hud.read('tree').join('\n')
      if (!expected.test(text)) throw new Error(`the tree panel shows: ${text}`)
    },
  }
}

/** Types a character every few frames, up to `line`, and leaves it there. */
const typing = (line) => async (hud) => {
  await hud.run('help')
  window.dispatchEvent(new KeyboardEvent('keydown', { key: '`', code: 'Backquote' }))
  let frames = 0
  return {
    frame() {
      frames++
      if (frames % 5 === 0 && frames / 5 <= line.length) document.execCommand('insertText', false, line[frames / 5 - 1])
    },
    check() {
      if (document.activeElement.value !== line) throw new Error('the line was not typed')
    },
  }
}

const SELECTED = editing('edit; select rock500', /> +rock500\b/)
const EDIT_GOAL = 'worst at most 1.5×'

export default [
  { title: 'tree: edit mode, 50,000 still objects', goal: EDIT_GOAL, build: still, use: SELECTED },
  { title: 'tree: edit mode, 50,000 objects that come and go', goal: EDIT_GOAL, build: changing, use: SELECTED },
  {
    title: 'tree: a search of 50,000 objects that come and go',
    goal: EDIT_GOAL,
    build: changing,
    use: editing('edit; search rock5; select rock500', /> +rock500\b/),
  },
  {
    title: 'tree: a search of the labels of 50,000 unnamed objects',
    goal: EDIT_GOAL,
    build: unnamed,
    use: editing('edit; search box, red', /Mesh \(Box, red\)/),
  },
  {
    title: 'tree: "select ro" half typed, 50,000 objects',
    goal: 'under 2 ms, no stall over 50 ms',
    build: undrawn,
    use: typing('select ro'),
  },
]
