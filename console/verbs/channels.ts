import { plural, quote } from '../../engine/base/text.ts'
import type { DrawStore } from '../../engine/draw/draw-store.ts'
import type { Registry } from '../registry.ts'
import { didYouMean } from '../../engine/base/suggest.ts'
import { table } from '../table.ts'
import { onOff, SWITCH, switched } from './switch-argument.ts'

export function addChannelVerbs(registry: Registry, store: DrawStore): void {
  const names = (): string[] => store.channels.map((channel) => channel.name)
  registry.add({
    name: 'channel',
    help: 'Show or hide the shapes of one draw channel, or list the channels',
    args: { name: { type: 'string', optional: true, complete: names }, state: SWITCH },
    run: ({ name, state }) => {
      if (name === undefined) {
        const data = store.channels.map(({ name, on, count }) => ({ name, on, shapes: count }))
        return { text: table(data.map((row) => [row.name, onOff(row.on), plural(row.shapes, 'shape')])), data }
      }
      const channel = store.channels.find((other) => other.name.toLowerCase() === name.toLowerCase())
      if (!channel) {
        throw new Error(
          `no pen has the channel ${quote(name)}.${didYouMean(name, names()) || ' Type channel for the list.'}`,
        )
      }
      channel.on = switched(channel.on, state)
      return `channel ${channel.name} ${onOff(channel.on)}`
    },
  })
}
