//! A job on a thread of its own, so that a long one holds up no other.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use bevy::platform::cell::SyncCell;
use level::Error;

use crate::app::platform::job::{Job, failure};

/// As much as the main thread has, which the readers' limits on nesting allow for.
const STACK_BYTES: usize = 8 << 20;

/// Does a job away from the frame, one question at a time. It starts when it is first asked.
#[derive(Default)]
pub struct Worker<J: Job> {
    thread: Option<Thread<J>>,
    is_busy: bool,
}

/// The thread ends once this is dropped and it has nothing left to do.
struct Thread<J: Job> {
    questions: Sender<J::Question>,
    answers: SyncCell<Receiver<J::Answer>>,
}

impl<J: Job> Worker<J> {
    /// Cancels any question that has not been answered.
    pub fn ask(&mut self, question: J::Question) {
        self.cancel();
        self.is_busy = true;
        // If the thread has gone, `poll` says so.
        self.thread.get_or_insert_with(Thread::start).questions.send(question).ok();
    }

    /// The answer, once. After an error the job starts afresh.
    pub fn poll(&mut self) -> Option<Result<J::Answer, Error>> {
        match self.thread.as_mut()?.answers.get().try_recv() {
            Ok(answer) => {
                self.is_busy = false;
                Some(Ok(answer))
            }
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                *self = Self::default();
                Some(Err(failure::<J>("its thread has gone")))
            }
        }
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

impl<J: Job> Thread<J> {
    fn start() -> Self {
        let (questions, asked) = channel();
        let (answered, answers) = channel();
        let work = move || {
            let mut job = J::default();
            for question in asked {
                // Nobody may be waiting any more.
                answered.send(job.answer(question)).ok();
            }
        };
        // A thread that cannot start drops its ends of the channels, which `poll` notices.
        std::thread::Builder::new().name(J::NAME.into()).stack_size(STACK_BYTES).spawn(work).ok();
        Self { questions, answers: SyncCell::new(answers) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Sum(u8);

    impl Job for Sum {
        const NAME: &'static str = "adding up";
        type Question = u8;
        type Answer = u8;

        fn answer(&mut self, number: u8) -> u8 {
            self.0 = self.0.checked_add(number).unwrap();
            self.0
        }
    }

    fn add(worker: &mut Worker<Sum>, number: u8) -> Result<u8, Error> {
        worker.ask(number);
        loop {
            if let Some(answer) = worker.poll() {
                return answer;
            }
            std::thread::yield_now();
        }
    }

    #[test]
    fn a_job_keeps_its_state_until_it_is_cancelled_or_dies() {
        let mut worker = Worker::default();
        assert_eq!((add(&mut worker, 1), add(&mut worker, 2)), (Ok(1), Ok(3)));
        worker.ask(50);
        assert_eq!(add(&mut worker, 200), Ok(200));
        assert!(add(&mut worker, 200).unwrap_err().cause.contains("adding up stopped"));
        assert_eq!(add(&mut worker, 7), Ok(7));
    }
}
