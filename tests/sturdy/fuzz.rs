//! Every reader, given damaged copies of a good file. It may refuse them, but must not panic.

use std::f32::consts::PI;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;

use flaneur::action::{Replay, Script};
use flaneur::body::Body;
use flaneur::catalog::{Catalog, Files};
use flaneur::character::Character;
use flaneur::content::GameCatalog;
use flaneur::export::{Detail, Exporter, Kind, Options};
use flaneur::model::Model;
use flaneur::motion::Clip;
use flaneur::saves::Saves;
use flaneur::settings::Settings;
use flaneur_format::packfile::{self, Entry, Layout};
use flaneur_format::random::Table;
use flaneur_format::xtbl;
use flaneur_people::tools::bake::obj;
use serde::de::IgnoredAny;

use crate::released::fixture;
use crate::{CATALOG, rounds};

const NUMBERS: [&str; 12] = [
    "0",
    "-1",
    "1",
    "0.0001",
    "255",
    "-900",
    "65536",
    "4294967296",
    "1e38",
    "NaN",
    "inf",
    "1,5",
];

fn damaged(good: &[u8], table: &mut Table) -> Vec<u8> {
    let mut bytes = good.to_vec();
    for _ in 0..table.rand_int(1, 2) {
        // Headers matter most, and a packfile's is a small share of it.
        let reach = if table.rand_int(0, 3) == 0 {
            bytes.len().min(2200)
        } else {
            bytes.len()
        };
        let at = table.rand_int(0, reach as i32) as usize;
        let end = (at + table.rand_int(1, 24) as usize).min(bytes.len());
        match table.rand_int(0, 11) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(at..end)),
            2 => drop(bytes.splice(
                at..at,
                bytes[at..end].repeat(table.rand_int(1, 300) as usize),
            )),
            3 => bytes[at..end.min(at + 4)].fill(0xFF),
            4 => bytes[at..end.min(at + 1)].fill(table.rand_int(0, 255) as u8),
            _ => {
                let start = at
                    + bytes[at..]
                        .iter()
                        .take_while(|byte| !byte.is_ascii_digit())
                        .count();
                let length = bytes[start..]
                    .iter()
                    .take_while(|&&byte| byte.is_ascii_digit() || byte == b'.')
                    .count();
                bytes.splice(start..start + length, table.pick(&NUMBERS).unwrap().bytes());
            }
        }
    }
    bytes
}

/// `read` says whether it took the file, which is given as bytes and as a path that ends in `name`.
fn fuzz(name: &str, good: &[u8], rounds: u32, read: impl Fn(&[u8], &Path) -> bool) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        catch_unwind(AssertUnwindSafe(|| read(bytes, &folder.path().join(name))))
    };
    assert_eq!(read(good).ok(), Some(true), "{name} is refused undamaged");
    let finding = |seed: u32| {
        let bytes = damaged(good, &mut Table::new(seed));
        let first = bytes.iter().zip(good).take_while(|(a, b)| a == b).count();
        let near =
            String::from_utf8_lossy(&bytes[first.saturating_sub(40)..bytes.len().min(first + 20)]);
        read(&bytes)
            .is_err()
            .then(|| format!("{name}, seed {seed}: {near:?}"))
    };
    (0..rounds).filter_map(finding).collect()
}

