//! What a joint's name says about it, in whatever style it is written.

use crate::catalog::Side;

/// Words that mark a control, a helper or the mere end of a bone.
const HELPERS: [&str; 14] = [
    "ik", "ctrl", "target", "pole", "roll", "twist", "end", "nub", "top", "tip", "prop", "weapon",
    "slot", "mch",
];
/// From the thumb to the little finger.
const DIGITS: [&[&str]; 5] = [
    &["thumb", "親指"],
    &["index", "人指", "人差指"],
    &["middle", "mid", "中指"],
    &["ring", "薬指"],
    &["little", "pinky", "pinkie", "小指"],
];

/// A name as lower-case words: `mixamorig:LeftHandIndex1` is mixamorig, left, hand, index, 1.
pub(super) struct JointName(Vec<String>);

impl JointName {
    pub fn new(name: &str) -> Self {
        let letters: Vec<char> = name.chars().collect();
        let mut words = vec![String::new()];
        for (index, &letter) in letters.iter().enumerate() {
            let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
            let is_capitalised = letter.is_uppercase()
                && letters
                    .get(index + 1)
                    .is_some_and(|next| next.is_lowercase());
            if !before.is_alphanumeric()
                || "左右".contains(before)
                || letter.is_numeric() != before.is_numeric()
                || is_capitalised
                || (letter.is_uppercase() && before.is_lowercase())
            {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
                word.extend(letter.to_lowercase());
            }
        }
        // A side may be run into the next word, as in `lefthand` or `rfoot`.
        let parted = |word: String| {
            let split = ["left", "right", "l", "r"].into_iter().find_map(|side| {
                let rest = word.strip_prefix(side)?;
                (side.len() > 1 || ["hand", "wrist", "foot", "ankle"].contains(&rest))
                    .then(|| vec![side.into(), rest.into()])
            });
            split.unwrap_or(vec![word])
        };
        Self(words.into_iter().flat_map(parted).collect())
    }

    pub fn has(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| wanted.contains(&word.as_str()))
    }

    pub fn side(&self) -> Option<Side> {
        match (
            self.has(&["l", "left", "左"]),
            self.has(&["r", "right", "右"]),
        ) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        }
    }

    pub fn is_helper(&self) -> bool {
        self.has(&HELPERS) || self.has(&["ＩＫ", "ｉｋ"])
    }

    pub fn is_hand(&self) -> bool {
        self.has(&["hand", "wrist", "手首"]) && !self.is_helper()
    }

    pub fn is_foot(&self) -> bool {
        self.has(&["foot", "ankle", "足首"]) && !self.is_helper()
    }

    pub fn is_head(&self) -> bool {
        self.has(&["head", "頭"]) && !self.is_helper()
    }

    pub fn is_neck(&self) -> bool {
        self.has(&["neck", "首"])
    }

    /// From 0 for the thumb to 4 for the little finger.
    pub fn digit(&self) -> Option<usize> {
        DIGITS.iter().position(|words| self.has(words))
    }
}
