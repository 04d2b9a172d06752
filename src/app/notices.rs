//! Messages for the user, from anywhere in a session.

use std::time::Instant;

use bevy::prelude::*;

/// The latest thing to tell the user.
#[derive(Resource, Default)]
pub struct Notices(pub Option<Notice>);

pub struct Notice {
    pub text: String,
    /// An error stays until it is dismissed or replaced.
    pub is_error: bool,
    pub since: Instant,
}

pub fn tell(world: &mut World, text: impl ToString) {
    world.resource_mut::<Notices>().0 =
        Some(Notice { text: text.to_string(), is_error: false, since: Instant::now() });
}

/// Shows the error, if there is one, and returns the value otherwise.
pub fn report_error<T>(world: &mut World, result: Result<T, impl ToString>) -> Option<T> {
    let notice = |text| Some(Notice { text, is_error: true, since: Instant::now() });
    result.map_err(|error| world.resource_mut::<Notices>().0 = notice(error.to_string())).ok()
}
