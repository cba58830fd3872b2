//! The Variety page: how many people the tables can make, as bars on a logarithmic scale.

use flaneur_people::character::{Count, Variety};

use crate::screens::labels::capitalised;
use crate::ui::List;

/// About how many people have ever been born, and how many atoms can be seen from Earth, as powers of ten.
const COMPARISONS: [(&str, f64); 2] =
    [("People ever born", 11.07), ("Atoms in the universe", 80.0)];

pub(super) fn combinations(list: &mut List, variety: &Variety) {
    let totals = [
        ("Without sliders", variety.without_sliders),
        ("With sliders", variety.with_sliders),
    ];
    let longest = variety.with_sliders.max(COMPARISONS[1].1);
    list.heading("People you can make", "");
    totals
        .into_iter()
        .for_each(|(name, log10)| bar(list, name, log10, longest));
    list.heading("For scale", "");
    COMPARISONS
        .into_iter()
        .for_each(|(name, log10)| bar(list, name, log10, longest));
    list.note("Counted from the tables that are loaded now, with each slider at each of its steps. A bar is as long as its number has digits.");
}

pub(super) fn counts(list: &mut List, counts: &[Count], note: &str) {
    let longest = counts.iter().map(|count| count.log10).fold(1.0, f64::max);
    list.note(note);
    counts
        .iter()
        .for_each(|count| bar(list, &capitalised(&count.name), count.log10, longest));
}

fn bar(list: &mut List, name: &str, log10: f64, longest: f64) {
    let (number, power) = Count::written(log10);
    list.bar(name, (&number, power.as_deref()), (log10 / longest) as f32);
}
