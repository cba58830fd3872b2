//! Finds the items that can never be worn as their table says. Each is a warning that names the item.

use std::collections::BTreeSet;

use super::{Item, WearOption};
use crate::catalog::{Catalog, ContentError};

/// Items beyond this many are summarised: a table made for Saints Row has hundreds in slots that Flaneur lacks.
const MOST_LISTED: usize = 5;

/// An item with one of its wear options.
type ItemOption<'a> = (&'a Item, &'a WearOption);

/// Whether `other` could be worn with `own`, and would set `flag` for it.
fn could_set(own: ItemOption, other: ItemOption, flag: &String) -> bool {
    let excludes =
        |a: ItemOption, b: ItemOption| a.1.excludes.iter().any(|flag| b.1.sets.contains(flag));
    other.0.slot != own.0.slot
        && other.1.sets.contains(flag)
        && !excludes(own, other)
        && !excludes(other, own)
}

/// The options that exclude each other in a cycle of three or more, which may have no consistent solution.
/// Two that exclude each other are only alternatives.
fn in_circles<'a>(setters: &[ItemOption<'a>]) -> Vec<ItemOption<'a>> {
    let links = |choice: ItemOption<'a>| {
        choice
            .1
            .sets
            .iter()
            .flat_map(move |set| choice.1.excludes.iter().map(move |flag| (set, flag)))
    };
    let all: BTreeSet<_> = setters.iter().copied().flat_map(links).collect();
    let mut ring: BTreeSet<_> = all
        .iter()
        .copied()
        .filter(|&(from, to)| !all.contains(&(to, from)))
        .collect();
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = ring.iter().copied().unzip();
        let before = ring.len();
        ring.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if ring.len() == before {
            return setters
                .iter()
                .copied()
                .filter(|&choice| links(choice).any(|link| ring.contains(&link)))
                .collect();
        }
    }
}

pub(in crate::catalog) fn check(catalog: &Catalog) -> Vec<ContentError> {
    let mut faults: Vec<(&Item, String)> = Vec::new();
    let mut waiting: Vec<ItemOption> = Vec::new();
    for item in catalog.items.iter() {
        match catalog.slots.find(&item.slot) {
            Ok(_) => waiting.extend(item.options.iter().map(|option| (item, option))),
            Err(unknown) => faults.push((item, format!("cannot be worn: {unknown}"))),
        }
    }
    let setters: Vec<ItemOption> = waiting
        .iter()
        .copied()
        .filter(|choice| !choice.1.sets.is_empty())
        .collect();
    let mut possible: Vec<ItemOption> = Vec::new();
    let unmet = |choice: ItemOption, possible: &[ItemOption]| {
        choice
            .1
            .requires
            .iter()
            .find(|flag| !possible.iter().any(|&other| could_set(choice, other, flag)))
            .cloned()
    };
    loop {
        let (met, rest): (Vec<ItemOption>, Vec<ItemOption>) = waiting
            .iter()
            .partition(|&&choice| unmet(choice, &possible).is_none());
        if met.is_empty() {
            break;
        }
        possible.extend(met.into_iter().filter(|choice| !choice.1.sets.is_empty()));
        waiting = rest;
    }
    for choice @ (item, option) in waiting
        .into_iter()
        .filter(|choice| catalog.has_mesh(&choice.1.mesh))
    {
        let flag = unmet(choice, &possible).unwrap_or_default();
        let cause = match setters
            .iter()
            .find(|other| other.0.slot != item.slot && other.1.sets.contains(&flag))
        {
            _ if option.excludes.contains(&flag) => "and is incompatible with it".to_owned(),
            None => "which no item in another slot sets".to_owned(),
            Some((other, _)) => {
                format!(
                    "which {:?} sets, but their flags form a circle or can never be met",
                    other.name
                )
            }
        };
        faults.push((
            item,
            format!(
                "can never be worn as {:?}: it requires flag {flag:?}, {cause}",
                option.name
            ),
        ));
    }
    for (item, option) in in_circles(&setters)
        .into_iter()
        .filter(|choice| catalog.has_mesh(&choice.1.mesh))
    {
        let flags = &option.excludes;
        faults.push((
            item,
            format!(
                "may be left off as {:?}: its incompatible flags {flags:?} form a circle",
                option.name
            ),
        ));
    }

    let more = faults.len().saturating_sub(MOST_LISTED);
    let warning = |(item, cause): (&Item, String)| {
        ContentError::new(
            &item.origin.0,
            &item.origin.1,
            format!("item {:?} {cause}", item.name),
        )
    };
    let mut warnings: Vec<_> = faults.into_iter().take(MOST_LISTED).map(warning).collect();
    if let Some(last) = warnings.last_mut().filter(|_| more > 0) {
        last.cause += &format!(" (and {more} more like it)");
    }
    warnings
}
