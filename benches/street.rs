//! The main thread's share of a frame in the street, with no window: a step, the scene, and everyone's bones.
#![allow(missing_docs)]

use std::hint::black_box;
use std::sync::Arc;

use criterion::{Criterion, criterion_group, criterion_main};
use flaneur::action::Input;
use flaneur::character::Character;
use flaneur::content::GameCatalog;
use flaneur::screens::{ScreenName, Session, Setup};

fn street(criterion: &mut Criterion) {
    let catalog = Arc::new(GameCatalog::built_in().expect("the built-in content"));
    for npcs in [200, 2000] {
        let setup = Setup {
            screen: ScreenName::Street,
            seed: 1,
            npcs,
            player: Character::new(&catalog),
        };
        let mut session =
            Session::new(Arc::clone(&catalog), setup, None).expect("a crowd that fits");
        criterion.bench_function(&format!("street/frame/{npcs}"), |bencher| {
            bencher.iter(|| {
                session.step(&Input::default());
                let scene = session.scene(0.5);
                let walkers = session.street().walkers();
                for person in scene.people.iter().filter(|person| !person.is_prop) {
                    black_box(
                        person
                            .pose
                            .skinning(walkers[person.id.0 as usize].skeleton()),
                    );
                }
                black_box((
                    session.subjects(),
                    session.soundscape(),
                    session.take_cues(),
                ))
            });
        });
    }
}

criterion_group!(benches, street);
criterion_main!(benches);
