import fc from 'fast-check'

fc.configureGlobal({ seed: Number(process.env.WIREHUD_SEED ?? 20_261_225), numRuns: 200 })