#[test]
fn no_damaged_file_makes_a_reader_panic() {
    let rounds = rounds(150, 20_000);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let stored = |name: &str| fs::read(fixture(name)).unwrap();
    let shaped = |character: Character| {
        Body::new(&CATALOG.shapes, &character.look(&CATALOG).weights)
            .skeleton()
            .stature
            > 0.0
    };
    let table = CATALOG.files.bytes("customization_slots.xtbl").unwrap();
    let entries = [("a.xtbl", table), ("b.txt", b"1234")].map(|(name, bytes)| Entry {
        name: name.into(),
        bytes: bytes.into(),
    });
    let mesh = b"v 0 0 0\nv 1 0 0\nv 0 1.5 0\nv 0 0 1\nvn 0 0 1\nf 1 2 3\nf 1//1 3//1 4//1\nf -1 -2 -3 -4\n";
    let mut findings = [
        fuzz("a.xtbl", table, rounds, |bytes, _| {
            xtbl::rows(bytes).is_ok()
        }),
        fuzz(
            "a.bvh",
            include_bytes!("../fixtures/kick.bvh"),
            rounds / 10,
            |_, file| {
                let mut files = Files::built_in().unwrap();
                let catalog = files.add_layer(file).and_then(|_| Catalog::load(files));
                catalog
                    .is_ok_and(|catalog| Clip::named(&catalog, "a", &Default::default()).is_some())
            },
        ),
        fuzz("a.obj", mesh, rounds, |bytes, _| {
            obj::parse(&text(bytes)).is_ok()
        }),
        fuzz(
            "a.txt",
            include_bytes!("../../scripts/stroll.txt"),
            rounds,
            |_, file| Script::load(file).is_ok(),
        ),
        fuzz("a.replay", &stored("walk.replay"), rounds, |_, file| {
            Replay::<IgnoredAny, IgnoredAny>::load(file).is_ok()
        }),
        fuzz(
            "settings.ron",
            &stored("settings.ron"),
            rounds,
            |_, file| Settings::load(file.parent().unwrap()).is_ok(),
        ),
        fuzz("a.ron", &stored("character.ron"), rounds, |_, file| {
            Character::load(&CATALOG, file).is_ok_and(shaped)
        }),
        fuzz("code", &stored("code.txt"), rounds, |bytes, _| {
            Character::from_code(&CATALOG, &text(bytes)).is_ok_and(shaped)
        }),
    ]
    .concat();
    for layout in [
        Layout::Raw,
        Layout::Compressed,
        Layout::Condensed,
        Layout::CompressedCondensed,
    ] {
        let good = packfile::write(&entries, layout).unwrap();
        findings.extend(fuzz("a.vpp_pc", &good, rounds, |bytes, _| {
            packfile::read(bytes).is_ok()
        }));
    }
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

#[test]
fn no_damaged_cast_collection_mesh_clip_or_card_makes_a_reader_panic() {
    let rounds = rounds(2, 300);
    let loaded = |file: &Path| GameCatalog::with_layers(&[file.parent().unwrap().into()]).ok();
    let mut options = Options::default();
    (options.kind, options.detail) = (Kind::Extra, Some(Detail::Triangles(1000)));
    let model = Exporter::new(&CATALOG, options)
        .unwrap()
        .person(&Character::new(&CATALOG))
        .unwrap()
        .bytes;
    let findings = [
        fuzz(
            "a.cast.ron",
            CATALOG.files.bytes("seaside.cast.ron").unwrap(),
            rounds,
            |_, file| {
                let catalog =
                    GameCatalog::with_layers(&[file.into(), GameCatalog::cast_layer("a")]);
                catalog.is_ok_and(|catalog| {
                    (0..20).all(|npc| Character::npc(&catalog, 1, npc).age(&catalog) >= 18)
                })
            },
        ),
        fuzz(
            "progress.ron",
            &fs::read(fixture("../0.2/progress.ron")).unwrap(),
            10 * rounds,
            |_, file| {
                let fresh = tempfile::tempdir().unwrap();
                Saves::at(fresh.path().into())
                    .bring_back(file.parent().unwrap())
                    .is_ok()
            },
        ),
        // One file is read both as a clip and as a prop's mesh.
        fuzz("a.glb", &model, rounds, |_, file| {
            let prop = r#"(hold: "carry a cup", pieces: [(mesh: "a.glb", at: [(Grip, 0, 0, 0)])])"#;
            let has_clip = loaded(file).is_some_and(|catalog| {
                Clip::named(&catalog, "a:walk", &Default::default()).is_some()
            });
            fs::write(file.with_file_name("cup.prop.ron"), prop).unwrap();
            let has_mesh = loaded(file).is_some();
            fs::remove_file(file.with_file_name("cup.prop.ron")).unwrap();
            has_clip && has_mesh
        }),
        fuzz(
            "card.jpg",
            &fs::read(fixture("../0.2/card.jpg")).unwrap(),
            rounds / 5,
            |_, file| {
                let status = Command::new(env!("CARGO_BIN_EXE_flaneur"))
                    .args(["show", "--character"])
                    .arg(file)
                    .output()
                    .unwrap()
                    .status;
                assert!(matches!(status.code(), Some(0 | 1)));
                status.success()
            },
        ),
    ]
    .concat();
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

#[test]
fn content_with_wild_numbers_is_refused_or_grown() {
    let grow = |_: &[u8], file: &Path| {
        let Ok(catalog) = GameCatalog::with_layers(&[file.parent().unwrap().into()]) else {
            return false;
        };
        let mut character = Character::preset(&catalog, "female_white", None)
            .unwrap_or_else(|_| Character::new(&catalog));
        ["blazer", "ponytail", "fedora"]
            .into_iter()
            .for_each(|item| drop(character.wear(&catalog, item)));
        Model::grow(&catalog, &character.look(&catalog), PI / 6.0).is_ok()
    };
    let names = [
        "jackets.details.ron",
        "ponytail.hair.ron",
        "fedora.hat.ron",
        "anatomy.ron",
        "head.ron",
        "mask.ron",
        "passing.gestures.ron",
        "lids.formula",
        "shapes.formula",
        "player_creation.xtbl",
    ];
    let tried = &names[..rounds(2, names.len() as u32) as usize];
    let findings: Vec<String> = tried
        .iter()
        .flat_map(|name| {
            fuzz(
                name,
                CATALOG.files.bytes(name).unwrap(),
                rounds(2, 60),
                grow,
            )
        })
        .collect();
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}
