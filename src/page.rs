//! The program as a web page. It is to a browser what `cli` is to a desktop.

use bevy::prelude::*;

use crate::app::commands::Command;
use crate::app::document::read::{ReadFile, read_for_window};
use crate::app::document::{
    Autosave, Document, FileCommand, FileDialogs, HasUnsavedWork, LastLevel, Opening, Source,
    built_in, link, opening,
};
use crate::app::notices::Notices;
use crate::app::platform::window::windowed_app;
use crate::app::platform::{Job, Storage, files, page, worker};
use crate::app::simulation::EditedLevel;
use crate::app::timeline::History;
use crate::app::tools::floor::FindFloor;
use crate::app::tools::level_check::CheckLevel;
use crate::app::tools::map_art::PaintArt;

/// The first frames are blank, while shaders are compiled.
const FRAMES_TO_FIRST_PICTURE: u32 = 3;

/// In the page, adds `prototype` to an app on its canvas. In one of its workers, does that one's job.
pub fn run(prototype: impl Plugin) {
    std::panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
    if let Some(job) = worker::own_job() {
        return serve_job(&job);
    }
    let mut app = windowed_app();
    app.add_plugins(prototype)
        .add_systems(Update, (hear_page, keep_address_true, guard_unsaved_work, announce_notices))
        .add_systems(Last, (show_title, show_busy, show_game, report_exit));
    open_first_level(app.world_mut());
    app.run();
}

fn serve_job(name: &str) {
    match name {
        ReadFile::NAME => worker::serve::<ReadFile>(),
        FindFloor::NAME => worker::serve::<FindFloor>(),
        CheckLevel::NAME => worker::serve::<CheckLevel>(),
        PaintArt::NAME => worker::serve::<PaintArt>(),
        _ => page::show_crash("it is not among the page's jobs"),
    }
}

/// What the address links to or, failing that, the last built-in level or the tour.
fn open_first_level(world: &mut World) {
    if world.resource::<Storage>().is_blocked() {
        world.resource_mut::<Notices>().report_error(
            "This browser blocks the page's store, so preferences, best runs and unsaved work will not \
             survive a reload. Save still downloads the level.",
        );
    }
    let linked = page::take_link().map(Source::Link);
    if let Some(last) = world.resource::<LastLevel>().read().filter(|_| linked.is_none()) {
        return opening::present(world, last);
    }
    for source in linked.into_iter().chain([Source::BuiltIn(built_in::DEFAULT)]) {
        match read_for_window(source, default()) {
            Ok(opened) => return opening::present(world, opened),
            Err(error) => world.resource_mut::<Notices>().report_error(error),
        }
    }
}

fn hear_page(mut commands: MessageWriter<Command>, mut notices: ResMut<Notices>) {
    if page::take_copy_refusal() {
        notices.tell("The browser would not copy that, so it is shown for you to copy.");
    }
    if let Some(link) = page::take_link() {
        commands.write(Command::File(FileCommand::Open(Source::Link(link))));
    }
    let given = files::take_given();
    if !given.is_empty() {
        commands.write(Command::File(FileCommand::OpenAmong(given)));
    }
}

/// The address keeps its link for only as long as that is what the page shows.
fn keep_address_true(
    document: Res<Document>,
    unsaved: Res<HasUnsavedWork>,
    dialogs: FileDialogs,
    mut is_stale: Local<bool>,
) {
    *is_stale |= document.is_changed() || unsaved.is_changed() || dialogs.any_is_up();
    if *is_stale && !dialogs.any_is_up() {
        let link = document.source.link().filter(|_| !unsaved.0);
        page::show_fragment(&link.and_then(link::fragment_of).unwrap_or_default());
        *is_stale = false;
    }
}

fn guard_unsaved_work(
    autosave: Res<Autosave>,
    unsaved: Res<HasUnsavedWork>,
    level: Res<EditedLevel>,
    history: Res<History>,
) {
    page::set_store_is_behind(unsaved.0 && !autosave.has_copy_of(&level, &history));
}

fn announce_notices(notices: Res<Notices>, mut announced: Local<String>) {
    let text = notices.latest.as_ref().map_or("", |notice| &notice.text);
    if *announced != text {
        page::announce(text);
        text.clone_into(&mut announced);
    }
}

/// winit gives a window's title to the canvas, and not to the tab.
fn show_title(window: Single<&Window, Changed<Window>>) {
    page::show_title(&window.title);
}

fn show_busy(opening: Res<Opening>) {
    page::set_busy(opening.is_under_way());
}

fn show_game(mut frames: Local<u32>) {
    *frames = frames.saturating_add(1);
    if *frames == FRAMES_TO_FIRST_PICTURE {
        page::show_game();
    }
}

/// Bevy quits if drawing fails, and would leave the last frame standing.
fn report_exit(mut exits: MessageReader<AppExit>) {
    if exits.read().next().is_some() {
        page::show_crash("Drawing failed. The browser's console has the cause.");
    }
}
