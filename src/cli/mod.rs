//! The `reseat` command: arguments and files in, files and one JSON object out.
//!
//! Standard output is that object and nothing else, whatever goes wrong. Standard error is for
//! people. The exit code is 0 for a pass, 2 for a blocked request and 1 for anything else.

/// A catalogue message in the language of this process.
macro_rules! t {
    ($($message:tt)*) => {
        $crate::msg!($($message)*).text($crate::cli::lang())
    };
}

mod ahead;
mod answer;
mod args;
mod bar;
mod flags;
mod folder;
mod look;
mod planning;
mod progress;
mod read;
mod save;
#[cfg(test)]
mod tests;
mod values;

use crate::{failure::Failure, message::Lang, msg};
use answer::Answer;
use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use std::{io::Write, process::ExitCode, sync::LazyLock};

pub fn main() -> ExitCode {
    answer_on_panic();
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(help) if !help.use_stderr() => {
            let _ = help.print();
            return ExitCode::SUCCESS;
        }
        Err(error) => return usage_fault(&error),
    };
    let mut answer = Answer::new(command.name());
    let done = match command {
        Command::Plan(args) => planning::plan(args, &mut answer),
        Command::Allocate(args) => planning::allocate(args, &mut answer),
        Command::Merge(args) => planning::merge(args, &mut answer),
        Command::Emit(args) => planning::emit(args, &mut answer),
        Command::Inspect(args) => look::inspect(args, &mut answer),
        Command::Check(args) => look::check(args, &mut answer),
        Command::Progress(args) => progress::progress(args, &mut answer),
        Command::Templates { folder } => save::templates(&folder, &mut answer),
        Command::Export(args) => save::export(args, &mut answer),
        Command::Collect(args) => save::collect(args, &mut answer),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "reseat", &mut script);
            let _ = std::io::stdout().write_all(&script);
            return ExitCode::SUCCESS;
        }
    };
    if let Err(failure) = done {
        answer.fail(failure);
    }
    answer.tell();
    answer.print()
}

/// Scripts get their object even from a fault of our own.
fn answer_on_panic() {
    let describe = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        describe(panic);
        let (reason, message) = ("INTERNAL_ERROR", panic.to_string());
        let object = serde_json::json!({"status": "FAIL", "reason": reason, "message": message});
        let _ = writeln!(std::io::stdout(), "{object}");
        std::process::exit(1);
    }));
}

fn usage_fault(error: &clap::Error) -> ExitCode {
    let _ = error.print();
    let text = error.to_string();
    let cause = match text.strip_prefix("error: ") {
        Some(rest) => rest.split("\n\n").next().unwrap_or(rest),
        None => &t!("cli-no-command"),
    };
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut answer = Answer::new("usage");
    answer.fail(Failure::bad_param(msg!("cli-usage", cause = cause)));
    answer.print()
}

/// Read ahead of the other arguments, since their help and their errors are in it.
fn lang() -> Lang {
    static LANG: LazyLock<Lang> = LazyLock::new(|| {
        let words: Vec<_> = std::env::args_os().collect();
        let apart = words.windows(2).any(|pair| pair == ["--lang", "zh"]);
        if apart || words.iter().any(|word| word == "--lang=zh") {
            Lang::Zh
        } else {
            Lang::En
        }
    });
    *LANG
}
