//! The annotated games and the page. Each replaces an earlier review only if it has all of that.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use shakmaty::Color;
use stratagem_core::messages;
use stratagem_core::pgn::Game;
use stratagem_explain::review::{Holdings, Identity, Page, Review, Summary};

use crate::commands::output::{Kind, Output, Outputs, append_whole, cannot_write, refusal};

/// One of the two files.
struct Target {
    output: Output,
    holdings: fn(&Path) -> Option<Holdings>,
    identity: fn(&Game) -> Identity,
    /// Of the games that have been reviewed.
    reviewed: Vec<Identity>,
}

pub struct Files {
    annotated: Option<Target>,
    page: Option<(Target, Page)>,
    /// The annotated games so far, which an interrupted review leaves beside its target.
    partial: Option<(PathBuf, File)>,
}

const ANNOTATED: Kind =
    Kind { name: "the output of a review", is_own: |path| Holdings::of_pgn(path).is_some() };
const PAGE: Kind = Kind {
    name: "the unedited page of a review",
    is_own: |path| Holdings::of_page(path).is_some(),
};

impl Target {
    fn earlier(&self) -> Option<Holdings> {
        self.output.is_protected().then(|| (self.holdings)(self.output.path()))?
    }

    fn check(&self, left: &Holdings) -> Result<()> {
        let lacked = |game| {
            format!("this review lacks its {game}, or some of that game's notes or verdicts")
        };
        left.first_left().map_or(Ok(()), |game| Err(refusal(self.output.path(), lacked(game))))
    }

    /// The earlier file is looked at again, since its user may have edited it in the meantime.
    fn write(&mut self, content: impl Read) -> Result<()> {
        self.earlier().iter_mut().try_for_each(|earlier| {
            self.reviewed.iter().for_each(|game| earlier.account_for(game));
            self.check(earlier)
        })?;
        self.output.write(content)
    }
}

impl Files {
    pub fn claim(
        mut outputs: Outputs,
        annotated: Option<&Path>,
        page: Option<&Path>,
    ) -> Result<Files> {
        let mut claim = |path, kind, holdings, identity| {
            let output = outputs.claim(path, kind)?.held()?;
            anyhow::Ok(Target { output, holdings, identity, reviewed: Vec::new() })
        };
        let annotated = annotated
            .map(|path| claim(path, ANNOTATED, Holdings::of_pgn, Identity::in_pgn))
            .transpose()?;
        let page =
            page.map(|path| claim(path, PAGE, Holdings::of_page, Identity::on_page)).transpose()?;
        Ok(Files { annotated, page: page.map(|it| (it, Page::default())), partial: None })
    }

    fn targets(&self) -> impl Iterator<Item = &Target> {
        self.annotated.iter().chain(self.page.iter().map(|(target, _)| target))
    }

    pub fn is_empty(&self) -> bool {
        self.targets().next().is_none()
    }

    pub fn would_replace(&self) -> bool {
        self.targets().any(|target| target.output.is_protected())
    }

    /// Refuses, before any work is done, to replace a review that has more than these games.
    pub fn check(&self, games: impl Iterator<Item = (Vec<Color>, Game)>) -> Result<()> {
        let mut earlier: Vec<_> =
            self.targets().filter_map(|it| Some((it, it.earlier()?))).collect();
        for (sides, game) in games {
            earlier.iter_mut().for_each(|(target, left)| {
                left.account_for(&(target.identity)(&game).judging(&sides))
            });
        }
        earlier.iter().try_for_each(|(target, left)| target.check(left))
    }

    pub fn add(&mut self, review: &Review) -> Result<()> {
        let targets =
            self.annotated.iter_mut().chain(self.page.iter_mut().map(|(target, _)| target));
        targets.for_each(|target| {
            target.reviewed.push((target.identity)(review.game()).judging(review.sides()))
        });
        self.page.iter_mut().for_each(|(_, page)| page.add(review));
        if self.is_empty() {
            return Ok(());
        }
        let text = review.annotated().to_string();
        if let Some(target) = self.annotated.as_mut().filter(|it| it.output.is_stream()) {
            target.output.write(text.as_bytes())?;
        }
        self.keep(&text)
    }

    /// The names that the finished games may have. One that an earlier run has left is not taken.
    fn partial_names(&self) -> impl Iterator<Item = PathBuf> {
        let output = self.targets().map(|target| &target.output).find(|it| !it.is_stream());
        let endings = std::iter::once("partial.pgn".to_owned())
            .chain((2..).map(|it| format!("partial-{it}.pgn")));
        endings.map_while(move |ending| Some(output?.beside(&ending)))
    }

    fn keep(&mut self, text: &str) -> Result<()> {
        if self.partial.is_none() {
            let Some(path) = self.partial_names().find(|it| it.symlink_metadata().is_err()) else {
                return Ok(());
            };
            let file = File::options().append(true).create_new(true).open(&path);
            self.partial = Some((path.clone(), file.with_context(|| cannot_write(&path))?));
        }
        self.partial.iter_mut().try_for_each(|(path, file)| {
            append_whole(file, text).with_context(|| cannot_write(path))
        })
    }

    /// A shard may have no game, and whoever joins the files still expects one of each.
    pub fn finish(&mut self, title: &str, summary: &Summary, is_shard: bool) -> Result<()> {
        if let Some(target) = self.annotated.as_mut().filter(|it| !it.output.is_stream()) {
            match &self.partial {
                Some((path, _)) => {
                    target.write(File::open(path).with_context(|| cannot_write(path))?)?
                }
                None if is_shard => target.write(io::empty())?,
                None => {}
            }
        }
        if let Some((target, page)) = self.page.as_mut().filter(|(it, _)| !it.reviewed.is_empty()) {
            target.write(stratagem_app::pages::review(title, page, summary).as_bytes())?;
        }
        self.remove_partials();
        Ok(())
    }

    /// Those of interrupted runs go too, if this review has all that they have.
    fn remove_partials(&mut self) {
        let own = self.partial.take().map(|(path, _)| path);
        let reviewed = self.annotated.as_ref().map_or(&[][..], |target| &target.reviewed);
        let is_outdated = |path: &PathBuf| {
            Holdings::of_pgn(path).is_some_and(|mut left| {
                reviewed.iter().for_each(|game| left.account_for(game));
                left.first_left().is_none()
            })
        };
        let found: Vec<PathBuf> = self.partial_names().take_while(|path| path.is_file()).collect();
        for path in found.iter().filter(|path| Some(*path) == own.as_ref() || is_outdated(path)) {
            // One that stays does no harm.
            let _ = std::fs::remove_file(path);
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        match self.partial.take() {
            Some((path, file)) if file.metadata().is_ok_and(|it| it.len() == 0) => {
                drop(std::fs::remove_file(path))
            }
            Some((path, _)) => messages::tell(format_args!(
                "The games that were finished are in {}.",
                path.display()
            )),
            None => {}
        }
    }
}
