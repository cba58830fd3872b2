//! The limits within which a hair style always gives a finite mesh of a modest size.

use flaneur_format::names;

use super::super::validate::{ShapeFault, all_in_range, each, is_rising, require_at, within};
use super::{Gathered, HairLibrary, HairShape, Lock, LockLayer, Mass, Tie, Tufts};
use crate::catalog::budget;

impl HairLibrary {
    fn has_strands(&self, place: &str, name: &str) -> Result<(), ShapeFault> {
        let cause = || {
            ShapeFault::new(
                place,
                names::unknown("strands", name, self.strands.keys().map(String::as_str)),
            )
        };
        self.strands.get(name).map(|_| ()).ok_or_else(cause)
    }
}

impl Lock {
    fn check(&self, place: &str, library: &HairLibrary) -> Result<(), ShapeFault> {
        within!(place,
            "width": [self.width] => 3.0 to 100.0,
            "strays": [self.strays] => 0.0 to 4.0,
            "thickness, root and tip": [self.thickness, self.root, self.tip] => 0.0 to 2.0,
            "taper, fray and calm": [self.taper, self.fray.0, self.fray.1, self.calm] => 0.0 to 600.0,
            "a wave's height and a coil's radius": [self.wave.0, self.coil.0] => 0.0 to 40.0,
            "a wave's length and a coil's pitch": [self.wave.1, self.coil.1] => 5.0 to 600.0,
        );
        library.has_strands(place, &self.strands)
    }
}

impl Mass {
    fn check(&self, place: &str, library: &HairLibrary) -> Result<(), ShapeFault> {
        within!(place,
            "depth and sinks": [self.depth, self.sinks] => 0.0 to 100.0,
            "centre": self.centre.to_array() => -200.0 to 200.0,
            "radii": self.radii.to_array() => 1.0 to 300.0,
            "squareness and openness": [self.squareness, self.openness] => 0.0 to 1.0,
            "soft and rise": [self.soft, self.rise] => 0.5 to 100.0,
            "the breadth of clumps": [self.clumps.0] => 10.0 to 100.0,
            "the height of clumps and the halo": [self.clumps.1, self.halo] => 0.0 to 30.0,
        );
        library.has_strands(place, &self.strands)
    }
}

impl LockLayer {
    fn check(
        &self,
        place: &str,
        style: &HairShape,
        library: &HairLibrary,
    ) -> Result<(), ShapeFault> {
        let unknown = names::unknown("comb", &self.comb, library.combs.keys().map(String::as_str));
        require_at(library.combs.contains_key(&self.comb), place, &unknown)?;
        require_at(
            !self.tied || !style.ties.is_empty(),
            place,
            "it is tied, but the style has no tie",
        )?;
        let cut = &self.cut;
        let is_cut = cut.is_empty()
            || is_rising(cut.iter().map(|row| row.0)) && all_in_range(cut.iter().map(|row| row.1));
        require_at(
            is_cut,
            place,
            "a cut needs two or more points that rise in azimuth",
        )?;
        require_at(
            self.span.0 < self.span.1,
            place,
            "a span must end after it starts",
        )?;
        within!(place,
            "overlap": [self.overlap] => 0.1 to 3.0,
            "volume": [self.volume] => 0.0 to 8.0,
            "flare and shingle": [self.flare, self.shingle] => -1.0 to 1.0,
            "span, uneven and gather": [self.span.0, self.span.1, self.uneven, self.gather] => 0.0 to 1.0,
            "the breadth of masses": [self.masses.0] => 10.0 to 600.0,
            "the swell of masses": [self.masses.1] => 0.0 to 30.0,
            "the count of tiers": [self.tiers.0] => 1 to 8,
            "the shares of tiers": [self.tiers.1, self.tiers.2] => 0.01 to 1.0,
            "lift and flick": [self.lift, self.flick] => -60.0 to 60.0,
            "ragged, tousle and sway": [self.ragged, self.tousle, self.sway] => 0.0 to 150.0,
        );
        self.lock.check(place, library)
    }
}

impl Tufts {
    fn check(&self, place: &str, library: &HairLibrary) -> Result<(), ShapeFault> {
        within!(place,
            "spacing": [self.spacing] => 10.0 to 100.0,
            "between": [self.between.0, self.between.1] => -200.0 to 200.0,
            "length": self.length.to_array() => 2.0 to 300.0,
            "lift": [self.lift] => -5.0 to 80.0,
            "comb": self.comb.to_array() => -9.0 to 9.0,
            "sweep, whorl, chaos and droop": [self.sweep, self.whorl, self.chaos, self.droop] => -9.0 to 9.0,
            "stand": self.stand.to_array() => -1.0 to 1.0,
        );
        self.lock.check(place, library)
    }
}

