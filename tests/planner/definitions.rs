//! kdef topic definitions as the request.

use crate::support::*;
use reseat::{
    cluster::{BrokerIx, Cluster, Leader},
    request::{Overrides, Request, export_definitions, is_definition, parse_definitions},
};

fn yaml(name: &str, spec: &str) -> String {
    format!(
        "apiVersion: v1\nkind: topic\nmetadata:\n  name: {name}\n  labels: {{team: shop}}\nspec: {{{spec}}}\n"
    )
}

fn defined(text: &str, properties: &[&str]) -> Request {
    let mut overrides = Overrides::default();
    for property in properties {
        overrides.set(property).unwrap();
    }
    Request {
        definitions: overrides.applied_to(parse_definitions("topics.yaml", text).unwrap()),
        ..Request::default()
    }
}

fn cluster() -> Cluster {
    brokers("abab", 1).topic("t", 5, &[&[1, 2], &[1, 2], &[1, 2], &[1, 2]])
}

#[test]
fn yaml_documents_and_json_arrays_give_the_same_definitions() {
    let spec =
        "partitions: 1, replicationFactor: 2, configs: {retention.ms: 86400000, preallocate: true}";
    let text = format!(
        "{}---\n{}---\napiVersion: v1\nkind: acl\n",
        yaml("'007'", spec),
        yaml("b", spec)
    );
    let definitions = defined(&text, &[]).definitions;
    assert_eq!(
        (
            definitions.len(),
            definitions[0].spec.configs["retention.ms"].as_str()
        ),
        (2, "86400000")
    );
    let json = serde_json::to_string(&definitions).unwrap();
    assert!(is_definition(&text) && is_definition(&json));
    assert_eq!(defined(&json, &[]).definitions, definitions);
    assert!(!is_definition("apiVersion: v1\nkind: Pod\nmetadata: {}"));
}

#[test]
fn invalid_definitions_name_the_cause() {
    let causes = [
        ("partitions: 0, replicationFactor: 1", "above 0"),
        (
            "partitions: 1, replicationFactor: 1, assignments: [[1]], managedAssignments: {}",
            "both",
        ),
        (
            "partitions: 2, replicationFactor: 1, assignments: [[1]]",
            "number of rows",
        ),
        (
            "partitions: 1, replicationFactor: 2, assignments: [[1]]",
            "t-0",
        ),
        (
            "partitions: 1, replicationFactor: 1, managedAssignments: {balance: some}",
            "some",
        ),
        (
            "partitions: 1, replicationFactor: 1, replicas: 3",
            "replicas",
        ),
        (
            "partitions: 1, replicationFactor: 1, configs: {'a b': c}",
            "a b",
        ),
    ];
    for (spec, word) in causes {
        let text = parse_definitions("f", &yaml("t", spec))
            .unwrap_err()
            .to_string();
        assert!(text.contains(word), "{text}");
    }
    let refused =
        |spec: &str, word| assert_refused(&cluster(), &defined(&yaml("t", spec), &[]), &[word]);
    refused("partitions: 3, replicationFactor: 2", "can't lower");
    refused(
        "partitions: 4, replicationFactor: 5",
        "above the number of brokers",
    );
    refused("partitions: 4, replicationFactor: 1", "--allow-lower");
    let racks = |row: &str| {
        format!(
            "partitions: 4, replicationFactor: 3, managedAssignments: {{rackConstraints: [{row}, {row}, {row}, {row}]}}"
        )
    };
    refused(&racks("[a, b, z]"), "rack \"z\"");
    refused(&racks("[a, a, a]"), "3 times");
}

#[test]
fn a_blank_or_a_decimal_is_not_taken_for_other_text() {
    let spec = "partitions: 1, replicationFactor: 1";
    let blank_config = yaml("t", &format!("{spec}, configs: {{retention.ms: }}"));
    for text in [yaml("", spec), yaml("1.10", spec), blank_config] {
        let failure = parse_definitions("f", &text).unwrap_err();
        assert_eq!(failure.message.id, "kdef-unclear-value", "{text}");
    }
    let quoted = parse_definitions("f", &yaml("'1.10'", spec)).unwrap();
    assert_eq!(quoted[0].metadata.name, "1.10");
}

#[test]
fn a_star_in_quotes_is_no_alias() {
    let spec = "partitions: 1, replicationFactor: 1, configs: {leader.replication.throttled.replicas: '*'}";
    let documents: Vec<_> = (0..1000).map(|n| yaml(&format!("t{n}"), spec)).collect();
    assert_eq!(
        parse_definitions("f", &documents.join("---\n"))
            .unwrap()
            .len(),
        1000
    );
}

