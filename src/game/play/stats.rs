//! What `--stats` writes: the state of play, and what it cost.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::presenter::Presenter;
use crate::gl::Tally;
use crate::lod::Level;
use crate::screens::{FrameTime, Session};

/// The resolution of the frame-time histograms, whose size therefore does not grow with the length
/// of play.
const BINS_A_MILLISECOND: f64 = 100.0;

#[derive(Debug, Default)]
pub(super) struct FrameStats {
    pub steps: u64,
    /// The main thread's own work in each frame, and the whole of each, in bins of time.
    busy: Histogram,
    whole: Histogram,
    draws: Histogram,
    uploaded_kilobytes: Histogram,
}

/// How many frames had each value.
#[derive(Debug, Default)]
struct Histogram(BTreeMap<u64, u64>);

impl FrameStats {
    /// Takes a frame's times, and the driver's tallies before and after it.
    pub(super) fn frame(
        &mut self,
        FrameTime { whole, busy }: FrameTime,
        [before, after]: [Tally; 2],
    ) {
        let bin =
            |time: Duration| (time.as_secs_f64() * 1000.0 * BINS_A_MILLISECOND).round() as u64;
        self.busy.count(bin(busy));
        self.whole.count(bin(whole));
        self.draws.count(after.draws - before.draws);
        self.uploaded_kilobytes
            .count((after.uploaded_bytes - before.uploaded_bytes).div_ceil(1024));
    }

    pub(super) fn json(&self, session: &mut Session, presenter: &Presenter) -> String {
        let mut notices: Vec<String> = session.notices().texts().map(String::from).collect();
        notices.extend(session.banner().map(String::from));
        let census = presenter.census();
        let player = session.player();
        let street = session.street();
        let worn = player.worn(session.catalog()).into_iter().map(|worn| {
            json!({ "item": worn.item.name, "slot": worn.item.slot, "option": worn.option, "mesh": worn.mesh() })
        });
        let name = |level: Level| level.to_string().replace('π', "pi");
        let spread = Level::ALL.map(|level| (name(level), census.people[level.index()].into()));
        let passes = presenter.renderer.pass_times().into_iter();
        let passes =
            passes.map(|(pass, time)| (pass.into(), (time.as_micros() as f64 / 1000.0).into()));
        let stats = json!({
            "frames": self.steps,
            "drawn": self.busy.frames(),
            "screen": session.screen_name(),
            "activity": session.activity(),
            "seed": session.seed_and_hour().0,
            "hour": session.seed_and_hour().1,
            "quality": format!("{:?}", presenter.quality).to_lowercase(),
            "npcs": street.npcs(),
            "state_hash": format!("{:016x}", session.state_hash()),
            "player": {
                "worn": Value::from_iter(worn),
                "position": street.player().position(1.0),
                "theta": presenter.player_level().map(name),
                "code": player.code(),
            },
            "remeshes": census.remeshes,
            "failed_remeshes": census.failures,
            "triangles": census.triangles,
            "theta": Map::from_iter(spread),
            "draws": self.draws.percentile(0.5),
            "uploaded_bytes": 1024 * self.uploaded_kilobytes.percentile(0.5),
            "gpu_meshes": presenter.renderer.live_meshes(),
            "gpu_buffers": presenter.renderer.live_buffers(),
            "gpu_textures": presenter.renderer.live_textures(),
            "personal_texture_bytes": presenter.renderer.personal_texture_bytes(),
            "notices": notices,
            "cpu_ms": self.busy.milliseconds(),
            "frame_ms": self.whole.milliseconds(),
            "pass_ms": Map::from_iter(passes),
        });
        format!("{stats:#}\n")
    }
}

impl Histogram {
    fn count(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    fn frames(&self) -> u64 {
        self.0.values().sum()
    }

    /// A summary, if its values are bins of time.
    fn milliseconds(&self) -> Value {
        let at = |fraction| self.percentile(fraction) as f64 / BINS_A_MILLISECOND;
        json!({ "p50": at(0.5), "p99": at(0.99), "max": at(1.0) })
    }

    /// By nearest rank: the value that this fraction of frames did not exceed.
    fn percentile(&self, fraction: f64) -> u64 {
        let wanted = fraction * self.frames() as f64;
        let mut seen = 0;
        let bin = self.0.iter().find(|&(_, count)| {
            seen += count;
            seen as f64 >= wanted
        });
        bin.map_or(0, |(&bin, _)| bin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut stats = Histogram::default();
        assert_eq!(stats.percentile(0.5), 0);
        (1..=200).rev().for_each(|value| stats.count(value));
        assert_eq!(
            [0.5, 0.99, 1.0].map(|fraction| stats.percentile(fraction)),
            [100, 198, 200]
        );
    }
}
