//! Ten thousand bodies among a hundred thousand walls, through the plugin and without it.
//!
//! A process has one pool of threads, so each count of threads is served by a child process.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use collision::Slide;
use wallslide::{Body, Intent, Position, Wall, WallslidePlugin};

use crate::engines::{Engine, Wallslide};
use crate::moves;
use crate::report::{Contender, Report, time};
use crate::work::{TICKS, TICKS_PER_HEADING, Wanderer, Work};

fn scene() -> (Work, Vec<Wanderer>) {
    let work = Work::maze("", 399, 249);
    let bodies = work.wanderers(10_000, work.level.bounds());
    (work, bodies)
}

/// For each line of input, runs the ticks and prints the time a move and a hash of where all ended.
pub fn serve(threads: usize) -> Result<(), Box<dyn Error>> {
    let (work, bodies) = scene();
    bevy::tasks::ComputeTaskPool::get_or_init(|| {
        bevy::tasks::TaskPoolBuilder::new().num_threads(threads).build()
    });
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WallslidePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.world_mut().spawn_batch(work.level.walls.iter().map(|&wall| Wall(wall)));
    let mut body = Body::new(15.0);
    body.speed = 4.0 * 64.0;
    let entities: Vec<_> = app.world_mut().spawn_batch(vec![body; bodies.len()]).collect();
    app.update();
    for _ in io::stdin().lines() {
        for (&entity, wanderer) in entities.iter().zip(&bodies) {
            app.world_mut().entity_mut(entity).insert(Position(wanderer.start));
        }
        let mut total = 0.0;
        for stretch in 0..TICKS / TICKS_PER_HEADING {
            for (&entity, wanderer) in entities.iter().zip(&bodies) {
                app.world_mut()
                    .entity_mut(entity)
                    .insert(Intent::towards(wanderer.moves[stretch].as_vec2()));
            }
            // Whole frames: movement, the slide, contact messages and the interpolation of each `Transform`.
            total +=
                time(TICKS * bodies.len(), || (0..TICKS_PER_HEADING).for_each(|_| app.update()));
        }
        let mut ends = DefaultHasher::new();
        for end in entities.iter().filter_map(|&entity| app.world().get::<Position>(entity)) {
            end.to_array().map(f64::to_bits).hash(&mut ends);
        }
        println!("{total} {}", ends.finish());
    }
    Ok(())
}

struct Worker {
    process: Child,
    answers: BufReader<ChildStdout>,
    ends: String,
}

impl Worker {
    fn start(threads: usize) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut process = command
            .arg(format!("--ecs-worker={threads}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("it was piped"));
        Ok(Self { process, answers, ends: String::new() })
    }

    fn run(&mut self) -> f64 {
        let mut answer = String::new();
        writeln!(self.process.stdin.as_mut().expect("it was piped"))
            .and_then(|()| self.answers.read_line(&mut answer))
            .expect("the worker answers");
        let (ns, ends) = answer.split_once(' ').expect("a time and a hash");
        self.ends = ends.to_owned();
        ns.parse().expect("a time")
    }
}

/// The bare crate at its best for a crowd: in groups, each prefetched, as the plugin does it.
fn run_prefetching(engine: &Wallslide, bodies: &[Wanderer]) -> f64 {
    let mut positions: Vec<_> = bodies.iter().map(|body| body.start).collect();
    let mut slide = Slide::default();
    time(TICKS * bodies.len(), || {
        for tick in 0..TICKS {
            for (positions, bodies) in positions.chunks_mut(32).zip(bodies.chunks(32)) {
                engine.prefetch(positions);
                for (position, body) in positions.iter_mut().zip(bodies) {
                    *position = engine.slide_into(
                        *position,
                        body.moves[tick / TICKS_PER_HEADING],
                        &mut slide,
                    );
                }
            }
        }
        positions
    })
}

pub fn measure(report: &Report) -> Result<(), Box<dyn Error>> {
    if !report.wants("ecs-10k") {
        return Ok(());
    }
    let mut one = Worker::start(1)?;
    let mut two = Worker::start(2)?;
    let (work, bodies) = scene();
    let mut bare = Wallslide::new(&work.level.walls, 15.0);
    let prefetching = Wallslide::new(&work.level.walls, 15.0);
    report.race(
        "ecs-10k",
        &mut [
            Contender::new("wallslide-bare", || moves::run(bare.mover(), &bodies)),
            Contender::new("ecs-1-thread", || one.run()),
            Contender::new("ecs-2-threads", || two.run()),
            Contender::new("wallslide-prefetch", || run_prefetching(&prefetching, &bodies)),
        ],
    );
    one.process.wait()?;
    two.process.wait()?;
    if one.ends == two.ends {
        Ok(())
    } else {
        Err("one thread and two gave different positions".into())
    }
}
