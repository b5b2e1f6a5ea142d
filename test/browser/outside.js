import { LOAD_HOOKS } from '../../console/loads/load-hooks.ts'
import { readTape, writeTape } from '../../console/replay/tape-file.ts'
import { Storage } from '../../engine/base/storage.ts'
import { watchOutside } from '../../overlay-gl/replay-checks/outside.ts'
import { readSetting } from '../../overlay-gl/replay-checks/setting.ts'

const notes = []
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }))

Object.assign(window, {
  notes,
  next,
  readSetting,
  readTape,
  writeTape,
  makeStorage: () => new Storage(null, 'wirehud', console.warn),
  orderLoads() {
    const ask = () => ({ arrive: (deliver) => setTimeout(() => deliver()), cancel() {} })
    for (const hook of LOAD_HOOKS) hook({ ask, chunksOf: () => ask })
  },
  echoWorker: () => new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => postMessage(data)']))),
  watch: () => watchOutside((source, text) => notes.push(`${source}: ${text}`)),
})
