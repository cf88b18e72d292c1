//! Help texts: for one name at the prompt, and all together as the reference manual.

use std::fmt::Write;

use stratagem_core::text::suggestion;
use stratagem_rules::pattern::{Body, primitives};
use stratagem_rules::{Topic, maps};

use crate::symbols::steel_help;
use crate::world::World;

const WIDTH: usize = 92;
const PREFACE: &str = "# Scheme reference

Made from the help texts by `stratagem eval '(reference)' > docs/reference.md`. The [tutorial](tutorial.md)
and the [language manual](language.md) show how the parts fit together, and the [glossary](glossary.md) has their terms.
";
/// What scripts define: the title of its chapter, its kind, and its defining word. The library holds the first five.
const KINDS: [(&str, &str, &str); 11] = [
    ("Patterns", "pattern", "define-pattern"),
    ("Measures", "measure", "define-measure"),
    ("Goals", "goal", "define-goal"),
    ("Traits", "move feature", "define-trait"),
    ("Factors", "position feature", "define-factor"),
    ("Rules", "rule", "define-rule"),
    ("Reasons", "reason", "define-reason"),
    ("Structures", "structure", "define-structure"),
    ("Imbalances", "imbalance", "define-imbalance"),
    ("Coached plans", "plan", "define-plan"),
    ("Maps", "map", "define-map"),
];

#[derive(Clone)]
pub(crate) struct Entry {
    name: String,
    usage: String,
    help: String,
}

impl Entry {
    pub fn new(usage: &str, help: &str) -> Entry {
        let name = usage.trim_matches(['(', ')']).split(' ').next().unwrap_or_default().to_owned();
        let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
        Entry { name, usage: usage.to_owned(), help }
    }

    /// Steel's help is Markdown, with its meaning first and its usage further on.
    fn of_steel((name, help): (String, Option<String>)) -> Entry {
        let help = help.unwrap_or_else(|| "It has no help.".to_owned());
        let is_usage = |line: &&str| line.starts_with(&format!("({name} ")) && line.contains("->");
        let usage = help.lines().find(is_usage).unwrap_or(&name);
        Entry {
            name: name.clone(),
            ..Entry::new(usage, help.trim().split("\n\n").next().unwrap_or_default())
        }
    }
}

fn chapters(world: &World) -> Vec<(String, Vec<Entry>)> {
    let knowledge = world.knowledge();
    let functions = world.sections.iter().map(|section| {
        (
            section.title.to_owned(),
            section.natives.iter().map(|native| Entry::new(native.usage, native.help)).collect(),
        )
    });
    let language = primitives().into_iter().map(|(title, words)| {
        (
            format!("In patterns: {}", title.to_lowercase()),
            words.iter().map(|(usage, help)| Entry::new(usage, help)).collect(),
        )
    });
    let defined = KINDS[..5].iter().map(|&(title, _, definer)| {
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
                .map(|definition| Entry::new(&definition.head().to_string(), &definition.help))
                .collect(),
        )
    });
    let rules = knowledge.rules().iter().map(|rule| Entry::new(&rule.name, &rule.help));
    let rules =
        rules.chain(knowledge.sources.iter().map(|(name, help)| Entry::new(name, help))).collect();
    let words = maps::usages().map(|(usage, help)| Entry::new(usage, help)).collect();
    let maps = knowledge.maps().names().map(|(name, help)| Entry::new(name, help)).collect();
    let reasons =
        knowledge.reasons().map(|reason| Entry::new(&reason.name, &reason.help)).collect();
    let [structures, imbalances, plans] = Topic::ALL.map(|topic| {
        knowledge.coaching.of(topic).map(|it| Entry::new(&it.name, &it.help)).collect()
    });
    let others = [
        ("Rules", rules),
        ("Reasons", reasons),
        ("Structures", structures),
        ("Imbalances", imbalances),
        ("Coached plans", plans),
        ("In maps", words),
        ("Maps", maps),
    ]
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

