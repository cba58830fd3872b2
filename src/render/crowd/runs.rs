//! Covers the miniatures that are wanted with few draws.

use std::ops::Range;

/// A stretch of one page's triangles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::render) struct Run {
    pub page: u16,
    pub triangles: Range<u32>,
}

/// At most `most` runs, or one for each page if that is more, which cover all the `wanted` and as few other triangles as
/// they can. The wanted must be in order, by page and then by start.
pub(super) fn covering(wanted: impl Iterator<Item = Run>, most: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = wanted.collect();
    let gap = |before: &Run, after: &Run| {
        (before.page == after.page).then(|| after.triangles.start - before.triangles.end)
    };
    let mut gaps: Vec<u32> = runs
        .windows(2)
        .filter_map(|pair| gap(&pair[0], &pair[1]))
        .collect();
    let too_many = runs.len().saturating_sub(most).min(gaps.len());
    let widest_bridged = too_many
        .checked_sub(1)
        .map_or(0, |rank| *gaps.select_nth_unstable(rank).1);
    runs.dedup_by(|after, before| {
        let is_bridged = gap(before, after).is_some_and(|gap| gap <= widest_bridged);
        if is_bridged {
            before.triangles.end = after.triangles.end;
        }
        is_bridged
    });
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_narrowest_gaps_are_bridged_first_and_never_one_between_pages() {
        let run = |(page, triangles)| Run { page, triangles };
        let wanted = [(0, 0..5), (0, 5..9), (0, 30..35), (0, 37..40), (1, 40..50)].map(run);
        let covering = |most| covering(wanted.iter().cloned(), most);
        assert_eq!(
            covering(9),
            [(0, 0..9), (0, 30..35), (0, 37..40), (1, 40..50)].map(run)
        );
        assert_eq!(covering(3), [(0, 0..9), (0, 30..40), (1, 40..50)].map(run));
        assert_eq!(covering(1), [(0, 0..40), (1, 40..50)].map(run));
    }
}
