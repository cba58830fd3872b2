use flaneur_format::random::Table;

use super::*;

const LIBRARY: &str = "use \"main\"; fn twice(value) { let one = value; one + value }";

fn formula(text: &str, width: usize) -> Result<Formula, String> {
    let read = |name: &str| match name {
        "main" => Ok(text),
        "library" => Ok(LIBRARY),
        _ => Err("there is no such file".to_owned()),
    };
    let program = Program::read("main", &read, &[("size", 1), ("weight", 1)], &[("at", 2)]);
    let formula = program.and_then(|program| program.formula(&[("out", width)]));
    formula.map_err(|Fault { file, place, cause }| format!("{file}:{place}: {cause}"))
}

/// With `size` 10 and `at` (3, −4).
fn value(expression: &str) -> f32 {
    let formula = formula(&format!("use \"library\";\nlet out = {expression};"), 1).unwrap();
    formula.run::<[f32; 2], f32>(&[10.0], &[[3.0, -4.0]])[0]
}

#[test]
fn expressions_have_the_values_that_arithmetic_gives() {
    for (expression, expected) in [
        ("1 + 2 * at.x - 8 / at.y", 9.0),
        ("size - at.x - 2", 5.0),
        ("size * .25", 2.5),
        ("-at.x ^ 2 + at.y ^ 3", -73.0),
        ("(at.x + 1) ^ 0.5 + at.y ^ 0.5", 2.0),
        ("sqrt(sum(at * at)) + sqrt(at.y)", 5.0),
        ("sum(twice((at.yx, size)) * (1, 10, 2))", 92.0),
        ("mix(size, 20, 0.25) + (at.x > at.y) + (at.x < at.y)", 13.5),
        (
            "min(at.x, size) * max(at.y, -1) + abs(at.y) + floor(at.y / 8)",
            0.0,
        ),
        ("ease(at.x / 12) + ease(size) + ease(at.y)", 1.15625),
        ("fade(at.x / 3) + sin(at.x)", 0.367_879 + 0.141_120),
    ] {
        assert!(
            (value(expression) - expected).abs() < 1e-3,
            "{expression} = {}",
            value(expression)
        );
    }
}

#[test]
fn what_is_not_a_number_comes_out_as_0() {
    assert_eq!(
        [value("1 / (at.x - 3)"), value("(at.x - 3) / (at.x - 3)")],
        [0.0; 2]
    );
}

#[test]
fn every_point_of_a_long_run_gets_its_own_result() {
    let formula = formula(
        "let a = at.x * size; let b = a + at.y; let out = (a * b + a, b, size);",
        3,
    )
    .unwrap();
    let points: Vec<[f32; 2]> = (0..75).map(|index| [index as f32 / 32.0, 1.0]).collect();
    for ([x, y], result) in points
        .iter()
        .zip(formula.run::<_, [f32; 3]>(&[2.0], &points))
    {
        assert_eq!(
            result,
            [2.0 * x * (2.0 * x + y) + 2.0 * x, 2.0 * x + y, 2.0]
        );
    }
}

#[test]
fn a_function_sees_names_as_they_were_where_it_was_written() {
    let text = "let a = 1; fn get() { a } let a = 2; fn get() { 10 * get() + a } let a = 3; let out = get();";
    assert_eq!(formula(text, 1).unwrap().once(&[]), [12.0]);
}

