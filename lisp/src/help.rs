//! Help texts: for one name at the prompt, and all together as the reference manual.

use std::fmt::Write;

use stratagem_core::text::suggestion;
use stratagem_rules::atlas;
use stratagem_rules::pattern::{Body, primitives};

use crate::world::World;

const WIDTH: usize = 92;

struct Entry {
    name: String,
    usage: String,
    help: String,
}

fn entry(usage: &str, help: &str) -> Entry {
    let name = usage.trim_matches(['(', ')']).split(' ').next().unwrap_or_default().to_owned();
    Entry {
        name,
        usage: usage.to_owned(),
        help: help.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}

fn chapters(world: &World) -> Vec<(String, Vec<Entry>)> {
    let knowledge = world.knowledge();
    let functions = world.sections.iter().map(|section| {
        (
            section.title.to_owned(),
            section.natives.iter().map(|native| entry(native.usage, native.help)).collect(),
        )
    });
    let language = primitives().into_iter().map(|(title, words)| {
        (
            format!("In patterns: {}", title.to_lowercase()),
            words.iter().map(|(usage, help)| entry(usage, help)).collect(),
        )
    });
    let defined = [
        ("Patterns", "define-pattern"),
        ("Measures", "define-measure"),
        ("Goals", "define-goal"),
        ("Traits", "define-trait"),
        ("Factors", "define-factor"),
    ];
    let defined = defined.map(|(title, definer)| {
        let definitions = knowledge.library().definitions().filter(|definition| {
            let plain = if matches!(definition.body, Body::Clauses(_)) {
                "define-pattern"
            } else {
                "define-measure"
            };
            let special = ["define-goal", "define-trait", "define-factor"]
                .into_iter()
                .find(|word| world.origin(word, &definition.name).is_some());
            special.unwrap_or(plain) == definer
        });
        (
            title.to_owned(),
            definitions
                .map(|definition| entry(&definition.head().to_string(), &definition.help))
                .collect(),
        )
    });
    let rules = knowledge.rules().iter().map(|rule| entry(&rule.name, &rule.help));
    let rules =
        rules.chain(knowledge.sources.iter().map(|(name, help)| entry(name, help))).collect();
    let words = atlas::usages().map(|(usage, help)| entry(usage, help)).collect();
    let maps = knowledge.atlas().names().map(|(name, help)| entry(name, help)).collect();
    let others = [("Rules", rules), ("In maps", words), ("Maps", maps)]
        .map(|(title, entries)| (title.to_owned(), entries));
    functions.chain(language).chain(defined).chain(others).collect()
}

fn indented(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent("    ").subsequent_indent("    ");
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// The names that have help, by chapter.
pub(crate) fn overview(world: &World) -> String {
    let names = |entries: &[Entry]| {
        entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let chapters: Vec<String> = chapters(world)
        .iter()
        .map(|(title, entries)| format!("{title}\n{}", indented(&names(entries))))
        .collect();
    format!("{}\n(help name) tells more of each.", chapters.join("\n"))
}

/// The help for everything that has a name: a function, a pattern and a rule may share one.
pub fn about(world: &World, name: &str) -> Result<String, String> {
    let chapters = chapters(world);
    let entries = || {
        chapters.iter().flat_map(|(title, entries)| entries.iter().map(move |entry| (title, entry)))
    };
    let found = entries().filter(|(_, entry)| entry.name == name);
    let texts: Vec<String> = found
        .map(|(title, entry)| format!("{}    [{title}]\n{}", entry.usage, indented(&entry.help)))
        .collect();
    match texts.is_empty() {
        true => Err(format!(
            "Stratagem has no help for {name}{}",
            suggestion(name, entries().map(|(_, entry)| entry.name.as_str()))
        )),
        false => Ok(texts.join("\n")),
    }
}

/// All the help, in Markdown.
pub(crate) fn reference(world: &World) -> String {
    let mut page = String::from(
        "# Scheme reference\n\nMade from the help texts by `stratagem eval '(reference)' > docs/reference.md`. \
         The [tutorial](tutorial.md)\nand the [language manual](language.md) show how the parts fit together.\n",
    );
    for (title, entries) in chapters(world) {
        let _ = write!(page, "\n## {title}\n\n| Form | Meaning |\n|---|---|\n");
        for Entry { usage, help, .. } in entries {
            let _ = writeln!(page, "| `{usage}` | {} |", help.replace('|', "\\|"));
        }
    }
    page.trim_end().to_owned()
}
