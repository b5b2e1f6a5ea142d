import 'wirehud/auto'
import { start } from './game.js'

start()
