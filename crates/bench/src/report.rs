//! Taking turns, and printing.

use std::io::Write;
use std::time::Instant;

#[derive(Clone, clap::Parser)]
pub struct Report {
    #[arg(long)]
    pub json: bool,
    #[arg(long, default_value = "")]
    pub only: String,
    #[arg(long, default_value_t = 9)]
    pub rounds: usize,
}

pub struct Contender<'a> {
    name: &'a str,
    /// Runs once, and returns its time for each operation, in nanoseconds.
    run: Box<dyn FnMut() -> f64 + 'a>,
    times: Vec<f64>,
}

impl<'a> Contender<'a> {
    pub fn new(name: &'a str, run: impl FnMut() -> f64 + 'a) -> Self {
        Self { name, run: Box::new(run), times: Vec::new() }
    }

    fn median(&mut self) -> f64 {
        self.times.sort_by(f64::total_cmp);
        self.times[self.times.len() / 2]
    }
}

impl Report {
    pub fn wants(&self, work: &str) -> bool {
        work.contains(&self.only)
    }

    /// Runs the contenders in turn, round after round, and prints each one's median.
    pub fn race(&self, work: &str, contenders: &mut [Contender]) {
        for _ in 0..self.rounds {
            for contender in contenders.iter_mut() {
                contender.times.push((contender.run)());
            }
        }
        let first = contenders[0].median();
        for contender in contenders {
            let engine = contender.name;
            let ns = contender.median();
            if self.json {
                self.figure(work, engine, "ns", ns);
            } else {
                print(format_args!("{work:<22} {engine:<18} {ns:>14.1} ns {:>8.2}x", ns / first));
            }
        }
    }

    pub fn figure(&self, work: &str, engine: &str, name: &str, value: f64) {
        let value = (value * 100.0).round() / 100.0;
        if self.json {
            let [work, engine, name] = [work, engine, name].map(serde_json::Value::from);
            print(format_args!(r#"{{"work":{work},"engine":{engine},{name}:{value:?}}}"#));
        } else {
            print(format_args!("{work:<22} {engine:<18} {value:>14} {name}"));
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
