use super::*;

/// Keeps each model's stature, as it was last uploaded or reshaped.
#[derive(Default)]
struct Statures(BTreeMap<usize, f32>, usize);

impl Reshape for Statures {
    type Handle = usize;

    fn upload(&mut self, model: &Model) -> usize {
        self.1 += 1;
        self.0.insert(self.1, model.skeleton.stature);
        self.1
    }

    fn free(&mut self, handle: usize) {
        self.0.remove(&handle).unwrap();
    }
    fn reshape(&mut self, handle: usize, model: &Model) {
        *self.0.get_mut(&handle).unwrap() = model.skeleton.stature;
    }
}

#[test]
fn a_dragged_slider_shows_in_the_same_frame_and_never_jumps_back() {
    let catalog = Arc::new(GameCatalog::built_in().unwrap());
    let mut character = Character::new(&catalog);
    let sliders = ["height".to_owned()];
    let mut creator_mesh = CreatorMesh::new(Level::ALL[1]);
    let mut gpu = Statures::default();
    let mut frame = |character: &Character, is_moving, wait| {
        assert_eq!(
            creator_mesh.update(
                &catalog,
                CreatorPreview {
                    character,
                    sliders: &sliders,
                    is_moving
                },
                wait,
                &mut gpu
            ),
            None
        );
        let truth = flaneur_people::body::Body::new(&catalog.shapes, &character.weights(&catalog))
            .skeleton()
            .stature;
        (
            creator_mesh.handle().map(|handle| gpu.0[&handle]) == Some(truth),
            creator_mesh.is_busy(),
            gpu.1,
            gpu.0.len(),
        )
    };
    // One mesh with the clothes as shells, and one with them hung.
    while frame(&character, false, true).1 {}

    for height in [0.55, 0.9, 0.1] {
        character.set_slider(&catalog, "height", height).unwrap();
        assert_eq!(
            frame(&character, true, false),
            (true, false, 2, 1),
            "nothing is grown or waited for"
        );
    }
    // The slider is released, and grabbed again before the exact mesh is ready.
    assert_eq!(frame(&character, false, false), (true, true, 2, 1));
    for step in 0..6 {
        character
            .set_slider(&catalog, "height", 0.2 + 0.1 * step as f32)
            .unwrap();
        assert!(frame(&character, true, true).0);
    }
    while frame(&character, false, true).1 {}
    assert_eq!(frame(&character, false, false), (true, false, 4, 1));

    character.wear(&catalog, "cap").unwrap();
    while frame(&character, false, true).1 {}
    assert_eq!(frame(&character, false, false), (true, false, 5, 1));
}
