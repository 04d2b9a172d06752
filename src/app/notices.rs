//! Messages for the user.

use std::time::Duration;

use bevy::prelude::*;

/// How long a notice that is not an error stays.
const SHOWN_FOR: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire);
}

#[derive(Resource, Default)]
pub struct Notices {
    pub latest: Option<Notice>,
}

pub struct Notice {
    pub text: String,
    /// An error stays until it is dismissed or replaced, or an edit succeeds.
    pub is_error: bool,
    age: Duration,
}

impl Notices {
    pub fn tell(&mut self, text: impl ToString) {
        self.latest = Some(Notice { text: text.to_string(), is_error: false, age: default() });
    }

    pub fn report_error(&mut self, error: impl ToString) {
        self.latest = Some(Notice { text: error.to_string(), is_error: true, age: default() });
    }

    pub fn clear_error(&mut self) {
        self.latest.take_if(|notice| notice.is_error);
    }

    pub fn clear(&mut self) {
        self.latest = None;
    }
}

fn expire(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    // A frame that spent seconds opening a file must not use up the time to read.
    let seen_for = time.delta().min(Duration::from_millis(500));
    notices.latest.take_if(|notice| {
        notice.age += seen_for;
        !notice.is_error && notice.age >= SHOWN_FOR
    });
}
