// What is given beside the cluster: overrides of definitions, an earlier snapshot, and placements.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { describe, file } from "./support/clusters.js";
import { RESEAT, filesIn, folder } from "./support/machine.js";
import { assertSameFiles, entries } from "./support/plans.js";
import { Visitor } from "./support/visitor.js";

const LOPSIDED = describe("orders", [[1, 2], [1, 2], [1, 2], [1, 2]]) + describe("other", [[3, 4]]);

/** Broker 4 is dead. */
function snapshot(hour: number): string {
  const brokers = [1, 2, 3].map((id) => `k${id}:9092 (id: ${id} rack: null) -> (\n)\n`).join("");
  const topics = describe("orders", [[1, 4], [2, 3]]).replace("Isr: 1,4", "Isr: 1");
  return `# reseat-collected-at: ${1_800_000_000 + hour * 3600}\n${brokers}${topics}`;
}

/** Runs the command that the page shows among these files, and compares the plans. */
async function assertSameByCommand(visitor: Visitor, inputs: Record<string, string>): Promise<void> {
  const files = await visitor.plan();
  const cwd = folder();
  for (const [path, text] of Object.entries(inputs)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const env = { ...process.env, PATH: `${dirname(RESEAT)}:${process.env["PATH"]}` };
  execFileSync("sh", ["-c", await visitor.sees("#command")], { cwd, env, stdio: "pipe" });
  assertSameFiles(files, filesIn(join(cwd, "plan")));
}

/** Saves the project, starts over, opens it, and goes to the second step. */
async function reopen(visitor: Visitor): Promise<void> {
  const fingerprint = await visitor.sees("#fingerprint");
  const project = file("plan.reseat", await visitor.download("Save", "plan.reseat"));
  await visitor.click("Cluster", "nav");
  await visitor.click("Start over");
  await visitor.sees("h1", /Move Kafka replicas/);
  await visitor.upload([project], "#project");
  assert.equal(await visitor.sees("#fingerprint"), fingerprint);
  await visitor.click("Change", "nav");
}

test("an override changes every definition, in the command line and a saved project too", () =>
  Visitor.visit(async (visitor) => {
    const definition = "apiVersion: v1\nkind: topic\nmetadata: {name: orders}\nspec: {partitions: 4, replicationFactor: 2}\n";
    const inputs = { "describe.txt": LOPSIDED, "orders.yml": definition };
    await visitor.begin(Object.entries(inputs).map(([name, text]) => file(name, text)));
    await visitor.sees(".status-bar", /No replica needs to move/);
    await visitor.pick("#web-override-balance", "All");
    await visitor.pick("#web-override-leaders", "Yes");
    await visitor.sees(".status-bar", /Plan ready/);
    await assertSameByCommand(visitor, inputs);
    await visitor.sees("#command", /balance=all.*maintainLeaders=true/);
    await reopen(visitor);
    await visitor.sees("#web-override-balance option:checked", /^All/);
    await visitor.pick("#web-override-balance", "As each");
    await visitor.sees(".status-bar", /No replica needs to move/);
    await visitor.click("Undo");
    await visitor.sees(".status-bar", /Plan ready/);
  }));

test("an earlier snapshot lets a trigger heal, in the command line and a saved project too", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin([file("kafka-cluster.txt", snapshot(2))]);
    await visitor.click("Only when needed");
    await visitor.pick("#web-auto", "Only if a broker is empty");
    await visitor.sees("#outcome", /no earlier snapshot shows/);
    await visitor.upload([file("notes.txt", "what?")], "#earlier-files");
    await visitor.sees("#earlier [role=status]", /notes\.txt/);
    await visitor.ends("failed");
    await visitor.drop("kafka-cluster.txt", snapshot(0), "#earlier .drop");
    await visitor.sees("#earlier", /taken 2 h.*before/);
    await visitor.type("#web-grace", "3h");
    await visitor.sees(".status-bar", /No replica needs to move/);
    await visitor.type("#web-grace", "90m");
    await visitor.sees(".status-bar", /Plan ready: 1 partition/);
    await assertSameByCommand(visitor, { "kafka-cluster.txt": snapshot(2), "earlier/kafka-cluster.txt": snapshot(0) });
    await reopen(visitor);
    await visitor.sees("#earlier", /kafka-cluster\.txt.*taken 2 h/s);
    await visitor.click("Remove the earlier snapshot");
    await visitor.sees(".status-bar", /No replica needs to move/);
  }));

test("a file places replicas, on a broker that is added by its id", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin([file("describe.txt", LOPSIDED)]);
    await visitor.click("Edit brokers");
    await visitor.type("dialog[open] #new-broker", "12");
    await visitor.click("Add a broker");
    await visitor.click("Done");
    const placed = { version: 1, partitions: [{ topic: "orders", partition: 2, replicas: [12] }] };
    await visitor.upload([file("mine.json", JSON.stringify(placed))], "#placement-files");
    await visitor.sees(".changes", /1 partition is placed/);
    await visitor.ends("failed");
    await visitor.click("Allow mixed factors in a topic");
    await visitor.click("Allow removing replicas");
    await visitor.ends("passed");
    assert.deepEqual([...entries(await visitor.plan()).values()].map((entry) => entry.replicas), [[12]]);
    await assertSameByCommand(visitor, { "describe.txt": LOPSIDED });
  }));
