//! Shortest ways, beside Polyanya on a mesh that is baked for the radius.

mod chasers;
mod digging;
mod growth;
mod herd;
mod peer;
mod published;

use std::error::Error;
use std::path::Path;
use std::process::Command;

use collision::{DVec2, Segment, fits};
use fastrand::Rng;
use route::Router;

pub use self::growth::serve_memory;
use crate::report::{Contender, Report, time};
use crate::work::Work;

const QUERIES: usize = 500;

/// How many of the queries are each asked as the first.
const FIRST_QUERIES: usize = 8;

/// A level, and pairs of places in it that a body can go between.
pub struct Course {
    name: String,
    walls: Vec<Segment>,
    radius: f64,
    queries: Vec<[DVec2; 2]>,
}

impl Course {
    /// Random places on the floor round `start`, with a little room to spare for the peer's polygons.
    fn new(
        name: &str,
        walls: Vec<Segment>,
        start: DVec2,
        radius: f64,
    ) -> Result<Self, Box<dyn Error>> {
        let floor = Router::new(&walls)?.floor(start, 1.05 * radius)?;
        let index = collision::WallIndex::build(walls.iter().copied())?;
        let bounds = walls.iter().map(|wall| wall.bounds()).reduce(collision::Bounds::union);
        let bounds = bounds.ok_or("the level has no walls")?;
        let rng = &mut Rng::with_seed(3);
        let places = (0..10_000 * QUERIES)
            .map(|_| bounds.min + DVec2::new(rng.f64(), rng.f64()) * bounds.size());
        let good = places.filter(|&place| {
            floor.contains(place) && fits(&index, place, 1.05 * radius) == Ok(true)
        });
        let places: Vec<_> = good.take(2 * QUERIES).collect();
        Ok(Self { name: name.to_owned(), walls, radius, queries: places.as_chunks().0.to_vec() })
    }

    /// The sum of the ways' lengths.
    fn ask(&self, router: &mut Router) -> f64 {
        let way = |&[from, to]: &[DVec2; 2]| {
            router.way(from, to, self.radius).map_or(0.0, |way| way.length())
        };
        self.queries.iter().map(way).sum()
    }
}

/// The works that need no file.
pub fn measure(report: &Report) -> Result<(), Box<dyn Error>> {
    growth::measure(report)?;
    digging::measure(report)?;
    flow(report)
}

/// landmass cannot be built along with Polyanya, so its works are a program of their own.
fn flow(report: &Report) -> Result<(), Box<dyn Error>> {
    if !report.wants("flow-") && !report.only.contains("flow-") {
        return Ok(());
    }
    let status = Command::new(env!("CARGO"))
        .args(["run", "--release", "--quiet", "--manifest-path"])
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("flow/Cargo.toml"))
        .args(["--", "--only", &report.only, "--rounds", &report.rounds.to_string()])
        .args(report.json.then_some("--json"))
        .status()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("the flow works ended with {status}").into())
    }
}

pub fn measure_level(report: &Report, work: &Work) -> Result<(), Box<dyn Error>> {
    if !["route", "reroute", "chasers", "tint"]
        .iter()
        .any(|kind| report.wants(&format!("{kind}-{}", work.name)))
    {
        return Ok(());
    }
    let level = &work.level;
    let course = Course::new(&work.name, level.walls.clone(), level.start, level.tuning.radius())?;
    queries(report, &course, &peer::bake(&course.walls, level.start, course.radius)?)?;
    first_queries(report, &course)?;
    chasers::measure(report, &course)?;
    tint(report, &course)
}

