import { useRapier } from '@react-three/rapier'
import { useEffect, useState } from 'react'
import { usePanel, useVariable, useVerb } from 'wirehud/react'

/** Shows the three React hooks. The rest of the overlay works without this component. */
export function Tuning(): null {
  const { world } = useRapier()
  const [kicks, setKicks] = useState(0)
  const [gravity, setGravity] = useVariable({
    name: 'gravity',
    type: 'number',
    default: 9.81,
    min: 0,
    max: 30,
    url: true,
  })
  useEffect(() => {
    // React's lint forbids assigning to a hook's result, but Rapier's world is meant to be changed in place.
    // oxlint-disable-next-line react/immutability
    world.gravity.y = -gravity
  }, [world, gravity])

  const kick = (speed: number): void => {
    world.forEachRigidBody((body) => {
      if (body.isDynamic()) body.setLinvel({ x: 0, y: speed, z: 0 }, true)
    })
    setKicks(kicks + 1)
  }
  useVerb({
    name: 'kick',
    help: 'Throw the marbles up',
    args: { speed: { type: 'number', min: 0, max: 20, default: 5 } },
    run: ({ speed }) => kick(speed),
  })
  usePanel(
    'marbles',
    (ui) => {
      setGravity(ui.slider('gravity', gravity, 0, 30))
      if (ui.button('kick')) kick(5)
      ui.value('kicks', kicks)
    },
    { help: 'Gravity, and a kick' },
  )
  return null
}
