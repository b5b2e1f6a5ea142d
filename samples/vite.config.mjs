// `npm run debug` serves the samples with this, as a game's own configuration would.
import { defineConfig } from 'vite'
import wirehud from 'wirehud/vite'

export default defineConfig({ plugins: [wirehud({ debug: true, edit: true })] })
