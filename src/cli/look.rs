//! `inspect` and `check`: what is wrong with a cluster, or with another tool's plan for it.

use super::{
    answer::{Answer, changed_flags, messages},
    args::{CheckArgs, InspectArgs},
    folder::protect_inputs,
    lang, read, save,
};
use crate::{
    audit,
    check::Status,
    cluster::Cluster,
    failure::{Failure, Reason},
    health::{self, Finding},
    msg,
    request::Request,
};
use serde_json::{Value, json};

const MOST_PARTITIONS: usize = 100;

pub fn inspect(args: InspectArgs, answer: &mut Answer) -> Result<(), Failure> {
    let (loaded, mut request) = read::cluster(args.snapshot, answer)?;
    args.ceiling.apply(&mut request);
    request.check_ranges()?;
    let (cluster, sources) = (&*loaded.cluster, loaded.evidence().sources);
    let (topics, partitions) = (cluster.topics.len(), cluster.partitions.len());
    let (replicas, brokers) = (cluster.replica_count(), cluster.brokers.len());
    let disks = cluster.disks.iter().filter(|disk| !disk.path.is_empty());
    let stats = json!({
        "topics": topics,
        "partitions": partitions,
        "replicas": replicas,
        "brokers": brokers,
        "disks": disks.count(),
        "racks": cluster.racks.len(),
    });
    answer.set("stats", stats);
    answer.set("sources", messages(&sources));
    sources.iter().for_each(|source| answer.say(source));
    answer.say(&msg!(
        "cli-counts",
        topics = topics,
        partitions = partitions,
        replicas = replicas,
        brokers = brokers
    ));
    let questions = loaded.questions.iter();
    let questions: Vec<_> = questions
        .map(|own| {
            msg!(
                "cli-question",
                question = own.message.clone(),
                key = &own.key
            )
        })
        .collect();
    questions.iter().for_each(|question| answer.say(question));
    answer.set("questions", messages(&questions));
    let findings = health::inspect(cluster, request.disk_threshold);
    let listed: Vec<_> = findings
        .iter()
        .map(|own| finding(cluster, own, answer))
        .collect();
    answer.set("findings", listed);
    let Some(bar) = args.fail_on else {
        return Ok(());
    };
    // A snapshot with nothing in it must not pass for a healthy cluster.
    loaded.plannable.clone()?;
    match findings.iter().filter(|own| own.severity >= bar).count() {
        0 => Ok(()),
        count => {
            let message = msg!("cli-unhealthy", count = count, severity = bar.label());
            Err(Failure::new(Reason::ValidationFail, message))
        }
    }
}

fn finding(cluster: &Cluster, finding: &Finding, answer: &mut Answer) -> Value {
    let flags = finding.fix.as_ref().map(|fix| {
        let mut request = Request::default();
        fix.apply(&mut request);
        changed_flags(&Request::default(), &request)
    });
    let (severity, message) = (finding.severity.label(), finding.message.clone());
    answer.say(&msg!("cli-finding", severity = severity, finding = message));
    if let Some(flags) = flags.as_ref().filter(|flags| !flags.is_empty()) {
        answer.say(&msg!("cli-fix", flags = flags.join(" ")));
    }
    let named = finding.partitions.iter().take(MOST_PARTITIONS);
    let mut object = finding.message.to_json(lang());
    object["severity"] = json!(finding.severity);
    object["partition_count"] = finding.partitions.len().into();
    object["partitions"] = named.map(|&own| cluster.partition_name(own)).collect();
    object["flags"] = json!(flags);
    object
}

pub fn check(args: CheckArgs, answer: &mut Answer) -> Result<(), Failure> {
    let inputs = [&args.snapshot.files[..], &args.plan].concat();
    args.report
        .iter()
        .try_for_each(|path| protect_inputs(path, &inputs))?;
    let (loaded, mut request) = read::cluster(args.snapshot, answer)?;
    answer.inputs(&args.plan);
    args.ceiling.apply(&mut request);
    request.check_ranges()?;
    loaded.plannable.clone()?;
    let audit = audit::audit(&loaded, &request, &read::files(&args.plan)?)?;
    answer.set("stats", audit.stats());
    answer.checks(audit.checks.clone());
    if let Some(path) = &args.report {
        save::replace(path, audit.report(lang()).as_bytes(), answer)?;
    }
    for own in audit.checks.iter().filter(|own| own.status != Status::Warn) {
        let status = json!(own.status)
            .as_str()
            .map(str::to_owned)
            .unwrap_or_default();
        answer.say(&msg!(
            "cli-check",
            status = status,
            title = own.title.clone(),
            detail = own.detail.clone()
        ));
    }
    match audit.checks.iter().find(|own| own.status == Status::Fail) {
        None => Ok(()),
        Some(own) => {
            let message = msg!(
                "pipeline-check-failed",
                check = &own.id,
                detail = own.detail.clone()
            );
            Err(Failure::new(Reason::ValidationFail, message))
        }
    }
}
