use std::sync::LazyLock;

use FaceShape::*;
use glam::{EulerRot, Quat};

use super::*;

const STEP: f32 = 1.0 / 60.0;
/// Someone's face, a metre ahead of eyes that are at the origin.
const OTHER: Vec3 = Vec3::Z;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::built_in().unwrap());

fn face(seed: u64) -> Face {
    Face::new(&CATALOG, seed, 0.0)
}

/// What `read` gives after each step of so many seconds.
fn watch<T>(face: &mut Face, seconds: f32, read: impl Fn(&Face) -> T) -> Vec<T> {
    let step = |_| {
        face.advance(Affine3A::IDENTITY, STEP);
        read(face)
    };
    (0..(seconds / STEP).round() as usize).map(step).collect()
}

fn weight(shape: FaceShape) -> impl Fn(&Face) -> f32 {
    move |face| face.expression()[shape]
}

/// The degrees by which the head is turned down, and to the left.
fn head(face: &Face) -> Vec2 {
    let mut pose = Pose::REST;
    face.move_head(&mut pose, 1.0);
    let turn = pose.rotations[Bone::Neck as usize] * pose.rotations[Bone::Head as usize];
    let (left, down, _) = turn.to_euler(EulerRot::YXZ);
    Vec2::new(down.to_degrees(), left.to_degrees())
}

fn degrees(one: Vec3, other: Vec3) -> f32 {
    one.cross(other).length().atan2(one.dot(other)).to_degrees()
}

/// The steps at which a signal rises through a level.
fn rises(signal: &[f32], level: f32) -> Vec<usize> {
    let is_rise = |&step: &usize| signal[step - 1] <= level && signal[step] > level;
    (1..signal.len()).filter(is_rise).collect()
}

fn most(signal: &[f32]) -> f32 {
    signal.iter().copied().fold(f32::MIN, f32::max)
}

#[test]
fn eyes_dart_2_to_8_degrees_every_0_4_to_2_seconds_in_about_40_ms() {
    for regard in [
        Regard::Nothing,
        Regard::Thing(OTHER),
        Regard::Face(OTHER),
        Regard::Face(0.3 * OTHER),
        Regard::Face(6.0 * OTHER),
    ] {
        let mut face = face(1);
        face.look(regard);
        let points = watch(&mut face, 60.0, |face| face.look_at().unwrap());
        let speeds: Vec<f32> = points
            .windows(2)
            .map(|two| degrees(two[0], two[1]))
            .collect();
        let starts = rises(&speeds, 0.001);
        assert!(starts.len() > 35, "{regard:?}");
        for pair in starts.windows(2) {
            let size = degrees(points[pair[0]], points[pair[1]]);
            let steps = speeds[pair[0]..].iter().take_while(|&&speed| speed > 0.001);
            assert!((1.95..8.05).contains(&size), "{regard:?}: {size}");
            assert!((2..=3).contains(&steps.count()));
            assert!((24..=121).contains(&(pair[1] - pair[0])));
        }
    }
}

#[test]
fn eyes_rest_on_the_eyes_and_the_mouth_of_a_face_however_the_head_turns() {
    let mut face = face(2);
    face.look(Regard::Face(OTHER));
    let features = [(0.032, 0.0), (-0.032, 0.0), (0.0, -0.07)].map(|(x, y)| Vec3::new(x, y, 1.0));
    let mut steps = [0; 3];
    for step in 0..3600 {
        let shaken = Quat::from_rotation_y(0.4 * (step as f32 / 10.0).sin());
        face.advance(Affine3A::from_quat(shaken), STEP);
        for (steps, feature) in steps.iter_mut().zip(features) {
            *steps += usize::from(face.look_at().unwrap().distance(feature) < 0.004);
        }
    }
    assert!(steps.iter().sum::<usize>() > 3450 && steps.iter().all(|&steps| steps > 400));
}

#[test]
fn on_a_wide_turn_the_eyes_arrive_first_with_a_blink_and_the_head_follows() {
    let blinks_on_turning = |angle: f32| {
        let mut face = face(3);
        face.follow(Regard::Face(OTHER));
        watch(&mut face, 0.2, head);
        let target = Quat::from_rotation_y(angle.to_radians()) * OTHER;
        face.follow(Regard::Face(target));
        let read = |face: &Face| (face.look_at().unwrap(), head(face).y, face.expression());
        let steps = watch(&mut face, 1.2, read);
        let (eyes, early, _) = steps[7];
        assert!(degrees(eyes, target) < 5.0 && early < 0.15 * angle + 1.5);
        assert!((steps[71].1 - 0.45 * angle).abs() < 1.6, "{}", steps[71].1);
        steps[..9].iter().any(|step| step.2[EyeBlinkLeft] > 0.95)
    };
    assert_eq!([15.0, 40.0].map(blinks_on_turning), [false, true]);
}

