//! A job in a web worker, which runs this same program with a memory of its own.

use std::marker::PhantomData;

use level::Error;
use wasm_bindgen::prelude::*;

use crate::app::platform::job::{Job, failure};

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    fn start(job: &str) -> u32;
    fn ask(worker: u32, question: &[u8]);
    /// Throws a message if the worker has died.
    #[wasm_bindgen(catch, js_name = takeAnswer)]
    fn take_answer(worker: u32) -> Result<Option<Vec<u8>>, JsValue>;
    fn stop(worker: u32);

    /// In a worker, the name of its job. `None` in the page.
    #[wasm_bindgen(js_name = ownJob)]
    pub fn own_job() -> Option<String>;
    #[wasm_bindgen(js_name = answerWith)]
    fn answer_with(answer: JsValue);
}

/// Does a job away from the frame, one question at a time. It starts when it is first asked.
#[derive(Default)]
pub struct Worker<J: Job> {
    running: Option<Running>,
    is_busy: bool,
    job: PhantomData<fn() -> J>,
}

/// The worker ends when this is dropped, whatever it is doing.
struct Running(u32);

impl Drop for Running {
    fn drop(&mut self) {
        stop(self.0);
    }
}

impl<J: Job> Worker<J> {
    /// Cancels any question that has not been answered.
    pub fn ask(&mut self, question: J::Question) {
        self.cancel();
        self.is_busy = true;
        let Running(worker) = self.running.get_or_insert_with(|| Running(start(J::NAME)));
        ask(*worker, &encode(&question));
    }

    /// The answer, once. After an error the job starts afresh.
    pub fn poll(&mut self) -> Option<Result<J::Answer, Error>> {
        let Running(worker) = self.running.as_ref().filter(|_| self.is_busy)?;
        let answer = match take_answer(*worker).transpose()? {
            Ok(bytes) => rmp_serde::from_slice(&bytes).map_err(failure::<J>),
            Err(message) => Err(failure::<J>(message.as_string().unwrap_or_default())),
        };
        self.is_busy = false;
        if answer.is_err() {
            self.running = None;
        }
        Some(answer)
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// If a question is open, gives it up, and with it all that the job has kept.
    pub fn cancel(&mut self) {
        if self.is_busy {
            *self = Self::default();
        }
    }
}

/// In a worker, answers each question that comes from now on.
pub fn serve<J: Job>() {
    let mut job = J::default();
    let answer = move |bytes: Vec<u8>| -> Result<Vec<u8>, JsError> {
        Ok(encode(&job.answer(rmp_serde::from_slice(&bytes)?)))
    };
    answer_with(Closure::<dyn FnMut(_) -> _>::new(answer).into_js_value());
}

/// Fields are named, since some are left out. A failure gives no bytes, which the other side reports.
fn encode(message: &impl serde::Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(message).unwrap_or_default()
}
