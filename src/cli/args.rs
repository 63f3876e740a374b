//! The commands and their arguments.

use super::flags::{Ceiling, ChangeFlags, FileFlags, InputFlags};
use crate::health::Severity;
use clap::{Args, Parser, Subcommand, ValueHint};
use std::path::PathBuf;

#[derive(Parser)]
#[command(name = "reseat", version, about = t!("cli-about"), after_help = t!("cli-after-help"))]
#[command(max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, global = true, value_parser = ["en", "zh"], help = t!("cli-help-lang"))]
    pub lang: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = t!("cli-about-plan"), after_help = t!("cli-examples-plan"))]
    Plan(PlanArgs),
    #[command(about = t!("cli-about-inspect"))]
    Inspect(InspectArgs),
    #[command(about = t!("cli-about-check"))]
    Check(CheckArgs),
    #[command(about = t!("cli-about-progress"))]
    Progress(ProgressArgs),
    #[command(about = t!("cli-about-collect"))]
    Collect(CollectArgs),
    #[command(about = t!("cli-about-templates"))]
    Templates {
        #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath, help = t!("cli-help-output-dir"))]
        folder: PathBuf,
    },
    #[command(about = t!("cli-about-export"))]
    Export(ExportArgs),
    #[command(about = t!("cli-about-allocate"))]
    Allocate(AllocateArgs),
    #[command(about = t!("cli-about-merge"))]
    Merge(MergeArgs),
    #[command(about = t!("cli-about-emit"))]
    Emit(EmitArgs),
    #[command(about = t!("cli-about-completions"))]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Plan(_) => "plan",
            Self::Inspect(_) => "inspect",
            Self::Check(_) => "check",
            Self::Progress(_) => "progress",
            Self::Collect(_) => "collect",
            Self::Templates { .. } => "templates",
            Self::Export(_) => "export",
            Self::Allocate(_) => "allocate",
            Self::Merge(_) => "merge",
            Self::Emit(_) => "emit",
            Self::Completions { .. } => "completions",
        }
    }
}

#[derive(Args)]
pub struct Snapshot {
    #[arg(value_name = "FILE", required = true, help = t!("cli-help-files"), help_heading = None)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub input: InputFlags,
}

#[derive(Args)]
pub struct Output {
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath, help = t!("cli-help-output-dir"), help_heading = None)]
    pub output_dir: PathBuf,
}

#[derive(Args)]
pub struct PlanArgs {
    #[command(flatten)]
    pub output: Output,
    #[arg(long, help = t!("cli-help-export-kdef"))]
    pub export_kdef: bool,
    #[arg(long, help = t!("cli-help-no-workbooks"))]
    pub no_workbooks: bool,
    #[arg(long, value_name = "FILE", help = t!("cli-help-save-project"))]
    pub save_project: Option<PathBuf>,
    #[command(flatten)]
    pub change: ChangeFlags,
    #[arg(long, value_name = "FILE", requires = "auto", help = t!("cli-help-earlier"), help_heading = t!("cli-heading-change"))]
    pub earlier: Vec<PathBuf>,
    #[arg(short = 'P', long, value_name = "KEY=VALUE", help = t!("cli-help-prop-override"), help_heading = t!("cli-heading-change"))]
    pub prop_override: Vec<String>,
    #[command(flatten)]
    pub split: FileFlags,
    #[command(flatten)]
    pub snapshot: Snapshot,
}

#[derive(Args)]
pub struct InspectArgs {
    #[arg(long, value_name = "SEVERITY", help = t!("cli-help-fail-on"))]
    pub fail_on: Option<Severity>,
    #[command(flatten)]
    pub ceiling: Ceiling,
    #[command(flatten)]
    pub snapshot: Snapshot,
}

#[derive(Args)]
pub struct CheckArgs {
    #[arg(long, value_name = "JSON", required = true, num_args = 1.., help = t!("cli-help-plan"))]
    pub plan: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = t!("cli-help-report"))]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub ceiling: Ceiling,
    #[command(flatten)]
    pub snapshot: Snapshot,
}

#[derive(Args)]
pub struct ProgressArgs {
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath, help = t!("cli-help-plan-dir"))]
    pub folder: PathBuf,
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath, help = t!("cli-help-rest-dir"))]
    pub output_dir: Option<PathBuf>,
    #[command(flatten)]
    pub snapshot: Snapshot,
}

#[derive(Args)]
pub struct CollectArgs {
    #[arg(value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath, help = t!("cli-help-output-dir"))]
    pub folder: PathBuf,
    #[arg(long, value_name = "HOST:PORT", help = t!("cli-help-bootstrap-server"))]
    pub bootstrap_server: Option<String>,
}

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub output: Output,
    #[arg(long, help = t!("cli-help-kdef"))]
    pub kdef: bool,
    #[command(flatten)]
    pub snapshot: Snapshot,
}

#[derive(Args)]
pub struct AllocateArgs {
    #[arg(long, value_name = "FILE", help = t!("cli-help-topic"))]
    pub topic: PathBuf,
    #[arg(long, value_name = "FILE", help = t!("cli-help-broker"))]
    pub broker: PathBuf,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub change: ChangeFlags,
    #[command(flatten)]
    pub input: InputFlags,
}

#[derive(Args)]
pub struct MergeArgs {
    #[arg(long, value_name = "FILE", help = t!("cli-help-main"))]
    pub main: PathBuf,
    #[arg(long, value_name = "FILE", help = t!("cli-help-new"))]
    pub new: PathBuf,
    #[command(flatten)]
    pub output: Output,
    #[arg(long, value_name = "N", help = t!("cli-help-same-count"))]
    pub replica_count: Option<u16>,
}

#[derive(Args)]
pub struct EmitArgs {
    #[arg(long, value_name = "FILE", help = t!("cli-help-input"))]
    pub input: PathBuf,
    #[command(flatten)]
    pub output: Output,
    #[arg(long, value_name = "FILE", help = t!("cli-help-emit-broker"))]
    pub broker: Option<PathBuf>,
    #[arg(long, value_name = "N", help = t!("cli-help-same-count"))]
    pub replica_count: Option<u16>,
    #[arg(long, help = t!("cli-help-relax-racks"))]
    pub relax_racks: bool,
    #[command(flatten)]
    pub ceiling: Ceiling,
    #[command(flatten)]
    pub split: FileFlags,
    #[command(flatten)]
    pub options: InputFlags,
}
