//! Reads a web address's query as the options of `play`.

use clap::error::{ContextKind, ErrorKind};
use clap::{Args as _, Command, FromArgMatches};
use flaneur_format::names;
use flaneur_people::character::Character;

use super::play::Args;
use super::who::Who;

const MOST_BYTES: usize = 16 << 10;
/// These name files, and a link has none.
const ONLY_ON_THE_DESKTOP: [&str; 9] = [
    "script", "record", "replay", "report", "film", "every", "saves", "force", "data",
];
/// What mailers and social sites add to a link, besides `utm_*` and `*clid`.
const TRACKERS: [&str; 10] = [
    "ref", "ref_src", "source", "si", "igshid", "igsh", "mc_cid", "mc_eid", "_ga", "_gl",
];

/// The options, and the name of any cast. An error names the option as the address has it.
pub(super) fn parse(query: &str) -> Result<(Args, Option<String>), String> {
    if query.len() > MOST_BYTES {
        return Err(format!(
            "the address is longer than the limit of {} KiB",
            MOST_BYTES >> 10
        ));
    }
    let command = Args::augment_args(
        Command::new("play")
            .no_binary_name(true)
            .disable_help_flag(true),
    );
    let mut arguments = Vec::new();
    let mut cast = None;
    for (key, value) in options(query) {
        let option = command
            .get_arguments()
            .find(|option| spellings(option).any(|name| name == key));
        let ending = match key.as_str() {
            "screenshot" => ".png",
            "stats" => ".json",
            _ => "",
        };
        match option {
            _ if ONLY_ON_THE_DESKTOP.contains(&key.as_str()) => {
                return Err(format!(
                    "\"{key}\" names a file, so only the desktop game takes it"
                ));
            }
            _ if key == "cast" => cast = Some(value),
            _ if key == "character" && !Character::is_code(&value) => {
                return Err("\"character\" must be a share code, which starts with FLN".into());
            }
            _ if !value.ends_with(ending) => {
                return Err(format!("\"{key}\" must be a name that ends in {ending}"));
            }
            Some(option) if option.get_action().takes_values() => {
                arguments.push(format!("--{key}={value}"))
            }
            Some(_) => match value.to_lowercase().as_str() {
                "" | "1" | "true" | "yes" => arguments.push(format!("--{key}")),
                "0" | "false" | "no" => {}
                _ => return Err(format!("\"{key}\" takes no value, or true or false")),
            },
            None => {
                let known = command.get_arguments().filter_map(clap::Arg::get_long);
                let known = known.filter(|name| !ONLY_ON_THE_DESKTOP.contains(name));
                return Err(names::unknown("option", &key, known.chain(["cast"])));
            }
        }
    }
    let has = |option: &str| {
        arguments
            .iter()
            .any(|argument| argument.starts_with(option))
    };
    if (has("--screenshot=") || has("--stats=")) && !has("--frames=") {
        return Err(
            "\"frames\" is needed too: a picture or statistics are saved when those have run"
                .into(),
        );
    }
    let matches = command.try_get_matches_from(arguments).map_err(explain)?;
    Ok((Args::from_arg_matches(&matches).map_err(explain)?, cast))
}

/// The query without the options that say who the player is, and without its `?`.
pub(crate) fn without_person(query: &str) -> String {
    let who = Who::augment_args(Command::new("who"));
    let others = options(query).filter(|(key, _)| {
        who.get_arguments()
            .flat_map(spellings)
            .all(|name| name != key)
    });
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(others)
        .finish()
}

fn spellings(option: &clap::Arg) -> impl Iterator<Item = &str> {
    option
        .get_long()
        .into_iter()
        .chain(option.get_all_aliases().unwrap_or_default())
}

