export default [
  {
    title: 'variables: reset all on 1,000 that persist, then a slider drag',
    goal: 'no long stall',
    build() {},
    use(hud) {
      const all = Array.from({ length: 1000 }, (_, i) =>
        hud.variable({ name: `v${i}`, type: 'number', default: 0, persist: true }),
      )
      for (const variable of all) variable.value = 1
      return {
        frame(frame) {
          if (frame === 20) void hud.run('reset all')
          if (frame > 20) all[0].value = frame
        },
        check() {
          if (localStorage['wirehud.variables'].includes('v999')) throw new Error('reset all was not stored')
        },
      }
    },
  },
]
