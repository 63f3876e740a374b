//! Plans that have no reassignment file to take a fingerprint from.

use super::*;

#[test]
fn plans_that_move_nothing_have_fingerprints_of_their_own() {
    let desk = Desk::with_cluster(&sample());
    let definition = |name: &str, spec: &str| {
        format!("apiVersion: v1\nkind: topic\nmetadata:\n  name: {name}\nspec: {{{spec}}}\n")
    };
    let cluster = sample();
    let orders = cluster.partitions.iter();
    let orders = orders.filter(|own| cluster[own.topic].name == "orders");
    let same = format!("partitions: {}, replicationFactor: 3", orders.count());
    let mut seen = std::collections::BTreeSet::new();
    for (name, spec) in [
        ("fresh", "partitions: 2, replicationFactor: 2".to_owned()),
        ("fresh", "partitions: 3, replicationFactor: 2".to_owned()),
        ("other", "partitions: 2, replicationFactor: 2".to_owned()),
        ("orders", format!("{same}, configs: {{retention.ms: 1}}")),
        ("orders", format!("{same}, configs: {{retention.ms: 2}}")),
        ("orders", same),
    ] {
        desk.write("wanted.yaml", definition(name, &spec));
        let said = desk.pass("plan cluster.txt wanted.yaml -o out --save-project saved");
        assert!(desk.placed().is_empty());
        let fingerprint = &said.json["fingerprint"];
        assert!(seen.insert(fingerprint.to_string()), "{name}: {spec}");
        assert_eq!(
            desk.pass("plan saved -o out").json["fingerprint"],
            *fingerprint
        );
    }
}

#[test]
fn a_project_from_when_they_shared_one_still_opens() {
    let desk = Desk::new();
    desk.write("saved", include_bytes!("../fixtures/v1-no-moves.reseat"));
    let said = desk.pass("plan saved -o out");
    assert_eq!(*said.stat("partitions_created"), 2);
    assert_eq!(said.json["fingerprint"], "5632fedfb1038450");
}