/// Each key as the command line spells it, with its value.
fn options(query: &str) -> impl Iterator<Item = (String, String)> {
    let pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    pairs.filter_map(|(key, value)| {
        // A link that was copied from a page's source has `&amp;` for `&`.
        let key = key.trim().trim_start_matches("amp;").to_lowercase();
        let is_tracker =
            key.starts_with("utm_") || key.ends_with("clid") || TRACKERS.contains(&key.as_str());
        (!is_tracker && !key.is_empty()).then(|| {
            (
                key.trim_start_matches('-').replace('_', "-"),
                value.trim().into(),
            )
        })
    })
}

/// clap's message on one line, with no usage and none of a command line's dashes.
fn explain(error: clap::Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let key = |kind| {
        context(kind)
            .trim_start_matches('-')
            .split(' ')
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let (option, prior) = (key(ContextKind::InvalidArg), key(ContextKind::PriorArg));
    let value = context(ContextKind::InvalidValue);
    match (error.kind(), std::error::Error::source(&error)) {
        (ErrorKind::ArgumentConflict, _) if option == prior => {
            format!("\"{option}\" is given twice")
        }
        (ErrorKind::ArgumentConflict, _) => format!("\"{option}\" cannot go with \"{prior}\""),
        (ErrorKind::MissingRequiredArgument, _) => format!("\"{option}\" is needed too"),
        (ErrorKind::InvalidValue, _) if value.is_empty() => format!("\"{option}\" needs a value"),
        (_, Some(cause)) => format!("\"{option}\" cannot be {value:?}: {cause}"),
        _ => format!(
            "\"{option}\" cannot be {value:?}: it is one of {}",
            context(ContextKind::ValidValue)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str) -> String {
        parse(query).map_or_else(|error| error, |read| format!("{read:?}"))
    }

    #[test]
    fn a_link_as_it_is_really_passed_on_reads_as_a_clean_one() {
        let clean = read("?screen=street&seed=5&no-hud&cast=winter&set=body+fat%3D0.4");
        assert!(clean.contains("seed: Some(5)") && clean.contains("no_hud: true"));
        assert!(clean.contains(r#"("body fat", "0.4")"#) && clean.contains(r#"Some("winter")"#));
        for messy in [
            "?Screen=Street&amp;seed=5&amp;no_hud=true&cast=winter&set=body%20fat=0.4&",
            "utm_source=mail&screen=street&--seed=%205&no-hud=1&cast=winter&set=body+fat=0.4&fbclid=Ab3",
        ] {
            assert_eq!(read(messy), clean);
        }
    }

    #[test]
    fn a_bad_link_is_refused_by_the_name_of_its_option() {
        for (query, expected) in [
            ("sead=5", "\"seed\""),
            ("seed=five", "\"seed\" cannot be \"five\": invalid digit"),
            (
                "screen=stret",
                "\"screen\" cannot be \"stret\": it is one of creator, street",
            ),
            ("seed=1&seed=2", "\"seed\" is given twice"),
            ("random=1&npc=1:2", "\"random\" cannot go with \"npc\""),
            ("character=saves/last.ron", "must be a share code"),
            ("replay=a", "only the desktop game"),
            ("screenshot=a.exe", "ends in .png"),
            ("stats=a.json", "\"frames\" is needed too"),
            (&"a".repeat(20_000), "limit of 16 KiB"),
        ] {
            assert!(read(query).contains(expected), "{}", read(query));
        }
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_query_is_read_or_refused_with_a_cause(
            query in "((seed|npc|set|size|camera|date|hour|screen|no-hud|frames|time-passes|help|\\PC{0,3})=?([-0-9:,x.=%]{0,9}|\\PC{0,4})&){0,3}",
        ) {
            let outcome = read(&query);
            proptest::prop_assert!(!outcome.is_empty() && !outcome.ends_with("one of "), "{outcome}");
        }
    }

    #[test]
    fn the_person_can_be_taken_out_of_an_address() {
        assert_eq!(
            without_person("?character=FLN1a&seed=5&name=Jo&hair-color=red&hour=9"),
            "seed=5&hour=9"
        );
    }
}