#[test]
fn what_is_behind_someone_is_not_looked_at() {
    let mut face = face(3);
    face.follow(Regard::Face(-OTHER));
    let points = watch(&mut face, 5.0, |face| face.look_at().unwrap());
    assert!(points.iter().all(|&point| degrees(point, Vec3::Z) < 10.0));
}

#[test]
fn blinks_come_12_to_20_times_a_minute_unevenly_and_more_in_speech() {
    let blinks = |seed, talk| {
        let mut face = face(seed);
        face.converse(talk);
        let lids = watch(&mut face, 600.0, weight(EyeBlinkLeft));
        let starts = rises(&lids, 0.4);
        let depth = |&start: &usize| most(&lids[start..(start + 8).min(lids.len())]);
        let partial = starts
            .iter()
            .map(depth)
            .filter(|&depth| depth < 0.8)
            .count();
        let gaps: Vec<usize> = starts.windows(2).map(|two| two[1] - two[0]).collect();
        let double = gaps.iter().filter(|&&gap| gap < 24).count();
        assert!(partial > 5 && double > 2 && gaps.iter().any(|&gap| gap > 240));
        starts.len() as f32 / 10.0
    };
    let [silent, speaking] = [Talk::Silent, Talk::Speaking].map(|talk| {
        let rates = (0..6).map(|seed| blinks(seed, talk));
        rates.sum::<f32>() / 6.0
    });
    assert!((12.0..20.0).contains(&silent), "{silent}");
    assert!((1.2..1.5).contains(&(speaking / silent)), "{speaking}");
}

#[test]
fn a_blink_closes_in_90_ms_opens_in_180_and_prevails_over_wide_eyes() {
    let mut face = face(4);
    face.pose(CATALOG.expressions.named("fear"));
    face.advance(Affine3A::IDENTITY, 0.5);
    face.blinks.bring_on();
    let milliseconds = (0..400).map(|_| {
        face.advance(Affine3A::IDENTITY, 0.001);
        face.expression()
    });
    let faces: Vec<_> = milliseconds.collect();
    let lids: Vec<f32> = faces.iter().map(|face| face[EyeBlinkRight]).collect();
    assert!(faces[0][EyeWideRight] > 0.9 && faces[90][EyeWideRight] < 0.001);
    assert!(lids[0] < 0.01 && lids[70] < 0.9 && lids[90] > 0.999);
    assert!((lids[180] - 0.5).abs() < 0.02 && lids[270] < 0.01);
}

#[test]
fn an_expression_comes_three_times_as_fast_as_it_goes() {
    let mut face = face(5);
    let mut sneer = Expression::NEUTRAL;
    sneer[NoseSneerLeft] = 1.0;
    let mut seconds_until = |posed, is_there: fn(&f32) -> bool| {
        face.pose(posed);
        let weights = watch(&mut face, 3.0, weight(NoseSneerLeft));
        weights.iter().position(is_there).unwrap() as f32 * STEP
    };
    assert!((0.18..0.25).contains(&seconds_until(Some(sneer), |&weight| weight > 0.9)));
    assert!((0.68..0.8).contains(&seconds_until(None, |&weight| weight < 0.1)));
}

#[test]
fn each_person_keeps_a_smile_of_their_own_and_half_lead_with_the_right() {
    let smile = CATALOG.expressions.named("smile").unwrap();
    let smiles: Vec<_> = (0..100).map(|seed| face(seed).own(smile)).collect();
    let leads_right = |own: &&Expression| own[MouthSmileRight] > own[MouthSmileLeft];
    assert!((35..65).contains(&smiles.iter().filter(leads_right).count()));
    assert!((1..100).all(|seed| !smiles[..seed].contains(&smiles[seed])));
    assert_eq!(Face::new(&CATALOG, 7, -1.0).own(smile), smiles[7]);
    let [glum, jaunty] = [-1.0, 1.0].map(|mood| Face::new(&CATALOG, 7, mood).expression());
    assert!(glum[MouthFrownLeft] > 0.1 && jaunty[MouthSmileLeft] > 0.2);
}

