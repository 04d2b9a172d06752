//! For events that a game may want either way.

use bevy::prelude::*;

/// Sends an event both as a message and to observers.
pub fn announce<E>(commands: &mut Commands, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    commands.write_message(event.clone());
    commands.trigger(event);
}
