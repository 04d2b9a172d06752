//! Work that is too long for a frame.

use level::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What a [`Worker`](super::Worker) does. The value lives with the worker, from one question to the next.
///
/// A browser's workers share no memory with the page, so questions and answers are copied there. Each
/// job must also be listed in `page::serve_job`.
pub trait Job: Default + 'static {
    const NAME: &'static str;
    type Question: Serialize + DeserializeOwned + Send;
    type Answer: Serialize + DeserializeOwned + Send;

    fn answer(&mut self, question: Self::Question) -> Self::Answer;
}

/// For a worker that could not start, or has died.
pub(super) fn failure<J: Job>(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the work of {} stopped: {cause}", J::NAME))
}
