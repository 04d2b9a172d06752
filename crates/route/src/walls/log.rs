//! Where the walls have lately changed, so that what was worked out elsewhere can be kept.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use collision::Bounds;

/// Looking through more edits than this costs as much as working most things out again.
const MOST_EDITS: usize = 1024;

/// One state of one router's walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    log: u64,
    edits: u64,
}

pub struct EditLog {
    now: Revision,
    recent: VecDeque<Bounds>,
}

impl Default for EditLog {
    fn default() -> Self {
        static LOGS: AtomicU64 = AtomicU64::new(0);
        Self {
            now: Revision { log: LOGS.fetch_add(1, Ordering::Relaxed), edits: 0 },
            recent: VecDeque::new(),
        }
    }
}

impl EditLog {
    #[inline]
    pub fn now(&self) -> Revision {
        self.now
    }

    pub fn push(&mut self, area: Bounds) {
        self.recent.truncate(MOST_EDITS - 1);
        self.recent.push_front(area);
        self.now.edits += 1;
    }

    /// The areas that have changed. If that is not known, it is everything.
    pub fn since(&self, then: Option<Revision>) -> impl Iterator<Item = Bounds> + Clone {
        let count = then
            .filter(|then| then.log == self.now.log)
            .map(|then| (self.now.edits - then.edits) as usize);
        let count = count.filter(|&count| count <= self.recent.len());
        let unknown = count.is_none().then_some(Bounds::EVERYTHING);
        self.recent.range(..count.unwrap_or(0)).copied().chain(unknown)
    }
}