impl Tie {
    fn check(&self, place: &str, library: &HairLibrary) -> Result<(), ShapeFault> {
        within!(place, "at": self.at.to_array() => -180.0 to 180.0, "band": [self.band] => 0.0 to 60.0);
        match self.into {
            Gathered::Puff { radius } => {
                within!(place, "radius": [radius] => 5.0 to 120.0);
            }
            Gathered::Bun {
                radius,
                squash,
                locks,
                turn,
            } => {
                within!(place,
                    "radius": [radius] => 5.0 to 120.0,
                    "squash": [squash] => 0.2 to 3.0,
                    "locks": [locks] => 1 to 32,
                    "turn": [turn] => -30.0 to 30.0,
                );
            }
            Gathered::Tail {
                length,
                radius,
                kick,
                drift,
                locks,
                turn,
            } => {
                within!(place,
                    "length": [length] => 20.0 to 700.0,
                    "radius and kick": [radius, kick] => 1.0 to 200.0,
                    "drift": drift.to_array() => -2.0 to 2.0,
                    "locks": [locks] => 1 to 32,
                    "turn": [turn] => -30.0 to 30.0,
                );
            }
        }
        self.lock.check(place, library)
    }
}

impl HairShape {
    pub(in super::super) fn check(&self, library: &HairLibrary) -> Result<(), ShapeFault> {
        within!("",
            "cover": [self.cover] => 0.0 to 1.0,
            "recede": [self.recede.0, self.recede.1] => -10.0 to 45.0,
            "spring": [self.spring] => 0.05 to 10.0,
        );
        if let Some(fade) = self.fade {
            within!("fade",
                "toward": fade.toward.to_array() => -4.0 to 4.0,
                "level": [fade.level] => -300.0 to 300.0,
                "over": [fade.over] => 0.5 to 200.0,
                "cover": [fade.cover] => 0.0 to 1.0,
            );
        }
        each("masses", &self.masses, 4, |mass, place| {
            mass.check(place, library)
        })?;
        each("layers", &self.layers, 8, |layer, place| {
            layer.check(place, self, library)
        })?;
        each("tufts", &self.tufts, 4, |tufts, place| {
            tufts.check(place, library)
        })?;
        each("ties", &self.ties, 16, |tie, place| {
            tie.check(place, library)
        })?;
        budget::TRIANGLES
            .check(self.most_triangles(library))
            .map_err(|cause| ShapeFault::new("", cause))
    }
}

#[cfg(test)]
mod tests {
    use crate::catalog::{Files, Shapes};

    #[test]
    fn a_fault_names_the_file_the_part_and_the_cause() {
        for (file, text, expected) in [
            (
                "x.hair.ron",
                r#"(layers: [(comb: "centre partin")])"#,
                r#"layers[0]: unknown comb "centre partin"; did"#,
            ),
            (
                "x.hair.ron",
                r#"(layers: [(comb: "halved", tied: true)])"#,
                "layers[0]: it is tied, but the style has no",
            ),
            (
                "x.hair.ron",
                "(tufts: [(), (lock: (width: 101))])",
                "tufts[1]: width must be from 3.0 to 100.0",
            ),
            (
                "x.combs.ron",
                r#"{"bare": [(guides: [])]}"#,
                "bare[0]: a sheet needs two or more guides",
            ),
            (
                "x.strands.ron",
                r#"{"dull": ()}"#,
                "dull: the count of streaks must be from 1 to 6",
            ),
            (
                "x.hat.ron",
                "(cowl: (sections: [(0, 1, 1, 1, 0)]))",
                "cowl: it needs two or more sections",
            ),
            (
                "x.accessory.ron",
                "(pieces: [(at: [(Crown, 0, 0, 0)])])",
                "pieces[0]: only a hat has a Crown",
            ),
        ] {
            let mut files = Files::built_in().unwrap();
            files.add(file, file.into(), text.into());
            let message = Shapes::load(&files).unwrap_err().to_string();
            assert!(
                message.starts_with(file) && message.contains(expected),
                "{message}"
            );
        }
    }
}
