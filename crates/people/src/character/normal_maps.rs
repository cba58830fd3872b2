//! Which normal maps someone's skin has, and how much of each.

use super::Character;
use crate::catalog::Catalog;

/// The rows of `player_creation_normal_maps.xtbl` that give the weights of the last four maps. The base takes what is left.
const ROWS: [&str; 4] = ["Skinny", "Fat", "Muscle", "Body Age"];

impl Character {
    /// The names and weights of the base, skinny, fat, muscle and age maps. The set is the one for this
    /// person's sex whose heritage slider is highest, or the first where they tie.
    pub(super) fn normal_maps(&self, catalog: &Catalog) -> Option<[(String, f32); 5]> {
        let value = |name: &str| {
            catalog
                .sliders
                .named(name)
                .map_or(0.0, |slider| self.slider(slider))
        };
        let sets = catalog
            .normal_sets
            .iter()
            .rev()
            .filter(|set| set.sex == self.sex(catalog));
        let set = sets.max_by(|a, b| value(&a.heritage).total_cmp(&value(&b.heritage)))?;
        let [skinny, fat, muscle, age] = ROWS.map(|row| {
            let curves = catalog.normal_curves.named(row);
            curves.map_or(0.0, |curves| {
                curves
                    .iter()
                    .map(|curve| curve.at(value(&curve.slider)))
                    .product::<f32>()
            })
        });
        let fat = fat.sqrt().sqrt();
        let weights = [
            (1.0 - skinny - fat - muscle).max(0.0),
            skinny,
            fat,
            muscle,
            age,
        ];
        Some(std::array::from_fn(|map| {
            (set.maps[map].clone(), weights[map])
        }))
    }
}
