//! The main thread's time, the draws and the memory, on a fixed run through crowds of three sizes.
//!
//! A frame is all that the game does on its main thread: a step of the simulation, the scene, the level of detail and the
//! renderer, at 1920 by 1080 and high quality. Frames are paced at 60 a second, so that meshes arrive from the workers as
//! they would in play. A software renderer would take both cores and seconds a frame, so Mesa is then told to take the calls
//! and draw nothing. Each crowd gets a process of its own, so that its peak memory is measured alone.
//!
//! It needs a display; `xvfb-run` will do. Give a number of people to run one crowd, and then a number of laps of the run.

mod walk;

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use flaneur::Offscreen;
use flaneur::action::Input;
use flaneur::scene::Quality;
use glam::UVec2;

use walk::{FRAMES, route};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FRAME: Duration = Duration::from_micros(16_667);
const MEGABYTE: f64 = 1024.0 * 1024.0;

/// Resident megabytes on Linux, without the GL driver's: its libraries, and the C heap, which only it uses.
fn memory() -> f64 {
    let maps = std::fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let mut is_ours = true;
    let mut kilobytes = 0.0;
    for line in maps.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["Rss:", size, _] if is_ours => kilobytes += size.parse().unwrap_or(0.0),
            [first, .., name] if !first.ends_with(':') => {
                is_ours = name != "[heap]" && !name.contains(".so")
            }
            _ => {}
        }
    }
    kilobytes / 1024.0
}

/// The median and the 99th percentile.
fn percentiles(mut values: Vec<f64>) -> (f64, f64) {
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2], values[values.len() * 99 / 100])
}

fn measure(mut screen: Offscreen, npcs: usize, laps: u32) -> Result<(), Box<dyn Error>> {
    let size = UVec2::new(1920, 1080);
    // Compiling shaders is left out, by showing an empty street first.
    screen.show(&walk::start(0)?, size, Quality::High)?;
    let launch = Instant::now();
    let mut session = walk::start(npcs)?;

    let mut steps = 0;
    let mut frame = |input: &Input| {
        let started = Instant::now();
        steps += 1;
        session.step(input);
        black_box((session.take_cues(), session.soundscape()));
        let (census, tallies) = screen.frame(&mut session, f64::from(steps) / 60.0);
        let time = started.elapsed();
        std::thread::sleep(FRAME.saturating_sub(time));
        (time, census, tallies)
    };
    frame(&Input::default());
    let ready = launch.elapsed().as_secs_f64();
    while frame(&Input::default()).1.missing > 0 {}
    let in_view = launch.elapsed().as_secs_f64();
    while frame(&Input::default()).1.people.iter().sum::<usize>() <= npcs {}
    let present = launch.elapsed().as_secs_f64();

    let mut series: [Vec<f64>; 4] = Default::default();
    let [mut peak, mut buffers, mut textures] = [0.0_f64; 3];
    for step in 0..laps * FRAMES {
        let (time, _, [before, after]) = frame(&route(step));
        let own = time.saturating_sub(after.in_driver - before.in_driver);
        let values = [
            1000.0 * own.as_secs_f64(),
            1000.0 * time.as_secs_f64(),
            (after.draws - before.draws) as f64,
            (after.uploaded_bytes - before.uploaded_bytes) as f64 / MEGABYTE,
        ];
        series
            .iter_mut()
            .zip(values)
            .for_each(|(series, value)| series.push(value));
        buffers = buffers.max(after.buffer_bytes as f64 / MEGABYTE);
        textures = textures.max(after.texture_bytes as f64 / MEGABYTE);
        if step % 60 == 0 {
            peak = peak.max(memory());
        }
        if laps > 1 && (step + 1) % 3600 == 0 {
            let buffers = after.buffer_bytes as f64 / MEGABYTE;
            println!(
                "minute {}: {:.0} MB, and {buffers:.0} MB of buffers",
                (step + 1) / 3600,
                memory()
            );
        }
    }
    let [
        (median, worst),
        (with_driver, _),
        (draws, most_draws),
        (uploaded, _),
    ] = series.map(percentiles);
    println!(
        "{npcs:>6}{median:>8.2}{worst:>8.2}{with_driver:>13.2}{draws:>7}{most_draws:>11}{uploaded:>9.2}\
         {peak:>9.0}{buffers:>12.0}{textures:>13.0}{ready:>9.2}{in_view:>11.2}{present:>7.2}"
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse().ok());
    if let Some(npcs) = numbers.next() {
        return Offscreen::open(|screen| {
            measure(screen, npcs as usize, numbers.next().unwrap_or(1))
        });
    }
    Offscreen::open(|screen| {
        println!(
            "people  p50 ms  p99 ms  with driver  draws  p99 draws  sent MB  peak MB  buffers MB  textures MB  ready s  in view s  all s"
        );
        for npcs in ["200", "2000", "10000"] {
            let mut command = Command::new(std::env::current_exe()?);
            if screen.gpu().is_software() {
                // Mesa 22.3 crashes if that driver has its own thread.
                command.envs([("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]);
            }
            if !command.arg(npcs).status()?.success() {
                return Err(format!("the crowd of {npcs} failed").into());
            }
        }
        Ok(())
    })
}
