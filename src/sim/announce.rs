//! For events that a game may want either way.

use bevy::prelude::*;

/// Sends an event both as a message and to observers.
pub fn announce<E>(commands: &mut Commands, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    commands.queue(|world: &mut World| announce_now(world, event));
}

/// The same at once. What the observers queue is left for later.
pub fn announce_now<E>(world: &mut World, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    world.write_message(event.clone());
    world.trigger(event);
}
