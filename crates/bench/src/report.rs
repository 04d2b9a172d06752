//! Taking turns, and printing.

use std::io::Write;
use std::time::Instant;

#[derive(Clone)]
pub struct Report {
    pub json: bool,
    pub only: String,
    pub rounds: usize,
}

/// A name, and something that runs once and returns its time for each operation, in nanoseconds.
pub type Contender<'a> = (&'a str, &'a mut dyn FnMut() -> f64);

impl Report {
    pub fn wants(&self, work: &str) -> bool {
        work.contains(&self.only)
    }

    /// Runs the contenders in turn, round after round, and prints each one's median.
    pub fn race(&self, work: &str, contenders: &mut [Contender]) {
        let mut times = vec![Vec::new(); contenders.len()];
        for _ in 0..self.rounds {
            contenders.iter_mut().zip(&mut times).for_each(|((_, run), times)| times.push(run()));
        }
        times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
        for ((engine, _), own) in contenders.iter().zip(&times) {
            let (ns, first) = (own[self.rounds / 2], times[0][self.rounds / 2]);
            match self.json {
                true => self.figure(work, engine, "ns", ns),
                false => print(format_args!(
                    "{work:<22} {engine:<18} {ns:>14.1} ns {:>8.2}x",
                    ns / first
                )),
            }
        }
    }

    pub fn figure(&self, work: &str, engine: &str, name: &str, value: f64) {
        let (value, text) =
            ((value * 100.0).round() / 100.0, |text: &str| serde_json::Value::from(text));
        match self.json {
            true => print(format_args!(
                r#"{{"work":{},"engine":{},{}:{value:?}}}"#,
                text(work),
                text(engine),
                text(name)
            )),
            false => print(format_args!("{work:<22} {engine:<18} {value:>14} {name}")),
        }
    }
}

/// A closed pipe means that nobody wants the rest.
fn print(line: std::fmt::Arguments) {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.expect("the figures can be written"),
    }
}

/// The nanoseconds that `run` takes for each of its `count` operations. Dropping its result is not timed.
pub fn time<T>(count: usize, run: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = std::hint::black_box(run());
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}