/// A mesh of Polyanya's own, with its published queries for a point beside it.
pub fn measure_mesh(report: &Report, file: &Path) -> Result<(), Box<dyn Error>> {
    let published = published::read(file)?;
    let course = published.course;
    let work = format!("route-{}", course.name);
    if report.wants(&work) {
        let mut router = Router::new(&course.walls)?;
        let mut is_met = |(&[from, to], length): (&[DVec2; 2], &f64)| {
            router
                .way(from, to, course.radius)
                .is_ok_and(|way| (way.length() - length).abs() < 1e-3 * length.max(1.0))
        };
        let met =
            course.queries.iter().zip(&published.lengths).filter(|&pair| is_met(pair)).count();
        report.figure(
            &work,
            "wallslide",
            "share_of_lengths_met",
            met as f64 / course.queries.len() as f64,
        );
    }
    queries(report, &course, &published.mesh)?;

    // About the size of a soldier in that game.
    const BODY: f64 = 0.5;
    let start = course.queries.last().ok_or("there are no queries")?[0];
    let with_body = Course::new(&format!("{}-body", course.name), course.walls, start, BODY)?;
    queries(report, &with_body, &peer::bake(&with_body.walls, start, BODY)?)?;
    first_queries(report, &with_body)
}

/// Each side has done what it can beforehand: the peer has its mesh, and the router has been asked before. The
/// fresh router is made, and learns the level, within the time.
fn queries(report: &Report, course: &Course, mesh: &polyanya::Mesh) -> Result<(), Box<dyn Error>> {
    let work = format!("route-{}", course.name);
    if !report.wants(&work) {
        return Ok(());
    }
    let mut router = Router::new(&course.walls)?;
    let count = course.queries.len();
    let theirs = || course.queries.iter().map(|&query| peer::ask(mesh, query)).sum::<f64>();
    report.figure(&work, "polyanya", "length_over_ours", theirs() / course.ask(&mut router));
    let ours = Contender::new("wallslide", || time(count, || course.ask(&mut router)));
    let afresh = || Router::new(&course.walls).map(|mut router| course.ask(&mut router));
    let fresh = Contender::new("wallslide-fresh", || time(count, afresh));
    report.race(&work, &mut [ours, fresh, Contender::new("polyanya", || time(count, theirs))]);
    Ok(())
}

fn first_queries(report: &Report, course: &Course) -> Result<(), Box<dyn Error>> {
    let work = format!("reroute-{}", course.name);
    if !report.wants(&work) {
        return Ok(());
    }
    let Course { walls, radius, .. } = course;
    let queries = &course.queries[..FIRST_QUERIES.min(course.queries.len())];
    let each = |ask: &mut dyn FnMut([DVec2; 2]) -> Option<f64>| {
        time(queries.len(), || queries.iter().map(|&query| ask(query).expect("a way")).sum::<f64>())
    };
    let new_level = &mut |[from, to]: [DVec2; 2]| {
        Some(Router::new(walls).ok()?.way(from, to, *radius).ok()?.length())
    };
    let mut router = Router::new(walls)?;
    let mut smaller = *radius;
    let new_radius = &mut |[from, to]: [DVec2; 2]| {
        smaller *= 0.9999;
        Some(router.way(from, to, smaller).ok()?.length())
    };
    let rebake = &mut |query: [DVec2; 2]| {
        Some(peer::ask(&peer::bake(walls, query[0], *radius).ok()?, query))
    };
    let grown = peer::grow(walls, course.queries[0][0], *radius)?;
    let mesh_only = &mut |query| Some(peer::ask(&peer::mesh(grown.clone()), query));
    report.race(
        &work,
        &mut [
            Contender::new("wallslide-new", || each(new_level)),
            Contender::new("wallslide-radius", || each(new_radius)),
            Contender::new("polyanya", || each(rebake)),
            Contender::new("polyanya-mesh-only", || each(mesh_only)),
        ],
    );
    Ok(())
}

/// The floor's triangles, at a new radius and after an edit.
fn tint(report: &Report, course: &Course) -> Result<(), Box<dyn Error>> {
    let work = format!("tint-{}", course.name);
    if !report.wants(&work) {
        return Ok(());
    }
    let triangles = |router: &mut Router| {
        router
            .floor(course.queries[0][0], course.radius)
            .map(|floor| floor.triangles().collect::<Vec<_>>())
    };
    let mut router = Router::new(&course.walls)?;
    triangles(&mut router)?;
    report.race(
        &work,
        &mut [
            Contender::new("wallslide-radius", || time(1, || triangles(&mut router))),
            Contender::new("wallslide-edit", || {
                time(1, || triangles(&mut Router::new(&course.walls)?))
            }),
        ],
    );
    Ok(())
}