#[test]
fn aliases_cannot_blow_up() {
    let mut text =
        yaml("t", "partitions: 1, replicationFactor: 1") + "x0: &x0 [a, a, a, a, a, a, a, a]\n";
    for level in 1..12 {
        text += &format!(
            "x{level}: &x{level} [{}]\n",
            vec![format!("*x{}", level - 1); 8].join(", ")
        );
    }
    assert!(parse_definitions("f", &text).is_err());
    let wide = format!(
        "a: &a [{}]\nb: [{}]",
        "1,".repeat(100_000),
        "*a,".repeat(100_000)
    );
    assert_eq!(
        parse_definitions("f", &wide).unwrap_err().message.id,
        "kdef-too-large"
    );
}

#[test]
fn new_partitions_and_topics_are_spread_and_nothing_else_moves() {
    let text = format!(
        "{}---\n{}",
        yaml("t", "partitions: 8, replicationFactor: 2"),
        yaml("new", "partitions: 4, replicationFactor: 1")
    );
    let result = planned(&cluster(), &defined(&text, &[]));
    assert_eq!(
        (result.plan.moves().count(), result.plan.created.len()),
        (0, 8)
    );
    assert_eq!(result.after.counts().0, [5, 5, 5, 5]);
    let mut leaders: Vec<_> = result.after.grid("t").iter().map(|row| row[0]).collect();
    leaders.sort_unstable();
    assert_eq!(leaders, [1, 1, 1, 1, 3, 3, 4, 4]);
}

#[test]
fn balance_all_evens_the_topic_and_can_come_from_an_override() {
    let text = yaml("t", "partitions: 4, replicationFactor: 2");
    assert_eq!(
        planned(&cluster(), &defined(&text, &[]))
            .plan
            .moves()
            .count(),
        0
    );
    let request = defined(&text, &["topic.spec.managedAssignments.balance=all"]);
    let after = planned(&cluster(), &request).after;
    assert_eq!(after.counts(), (vec![2; 4], vec![1; 4]));
    assert_eq!(planned(&after, &request).plan.moves().count(), 0);
    assert!(Overrides::default().set("topic.spec.partitions=9").is_err());
}

#[test]
fn selection_says_whether_other_topics_count() {
    let cluster = brokers("---", 1)
        .topic("busy", 0, &[&[2], &[2], &[2]])
        .topic("t", 5, &[&[1]])
        .filled(3, 8);
    let follower = |selection| {
        let spec = format!(
            "partitions: 1, replicationFactor: 2, managedAssignments: {{selection: {selection}}}"
        );
        planned(&cluster, &defined(&yaml("t", &spec), &[]))
            .after
            .grid("t")[0][1]
    };
    assert_eq!(
        [follower("topic-cluster-use"), follower("topic-use")],
        [3, 2]
    );
}

#[test]
fn rack_constraints_hold_by_position_and_reuse_what_is_there() {
    let spec = "partitions: 4, replicationFactor: 2, managedAssignments: {rackConstraints: [[a, b], [b, a], [a, a], [b, b]]}";
    let after = planned(&cluster(), &defined(&yaml("t", spec), &[])).after;
    assert_eq!(after.grid("t"), [[1, 2], [2, 1], [1, 3], [4, 2]]);
}

#[test]
fn configs_and_elections_come_out_as_topic_changes() {
    let mut cluster = cluster();
    cluster.topics[0].configs =
        Some([("same".into(), "1".into()), ("old".into(), "1".into())].into());
    cluster.partitions[2].leader = Leader::Broker(BrokerIx(1));
    let spec = "partitions: 4, replicationFactor: 2, maintainLeaders: true, deleteUndefinedConfigs: true, configs: {same: '1', new: '2'}";
    let result = planned(&cluster, &defined(&yaml("t", spec), &[]));
    let change = &result.run.planned().unwrap().goal.topic_changes[0];
    assert_eq!(change.set_configs, [("new".into(), "2".into())].into());
    assert_eq!(
        (&change.delete_configs[..], change.elect[0].0),
        (&["old".to_owned()][..], 2)
    );
}

#[test]
fn the_export_keeps_labels_and_plans_to_nothing() {
    let request = defined(&yaml("t", "partitions: 5, replicationFactor: 3"), &[]);
    let after = planned(&cluster(), &request).after;
    let again = defined(&export_definitions(&after, &request.definitions), &[]);
    assert_eq!(again.definitions[0].metadata.labels["team"], "shop");
    assert_eq!(again.definitions[0].spec.assignments, after.grid("t"));
    assert_eq!(planned(&after, &again).plan.moves().count(), 0);
}
