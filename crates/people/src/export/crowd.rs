//! Clips that a whole crowd of extras shares.
//!
//! Rotations suit any skeleton. The hips' place does not, so each person's `Root` is scaled until their hips are as high,
//! in its units, as those of the standard figure, who performs the clips; and a broad person's arms rest a little higher. Arms and legs move differently with a prop or
//! an aid, so there is a set of clips for each, and nobody carries more than one.

use std::sync::OnceLock;

use super::armature::Armature;
use super::clips::{self, NamedClip};
use super::options::Rig;
use super::{mixamo, rest_pose};
use crate::body::{Body, Wheelchair};
use crate::catalog::{Bone, Catalog, Slot};
use crate::character::{Character, Look, WornShape};
use crate::motion::{Aid, Equipment, arm_spread};

/// What one extra plays from the crowd's file of clips.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdRole {
    /// `idle`, `walk` and `run`, and then any that were asked for.
    pub clips: Vec<SharedClip>,
}

/// One of a [`CrowdRole`]'s clips.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SharedClip {
    /// What is done, such as `walk`.
    pub action: String,
    /// Its name in the file, such as `walk with umbrella`.
    pub name: String,
    /// The metres a second at which to move this person for their feet to stay planted.
    pub speed: f32,
}

/// The standard figure with one prop, or with none.
struct Carrier {
    look: Look,
    prop: Option<WornShape>,
    clips: OnceLock<Vec<NamedClip>>,
}

pub(super) struct Crowd<'a> {
    catalog: &'a Catalog,
    pub standard: Look,
    asked: Vec<(String, String)>,
    /// The first has empty hands.
    carriers: Vec<Carrier>,
}

impl<'a> Crowd<'a> {
    pub fn new(catalog: &'a Catalog, asked: &[(String, String)]) -> Self {
        let standard = Character::new(catalog).look(catalog);
        let carrier = |prop: Option<WornShape>| Carrier {
            look: Look {
                worn: Vec::from_iter(prop.clone()),
                ..standard.clone()
            },
            prop,
            clips: OnceLock::new(),
        };
        let items = catalog
            .items
            .iter()
            .filter(|item| [Slot::PROP, Slot::AID].contains(&item.slot.as_str()));
        let props = items.filter_map(|item| {
            let worn = WornShape {
                item: item.name.clone(),
                slot: item.slot.clone(),
                mesh: item.options.first()?.mesh.clone(),
                ..WornShape::default()
            };
            worn.prop(&catalog.shapes).is_some().then_some(worn)
        });
        Self {
            catalog,
            asked: asked.into(),
            carriers: [None]
                .into_iter()
                .chain(props.map(Some))
                .map(carrier)
                .collect(),
            standard,
        }
    }

    /// The same person with at most one prop, an aid before any other, held as the standard figure holds it.
    pub fn with_one_prop(&self, mut look: Look) -> Look {
        let kept = self.carrier(&look).prop.as_ref();
        look.worn.retain_mut(|worn| match kept {
            Some(kept) if kept.item == worn.item => {
                worn.mesh.clone_from(&kept.mesh);
                true
            }
            _ => worn.prop(&self.catalog.shapes).is_none(),
        });
        look
    }

    /// Every set of clips.
    pub fn clips(&self) -> Vec<NamedClip> {
        let named = |carrier| {
            let own = self.performed(carrier).iter();
            own.map(move |(action, clip)| (carrier.name(action), clip.clone()))
        };
        self.carriers.iter().flat_map(named).collect()
    }

    pub fn role(&self, look: &Look) -> CrowdRole {
        let carrier = self.carrier(look);
        let size = self.size(look);
        let shared = |(action, clip): &NamedClip| SharedClip {
            action: action.clone(),
            name: carrier.name(action),
            speed: size * clip.speed,
        };
        CrowdRole {
            clips: self.performed(carrier).iter().map(shared).collect(),
        }
    }

    /// Fits the armature of someone who has this look to the shared clips, so that they put the feet on the ground and
    /// the arms beside the body.
    pub fn fit(&self, armature: &mut Armature, look: &Look, rig: Rig) {
        armature.unit = self.size(look) * mixamo::unit(rig, self.hips_height(&self.standard));
        let [own, standard] = [look, &self.standard]
            .map(|look| arm_spread(Body::new(&self.catalog.shapes, &look.weights).skeleton()));
        armature.raise_arms(own - standard);
    }

    fn carrier(&self, look: &Look) -> &Carrier {
        let is_carried = |prop: &WornShape| look.worn.iter().any(|worn| worn.item == prop.item);
        let carried = self.carriers.iter().filter_map(|carrier| {
            Some((
                carrier,
                carrier.prop.as_ref().filter(|prop| is_carried(prop))?,
            ))
        });
        let first = carried.min_by_key(|(_, prop)| prop.slot != Slot::AID);
        first.map_or(&self.carriers[0], |(carrier, _)| carrier)
    }

    fn performed<'c>(&self, carrier: &'c Carrier) -> &'c [NamedClip] {
        carrier.clips.get_or_init(|| {
            let gaits = clips::GAITS
                .into_iter()
                .filter(|gait| self.asked.iter().all(|(label, _)| label != gait));
            let mut all: Vec<_> = gaits
                .map(|gait| (gait.to_owned(), gait.to_owned()))
                .collect();
            all.extend(self.asked.iter().cloned());
            clips::named(self.catalog, &carrier.look, &all)
        })
    }

    /// Beside the standard figure with the same aid.
    fn size(&self, look: &Look) -> f32 {
        self.hips_height(look) / self.hips_height(&self.carrier(look).look)
    }

    /// Metres, standing in their shoes or sitting in their wheelchair.
    fn hips_height(&self, look: &Look) -> f32 {
        let body = Body::new(&self.catalog.shapes, &look.weights);
        let equipment = Equipment::of(self.catalog, look);
        let rise = match equipment.aid() {
            Some(Aid::Wheelchair) => Wheelchair::fitting(body.skeleton()).sitting.y,
            _ => rest_pose::on_heels(body.skeleton(), &equipment).hips.y,
        };
        body.skeleton().joint(Bone::Hips).y + rise
    }
}

impl Carrier {
    fn name(&self, action: &str) -> String {
        self.prop
            .as_ref()
            .map_or(action.into(), |prop| format!("{action} with {}", prop.item))
    }
}
