//! The main thread's time and the process's memory, on a fixed run through crowds of three sizes.
//!
//! There is no window. A frame is what the game does outside the GL driver: one step of the simulation, the
//! scene, the level of detail, swinging hair and skirts, and everyone's bone matrices. Frames are paced at 60
//! a second, so that meshes arrive from the workers as they would in play. Each crowd gets a process of its own,
//! so that its peak memory is measured alone.

mod walk;

use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use flaneur::body::Skeleton;
use flaneur::catalog::BoneSet;
use flaneur::lod::{self, Gpu, Lod};
use flaneur::model::{Model, Vertex};
use flaneur::scene::PersonId;
use flaneur::secondary_motion::SecondaryMotion;

use walk::{FRAMES, route, view};

const FRAME: Duration = Duration::from_micros(16_667);

/// Stands in for the renderer: it keeps each model's skeleton, and counts the bytes of its buffers.
#[derive(Default)]
struct Buffers {
    models: HashMap<u32, (Skeleton, BoneSet, usize)>,
    uploads: u32,
}

impl Gpu<Model> for Buffers {
    type Handle = u32;

    fn upload(&mut self, model: &Model) -> u32 {
        let meshes = model
            .parts
            .iter()
            .flat_map(|part| &part.surfaces)
            .map(|surface| &surface.mesh);
        let bytes = meshes
            .map(|mesh| mesh.vertices.len() * size_of::<Vertex>() + mesh.triangles.len() * 12);
        self.uploads += 1;
        self.models.insert(
            self.uploads,
            (model.skeleton.clone(), model.bones_in_use(), bytes.sum()),
        );
        self.uploads
    }

    fn free(&mut self, handle: u32) {
        self.models.remove(&handle);
    }
}

/// The peak resident memory in megabytes, on Linux.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .trim_end_matches("kB");
    Some(kilobytes.trim().parse::<f64>().ok()? / 1024.0)
}

fn measure(npcs: usize) -> Result<(), Box<dyn Error>> {
    let launch = Instant::now();
    let mut session = walk::start(npcs)?;
    let mut buffers = Buffers::default();
    let mut lod = Lod::new(lod::worker_count());
    let mut secondary_motion = SecondaryMotion::default();
    let ready = launch.elapsed();
    let sight = view(&session.scene(1.0).camera);
    while lod.census().people.iter().sum::<usize>() <= npcs && lod.census().failures == 0 {
        lod.update(&sight, &session.subjects(), &mut buffers);
        std::thread::sleep(FRAME);
    }
    let present = launch.elapsed();
    let mut times = Vec::new();
    for frame in 0..FRAMES {
        let started = Instant::now();
        session.step(&route(frame));
        let mut scene = session.scene(1.0);
        black_box((
            session.take_cues(),
            lod.update(&view(&scene.camera), &session.subjects(), &mut buffers),
        ));
        let rig = |id: PersonId| {
            lod.handle(id.0 as usize)
                .map(|handle| &buffers.models[&handle])
                .map(|it| (&it.0, it.1))
        };
        secondary_motion.apply(&mut scene, Some(f64::from(frame) / 60.0), rig);
        for person in &scene.people {
            black_box(rig(person.id).map(|(skeleton, _)| person.bones(skeleton)));
        }
        times.push(started.elapsed().as_secs_f64() * 1000.0);
        std::thread::sleep(FRAME.saturating_sub(started.elapsed()));
    }
    times.sort_by(f64::total_cmp);
    let median = times[times.len() / 2];
    let worst = times[times.len() * 99 / 100];
    let ready = ready.as_secs_f64();
    let present = present.as_secs_f64();
    let triangles = lod.census().triangles;
    let vertex_memory = buffers.models.values().map(|model| model.2).sum::<usize>() >> 20;
    let memory = peak_memory().unwrap_or(f64::NAN);
    println!(
        "{npcs:>6}{median:>9.2}{worst:>9.2}{memory:>9.0}{vertex_memory:>12}{triangles:>11}{ready:>9.2}{present:>11.2}"
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(npcs) = std::env::args().find_map(|argument| argument.parse().ok()) {
        return measure(npcs);
    }
    println!("people   p50 ms   p99 ms  peak MB  buffers MB  triangles  ready s  present s");
    for npcs in ["200", "2000", "10000"] {
        if !Command::new(std::env::current_exe()?)
            .arg(npcs)
            .status()?
            .success()
        {
            return Err(format!("the crowd of {npcs} failed").into());
        }
    }
    Ok(())
}
