//! The list of commands in `--help`, grouped by what their users are doing. clap has no such groups.

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("Your games", &["serve", "import", "insights", "worksheet", "export"]),
    ("Playing", &["uci", "xboard", "match", "book", "endgame"]),
    ("Studying", &["explain", "assess", "review", "find", "games", "solve", "mcp"]),
    (
        "Developing",
        &[
            "run", "eval", "test", "profile", "discover", "fit", "refit", "masters", "study",
            "tune", "selfplay", "train", "evolve", "genfens", "perft", "bench",
        ],
    ),
];

pub fn grouped(command: Command) -> Command {
    let (heading, literal) =
        (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for listed in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) =
                (listed.get_name(), listed.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:<9}{literal:#} {about}\n");
        }
    }
    command.help_template(format!(
        "{template}\n{heading}Options of the prompt:{heading:#}\n{{options}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_listed_once() {
        let help = super::grouped(crate::Call::command()).render_help().to_string();
        for command in crate::Call::command().get_subcommands() {
            assert_eq!(help.matches(&format!("\n  {} ", command.get_name())).count(), 1, "{help}");
        }
    }
}
