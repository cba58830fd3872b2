//! Reads the gestures, and finds them by name or by occasion.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_format::names;

use super::limits::Size;
use super::{ArmPose, Gesture, Occasion};
use crate::catalog::hands::{self, HandShape};
use crate::catalog::ranges::check_ranges;
use crate::catalog::{Catalog, ContentError, Files};

const FILE: &str = "gestures.ron";
/// The ending of the files that add to it.
const SUFFIX: &str = ".gestures.ron";
const SPARE_ARMS: &str = "spare_arms.ron";

/// The entry of a name, in any letter case, or the cause of there being none.
fn entry<'a, T>(kind: &str, name: &str, all: &'a BTreeMap<String, T>) -> Result<&'a T, String> {
    let found = all.iter().find(|(known, _)| names::same(known, name));
    found
        .map(|(_, entry)| entry)
        .ok_or_else(|| names::unknown(kind, name, all.keys().map(String::as_str)))
}

/// Every gesture, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gestures {
    by_name: BTreeMap<String, Arc<Gesture>>,
    by_occasion: BTreeMap<Occasion, Vec<Arc<Gesture>>>,
}

impl Gestures {
    pub(in crate::catalog) fn load(files: &Files) -> Result<Self, ContentError> {
        let shapes: BTreeMap<String, HandShape> = files.ron(hands::FILE)?;
        if let Some((name, _)) = shapes.iter().find(|(_, shape)| !shape.is_possible()) {
            let cause =
                "curls are from -45 to 120, the spread from -1 to 2, and the thumb a direction";
            return Err(files.error(hands::FILE, name, cause));
        }
        let check = |file: &str, name: &str, sizes: Vec<Size>| {
            let ranges = sizes
                .into_iter()
                .map(|(field, size, allowed)| (format!("{name}: {field}"), (size, size), allowed));
            check_ranges(files, file, ranges)
        };
        let shape_hand = |file: &str, name: &str, arm: &mut ArmPose| {
            arm.shape = match &arm.hand {
                None => HandShape::gripping(arm.grip, arm.pointing),
                Some(hand) => {
                    *entry("hand", hand, &shapes).map_err(|cause| files.error(file, name, cause))?
                }
            };
            Ok::<(), ContentError>(())
        };
        let mut spare_arms: BTreeMap<String, ArmPose> = files.ron(SPARE_ARMS)?;
        for (name, arm) in &mut spare_arms {
            check(SPARE_ARMS, name, arm.sizes())?;
            shape_hand(SPARE_ARMS, name, arm)?;
        }
        let mut all = BTreeMap::new();
        let mut sources: Vec<&str> = [FILE]
            .into_iter()
            .chain(files.names_ending(SUFFIX))
            .collect();
        // A mod's gesture wins, whichever file holds the built-in one.
        sources.sort_by_key(|file| files.mod_of(files.origin(file)));
        for file in sources {
            for (name, mut gesture) in files.ron::<BTreeMap<String, Gesture>>(file)? {
                check(file, &name, gesture.sizes())?;
                for arm in [&mut gesture.left, &mut gesture.right, &mut gesture.both]
                    .into_iter()
                    .flatten()
                {
                    shape_hand(file, &name, arm)?;
                }
                if let Some(spare) = &gesture.spare {
                    let arm = entry("spare arm", spare, &spare_arms);
                    gesture.spare_arm = Some(
                        arm.map_err(|cause| files.error(file, &name, cause))?
                            .clone(),
                    );
                }
                all.retain(|known: &String, _| !names::same(known, &name));
                all.insert(name, Arc::new(gesture));
            }
        }
        let mut by_occasion = BTreeMap::<_, Vec<_>>::new();
        for gesture in all.values() {
            for &occasion in &gesture.when {
                by_occasion
                    .entry(occasion)
                    .or_default()
                    .push(Arc::clone(gesture));
            }
        }
        Ok(Self {
            by_name: all,
            by_occasion,
        })
    }

    /// A warning for each emotion or item that a gesture names, and each gesture that a prop names, which there is not.
    pub(in crate::catalog) fn broken_links(
        &self,
        catalog: &Catalog,
        files: &Files,
    ) -> Vec<ContentError> {
        let mut warnings = Vec::new();
        for (name, gesture) in self.iter() {
            let mut warn = |field: &str, cause: String| {
                warnings.push(ContentError::new(format!("gesture {name:?}"), field, cause));
            };
            let emotion = gesture.emotion();
            if let Some(emotion) = emotion.filter(|name| catalog.acting.emotion(name).is_none()) {
                warn("feels", format!("acting.ron has no emotion {emotion:?}"));
            }
            let items = || catalog.items.iter().map(|item| item.name.as_str());
            for item in &gesture.wearing {
                if !items().any(|known| names::same(known, item)) {
                    warn("wearing", names::unknown("item", item, items()));
                }
            }
        }
        for (file, prop) in &catalog.shapes.props {
            let uses = prop.uses.iter().map(|name| ("uses", name));
            let seated = prop.seated.iter().map(|name| ("seated", name));
            for (place, name) in uses.chain(seated).chain([("hold", &prop.hold)]) {
                let cause = entry("gesture", name, &self.by_name).err();
                warnings.extend(cause.map(|cause| files.error(file, place, cause)));
            }
        }
        warnings
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<Gesture>)> {
        self.by_name
            .iter()
            .map(|(name, gesture)| (name.as_str(), gesture))
    }

    /// The one of that name, in any letter case.
    pub fn named(&self, name: &str) -> Option<&Arc<Gesture>> {
        self.iter()
            .find(|(known, _)| names::same(known, name))
            .map(|(_, gesture)| gesture)
    }

    /// One of those that suit an occasion: the `choice`th, modulo their number.
    pub fn suiting(&self, occasion: Occasion, choice: usize) -> Option<&Arc<Gesture>> {
        self.choose(occasion, choice, |gesture| gesture.wearing.is_empty())
    }

    /// The same, among those that pass `is_possible`.
    pub(crate) fn choose(
        &self,
        occasion: Occasion,
        choice: usize,
        is_possible: impl Fn(&Gesture) -> bool,
    ) -> Option<&Arc<Gesture>> {
        let all = self.by_occasion.get(&occasion)?;
        let suited = || all.iter().filter(|gesture| is_possible(gesture));
        suited().nth(choice.checked_rem(suited().count())?)
    }
}