#[test]
fn no_face_is_frozen_and_none_leaves_its_range() {
    let mut idle = face(6);
    idle.restrain(Restraint {
        blinks: true,
        ..Restraint::default()
    });
    let faces = watch(&mut idle, 30.0, Face::expression);
    assert!((60..faces.len()).all(|step| faces[step] != faces[step - 60]));

    let mut face = face(6);
    face.converse(Talk::Speaking);
    for name in CATALOG.acting.emotion_names() {
        face.feel(CATALOG.acting.emotion(name));
        for expression in watch(&mut face, 2.5, Face::expression) {
            let mut weights = expression.weights().iter();
            assert!(weights.all(|weight| (0.0..=1.0).contains(weight)), "{name}");
        }
    }
}

#[test]
fn the_mouth_keeps_time_with_a_remark_and_blends_into_the_next_sound() {
    let mut face = face(7);
    face.pose(Some(Expression::NEUTRAL));
    face.say(CATALOG.speech.remark("thanks").unwrap());
    let faces = watch(&mut face, 0.8, Face::expression);
    let peak = |shape: FaceShape| {
        let by_weight = |&a: &usize, &b: &usize| faces[a][shape].total_cmp(&faces[b][shape]);
        ((0..faces.len()).max_by(by_weight).unwrap() + 1) as f32 * STEP
    };
    // Th lasts until 0.07 s, ah until 0.21, and oo from 0.35 to 0.48.
    assert!(peak(TongueOut) < 0.07 && (0.07..0.21).contains(&peak(JawOpen)));
    assert!((0.35..0.48).contains(&peak(MouthPucker)));
    assert!(faces[19][MouthPucker] > 0.1, "the lips round early");
    assert_eq!(faces[40][MouthPucker], 0.0);
}

#[test]
fn the_lips_meet_for_an_m_even_in_a_laugh() {
    let mut face = face(7);
    face.pose(CATALOG.expressions.named("laugh"));
    let laughing = watch(&mut face, 1.0, Face::expression)[59];
    face.say(CATALOG.speech.remark("grumble").unwrap());
    let humming = watch(&mut face, 0.3, Face::expression)[17];
    let gap = |face: Expression| face[JawOpen] - face[MouthClose];
    assert!(gap(humming) < 0.15 * gap(laughing) && humming[MouthSmileLeft] > 0.6);
}

#[test]
fn speakers_move_jaw_brows_and_head_and_listeners_only_nod() {
    let counts = |talk| {
        let mut face = face(8);
        face.converse(talk);
        let steps = watch(&mut face, 60.0, |face| {
            let shapes = face.expression();
            [shapes[JawOpen], shapes[BrowInnerUp], head(face).x]
        });
        [(0, 0.12), (1, 0.22), (2, 1.8)].map(|(which, level)| {
            let signal: Vec<f32> = steps.iter().map(|step| step[which]).collect();
            rises(&signal, level).len()
        })
    };
    let [jaw, brows, nods] = counts(Talk::Speaking);
    assert!(
        (90..300).contains(&jaw) && brows > 15 && nods > 25,
        "{jaw} {brows} {nods}"
    );
    let [jaw, _, nods] = counts(Talk::Listening);
    assert!(jaw == 0 && (15..60).contains(&nods), "{jaw} {nods}");
    assert_eq!(counts(Talk::Silent)[2], 0);
}

#[test]
fn a_restrained_part_rests_while_the_others_act() {
    let act = |restraint| {
        let mut face = face(9);
        face.restrain(restraint);
        face.feel(CATALOG.acting.emotion("joyful"));
        watch(&mut face, 1.0, head);
        let peak = |read: &dyn Fn(&Face) -> f32| most(&watch(&mut face.clone(), 20.0, read));
        [
            peak(&weight(EyeSquintLeft)),
            peak(&weight(EyeBlinkLeft)),
            peak(&weight(MouthSmileLeft)),
            peak(&|face| head(face).length()),
        ]
        .map(|peak| peak > 0.02)
    };
    for part in 0..4 {
        let is_held = [0, 1, 2, 3].map(|each| each == part);
        let [eyes, blinks, mouth, head] = is_held;
        let moves = act(Restraint {
            eyes,
            blinks,
            mouth,
            head,
        });
        assert_eq!(moves, is_held.map(|is_held| !is_held));
    }
}
