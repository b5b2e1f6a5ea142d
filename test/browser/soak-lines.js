// The valid lines that each soak deals out. A line sets up what it needs, since the order is random, and it must succeed whole.

/** For the furnished game of soak-game.js, on each renderer. */
export const SCENE_LINES = [
  'help; help draws; find gpu; echo hello; copy; clear; wait 2',
  'exec look; alias hi echo hi; hi; unalias hi; bind f2 echo hi; unbind f2; forget all',
  'variables; toggle hud.timers; hud.hitchMs 20; hud.scale 0.75; hud.clearHtml off',
  'hud.timers on; reset all',
  'watch frame; watch draws; wait 2',
  'unwatch',
  'overlays on; overlay time on; panel time fold; panel time unfold; panel time top-right; click time/step',
  'overlays off',
  'wait; channel marks toggle',
  'log filter a; log level warn; log; log filter; log clear',

  'overlay physics on; physics axes toggle; physics bounds toggle',
  'overlay physics on; physics depth dim',
  'overlay physics on; physics depth hide',
  'overlay physics on; select crate; physics within 2',
  'overlay physics on; select spinner; physics solo on; describe',
  'physics depth top; physics within off; physics solo off',

  'frame; budget calls 5; hitches; hitch',
  'trace',
  'memory mark; memory',
  'view mirror',
  'view; view off',
  'views 1',
  'views auto',
  'draws; draws sort triangles; draws group material; draws search stone; draws search',
  'hud.timers on; draws time',
  'draws upto 3',
  'draws upto 30',
  'draws all',
  'pixel 0 0',
  'doctor; doctor outline 1; doctor next; doctor previous; doctor select 1',
  'doctor outline',
  'why crate',
  'hide stone3; why stone3; show stone3',
  ...['wireframe', 'unlit', 'normals', 'uv', 'overdraw', 'draws', 'lit'].map((mode) => `viewmode ${mode}`),
  'solo crate',
  'solo off',

  'freecam on; freecam speed 5',
  'freecam at 0 5 9 0 0 0; culling freeze',
  'culling follow; freecam off',
  'focus spinner',
  'unfocus',
  'screenshot',
  'capture crate',
  'capture from 0 5 9 0 0 0',

  'pause',
  'speed 2; resume',
  'speed 1; step 3',
  'until tick > 2 within 5',
  'edit on; step 4; seek 1; changes',
  'edit on; plot angle; step 3; seek 1; viewmode normals; pick 0 0',
  'edit on; seek; plot',
  'edit on; step 4; back 2',
  'edit on; step 4; seek 1; rewind',
  'edit off',
  'dump; dump object("crate").position',
  'break when angle > 1; break nonfinite on; break errors on; breaks',
  'breaks clear',

  'keys w Space; step 2; keys',
  'mouse move 200 150; mouse move by 5 5; mouse down; mouse up; mouse wheel 10; mouse unlock',
  'mouse click 200 150; mouse dblclick',
  'gamepad a ly=-1; step 2',
  'gamepad off',

  'tree; search stone; search',
  'pick 0 0; hover crate; describe crate; actions crate',
  'set crate position 0 1 0; props crate',
  'set crate material.color #ff0000; revert crate',
  'set crate side double; undo; redo',
  'select crate; set crate opacity 0.5; preset save thin; preset; preset apply thin; preset delete thin',
  'hide spinner',
  'delete stone5; undo',
  'duplicate crate; agent send crate spin it; agent; agent get; agent copy',
]

/** For the coins sample, on the engine. */
const coinLines = (coin) => [
  'pause',
  'resume',
  'step 3',
  'until tick > 2 within 5',
  'keys w; step 3; keys',
  'edit on; overlay nav on; overlay physics on; tree; dump',
  `select ${coin}; describe; why; actions; physics solo toggle`,
  `set ${coin} spin.speed 9; props ${coin}`,
  `set ${coin} spin.speed 3; undo; redo; revert ${coin}`,
  `add ${coin}`,
  `hide ${coin}; show ${coin}`,
  `delete ${coin}; undo`,
  `solo ${coin}`,
  `focus ${coin}`,
  'freecam at 12 30 30 12 0 12',
  'viewmode normals',
  'viewmode lit; solo off; unfocus; freecam off',
  'draws; pick 0 0',
]

export const ENGINE_LINES = [
  ...coinLines(5),
  'break when tick % 50 == 0; breaks',
  'breaks clear',
  'restart',
  'restart 7',
  'step system; step system',
  'edit on; step 4; seek 1; changes; plot tick',
  'edit on; step 4; back 2',
  'edit on; step 4; seek 1; rewind',
  'goto hilltop',
  'walk hilltop within 3',
  'restart; keys w; step 4; keys; replay save; replay; replay play',
  'restart; keys w; step 4; keys; replay save; replay minimize tick > 1',
  'set Referee round.secondsLeft 0; step 2; dismiss',
  'map meadow; wait 2; map',
]

/** For a replica of the coins sample's room. `coin` is the id of a coin there. */
export const roomLines = (coin) => [
  ...coinLines(coin),
  'overlay net on; net',
  'net lag 30',
  'net lag 0',
  'net shapes toggle',
  'net drop 0.1',
]

const STOP = 'break remove; break at ball.ts:21; step 2'

/** For the bounce sample, under the Vite plugin. */
export const PLUGIN_LINES = [
  STOP,
  `${STOP}; stack; locals; locals 0 this; print seconds * 2`,
  `${STOP}; step over; step in; step out; step back`,
  `${STOP}; continue`,
  `${STOP}; viewmode normals; pick 0 0; dump; draws`,
  'break at ball.ts:28 hit 2 if fall < 0; breaks',
  'resume; break next; step',
  'break errors toggle',
  'break remove; resume',
  'edit on; step 3; seek 1',
  'set red scale 2 2 2; undo; redo',
  'source',
  'source ball.ts:28',
  'source main.ts',
  'source open ball.ts:28',
]

/** For the bounce sample, under `?record`. */
export const RECORD_LINES = [
  'replay',
  'replay save',
  'pause',
  'resume',
  'step 3',
  'speed 2; resume; wait 2; speed 1',
  'keys Space; step 2; keys',
  'mouse click 200 150; mouse wheel 10',
  'gamepad a; step 2; gamepad off',
  'step 4; seek 1; changes',
  'seek',
  'freecam at 0 5 9 0 0 0',
  'viewmode overdraw',
  'draws; why red; doctor',
  'pick 0 0; describe red',
]

/** The verbs that no soak runs, each with its reason. */
export const LEFT_OUT = {}