/// Each entry with the title of its chapter: ours, the user's, and those of Steel's that pass a test.
fn entries(world: &World, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, Entry)> {
    let own = [("Your functions".to_owned(), world.functions.values().cloned().collect())];
    let titled = |(title, entries): (String, Vec<Entry>)| {
        entries.into_iter().map(move |it| (title.clone(), it))
    };
    let mut all: Vec<_> = own.into_iter().chain(chapters(world)).flat_map(titled).collect();
    let is_ours = |name: &str| {
        let mut natives = world.sections.iter().flat_map(|section| section.natives);
        world.functions.contains_key(name) || natives.any(|native| native.name() == name)
    };
    let steels = steel_help(|name| is_wanted(name) && !is_ours(name));
    all.extend(steels.into_iter().map(|it| ("Steel".to_owned(), Entry::of_steel(it))));
    all
}

fn told<'a>(found: impl Iterator<Item = &'a (String, Entry)>) -> Option<String> {
    let texts: Vec<String> = found
        .map(|(title, entry)| format!("{}    [{title}]\n{}", entry.usage, indented(&entry.help)))
        .collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// The help for everything that has a name: a function, a pattern and a rule may share one.
pub(crate) fn about(world: &World, name: &str) -> Result<String, String> {
    let entries = entries(world, |known| known == name);
    told(entries.iter().filter(|(_, entry)| entry.name == name)).ok_or_else(|| {
        let nearest = suggestion(name, entries.iter().map(|(_, entry)| entry.name.as_str()));
        format!("Stratagem has no help for {name}{nearest}")
    })
}

pub(crate) fn apropos(world: &World, words: &str) -> Result<String, String> {
    let (entries, words) = (entries(world, |_| true), words.to_lowercase());
    let has_words = |(_, entry): &&(String, Entry)| {
        let text = format!("{} {}", entry.name, entry.help).to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    };
    Ok(told(entries.iter().filter(has_words)).unwrap_or_else(|| "Nothing matches.".to_owned()))
}

/// All the help, in Markdown: what is native by its chapter, and what scripts define by its topic.
pub(crate) fn reference(world: &World) -> String {
    let mut topics: Vec<(String, String)> = Vec::new();
    let mut page = String::new();
    for (title, entries) in chapters(world) {
        let kind = KINDS.iter().find(|(plural, ..)| *plural == title);
        if kind.is_none() {
            let _ = write!(page, "\n## {title}\n\n| Form | Meaning |\n|---|---|\n");
        }
        for Entry { name, usage, help } in entries {
            let help = help.replace('|', "\\|");
            let Some((_, kind, definer)) = kind else {
                let _ = writeln!(page, "| `{usage}` | {help} |");
                continue;
            };
            let file = world.origin(definer, &name).map_or("", |origin| &origin.file);
            topics.push((file.to_owned(), format!("| `{usage}` | {kind} | {help} |\n")));
        }
    }
    let page = page + &by_topic(topics);
    let headings = page.lines().filter_map(|line| line.strip_prefix("## "));
    let links: Vec<String> = headings.map(|it| format!("- [{it}](#{})", anchor(it))).collect();
    format!("{PREFACE}\n{}\n{}", links.join("\n"), page.trim_end())
}

/// A table for each built-in script, under its first line, and one for all that users have defined.
fn by_topic(mut rows: Vec<(String, String)>) -> String {
    let titled = crate::built_in_scripts().map(|(file, text)| {
        (Some(file), text.lines().next().unwrap_or_default().trim_start_matches([';', ' ']))
    });
    let table = |(file, title): (Option<&str>, &str)| {
        let own = rows.extract_if(.., |(own, _)| file.is_none_or(|file| file == own));
        let own: String = own.map(|(_, row)| row).collect();
        let source = file.map(|file| format!("From [{file}](../{file}).\n\n")).unwrap_or_default();
        let head = format!("\n## {title}\n\n{source}| Form | Kind | Meaning |\n|---|---|---|\n");
        (!own.is_empty()).then(|| head + &own)
    };
    titled.chain([(None, "Your definitions")]).filter_map(table).collect()
}

/// As Markdown renderers make it of a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|it| it.is_alphanumeric() || " -".contains(*it));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