#[test]
fn a_shader_is_given_only_what_does_not_vary() {
    let formula = formula(
        "let out = at.x * (size * 3 + 1) + weight + 0 * noise(at);",
        1,
    )
    .unwrap();
    let shader = Shader::new(&formula, &[("at", 2)], &[("out", 1)], 1);
    assert_eq!(shader.uniforms(&[2.0, 9.0]), [7.0, 0.0, 0.0, 0.0]);
    assert!(shader.text.contains("spot.at.x * HOISTED(0).x") && shader.text.contains("LIVE(0).x"));
    assert!(!shader.text.contains("noise"));
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    for (text, message) in [
        (
            "\nlet out = sise;",
            "main:2: unknown name \"sise\"; did you mean \"size\"?",
        ),
        (
            "let out = 1\nlet b = 2;",
            "main:2: expected `;`, found \"let\"",
        ),
        ("let out = 1.2.3;", "main:1: 1.2.3 is not a number"),
        (
            "let out = at + (1, 2, 3);",
            "main:1: a list of 2 meets a list of 3",
        ),
        ("let out = at.z;", "main:1: a list of 2 has no .z"),
        (
            "let out = min(1);",
            "main:1: min takes 2 argument(s), not 1",
        ),
        ("use \"other\";", "main:1: \"other\": there is no such file"),
        (
            "fn f() { 1 \nfn g() { 2 }",
            "main:2: expected `}`, found `{`",
        ),
        (
            "let out = at;",
            "main:: it needs a `let out` of 1 number(s)",
        ),
    ] {
        assert_eq!(formula(text, 1).unwrap_err(), message);
    }
}

#[test]
fn endless_formulas_are_refused() {
    let error = |text: &str| formula(text, 1).unwrap_err();
    assert!(error("fn again(a) { again(a) } let out = again(1);").contains("unknown function"));
    assert!(error(&format!("let out = {}1;", "(-".repeat(9999))).contains("deep"));
    let doubling = "fn f(a) { f(a) + f(a + 1) }".repeat(40);
    assert!(
        error(&format!("fn f(a) {{ a }} {doubling} let out = f(at.x);")).contains("written out")
    );
    assert!(error(&" ".repeat(300_000)).contains("256 kB"));
}

#[test]
fn jumbled_words_never_panic() {
    let words: Vec<&str> = "let fn use out at size twice min noise \"library\" \" 1 0.5 é ( ) { } , . ; = + - * / ^ < x \n"
        .split(' ')
        .collect();
    let mut random = Table::new(3);
    let mut refused = 0;
    for _ in 0..3000 {
        let count = random.rand_int(1, 6);
        let jumble: Vec<&str> = (0..count)
            .map(|_| words[random.rand_int(0, words.len() as i32 - 1) as usize])
            .collect();
        match formula(
            &format!("use \"library\"; let out = {};", jumble.join(" ")),
            2,
        ) {
            Ok(formula) => assert!(
                formula
                    .run::<[f32; 2], f32>(&[], &[[0.0; 2]])
                    .iter()
                    .all(|it| it.is_finite())
            ),
            Err(_) => refused += 1,
        }
    }
    assert!((2000..2990).contains(&refused), "{refused}");
}

#[test]
fn a_feature_is_skipped_only_where_its_weight_is_0_and_what_it_shares_never_is() {
    let text = "let shared = sin(at.y) + 2;
        let bump = sin(sin(sin(sin(shared * at.x) + 1) + 2) + 3);
        let dent = sin(sin(sin(sin(at.y + 1) + 1) + 2) + 3) + bump * (at.x > 150);
        let out = mix(at.y, dent, 0.5 * (at.x > 70)) + shared;";
    let formula = formula(text, 1).unwrap();
    assert_eq!(formula.guards(), 2);
    let points = Vec::from_iter((0..256).map(|at| [at as f32, 0.01 * at as f32]));
    for (value, [x, y]) in formula
        .run::<[f32; 2], f32>(&[], &points)
        .into_iter()
        .zip(points)
    {
        let waves = |start: f32| (1..4).fold(start.sin(), |last, step| (last + step as f32).sin());
        let shared = y.sin() + 2.0;
        let dent = waves(y + 1.0) + waves(shared * x) * f32::from(x > 150.0);
        let expected = y + (dent - y) * 0.5 * f32::from(x > 70.0) + shared;
        assert!((value - expected).abs() < 1e-3, "{value} at {x}");
    }
}
