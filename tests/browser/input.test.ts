// Giving the page a cluster: pastes, missing data, health, and kdef definitions.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { describe, file, tables } from "./support/clusters.js";
import { folder } from "./support/machine.js";
import { entries } from "./support/plans.js";
import { Visitor } from "./support/visitor.js";

const SINGLES = describe("orders", [[1], [2], [3], [1]]);

test("a pasted describe is enough: a finding's button sets up its fix", () =>
  Visitor.visit(async (visitor) => {
    await visitor.paste(`$ kafka-topics.sh --describe\n${SINGLES}`);
    await visitor.sees("#health", /orders-0/);
    await visitor.sees(".gaps", /kafka-log-dirs/);
    await visitor.press("#health button");
    await visitor.sees("h1", /What should change/);
    await visitor.ends("passed");
    await visitor.sees("#outcome", /not checked/);
    const plan = entries(await visitor.plan());
    assert.equal([...plan.values()].filter((entry) => entry.replicas.length > 1).length, 4);
  }));

test("the page asks which broker a df is from, and takes typed capacities", () =>
  Visitor.visit(async (visitor) => {
    const logDir = (partition: string) => ({ logDir: "/data/kafka", error: null, partitions: [{ partition, size: 2 ** 30, offsetLag: 0, isFuture: false }] });
    const brokers = [1, 2].map((broker) => ({ broker, logDirs: [logDir(`orders-${broker - 1}`)] }));
    await visitor.paste(describe("orders", [[1], [2]]) + JSON.stringify({ version: 1, brokers }));
    await visitor.sees("#counts", /Capacity unknown/);
    await visitor.type("#web-disk-sizes", "10G");
    await visitor.sees("#counts", /10% of 20 GB/);
    await visitor.paste("Filesystem Size Used Avail Use% Mounted on\n/dev/sdb 90G 1G 89G 2% /data\n");
    await visitor.type("#owner-0", "2");
    await visitor.click("Use this broker");
    await visitor.sees("#counts", /2% of 100 GB/);
    assert.equal(await visitor.page.$("#owner-0"), null);
    await visitor.drop("paste-2.txt", "Filesystem Size Used Avail Use% Mounted on\n/dev/sdb 50G 1G 49G 2% /data\n");
    await visitor.type("#owner-0", "1");
    await visitor.click("Use this broker");
    await visitor.sees("#counts", /3% of 60 GB/);
  }));

test("the collection commands and their script take the user's bootstrap server", () =>
  Visitor.visit(async (visitor) => {
    await visitor.type("#bootstrap", "kafka-7:9093");
    await visitor.sees(".commands", /kafka-topics\S* --bootstrap-server kafka-7:9093/);
    assert.match(String(await visitor.download("Download them as one script", "collect.sh")), /kafka-7:9093/);
  }));

test("dropped files are read, and the exported workbooks give the same cluster", () =>
  Visitor.visit(async (visitor) => {
    await visitor.drop("describe.txt", SINGLES);
    await visitor.sees("#counts", /Partitions4/);
    await visitor.click("Remove describe.txt");
    await visitor.sees("h1", /Move Kafka replicas/);
    await visitor.upload(tables());
    const counts = await visitor.sees("#counts", /Partitions120/);
    const books = unzipSync(await visitor.download("Export as workbooks", "reseat-cluster.zip"));
    assert.equal(await visitor.page.$(".notices .notice"), null);
    visitor.page.once("dialog", (question) => void question.accept());
    await visitor.click("Start over");
    await visitor.sees("h1", /Move Kafka replicas/);
    await visitor.upload(Object.entries(books).map(([name, bytes]) => file(name, bytes)));
    assert.equal(await visitor.sees("#counts"), counts);
  }));

test("a file that changes on disk stays as it was picked, and a folder is refused", () =>
  Visitor.visit(async (visitor) => {
    await visitor.upload([folder()]);
    await visitor.sees(".notices", /can't be read/);
    const path = file("describe.txt", SINGLES);
    await visitor.page.evaluate(() => {
      const { set } = WeakMap.prototype;
      WeakMap.prototype.set = function (key, value: unknown) {
        if (value instanceof File) performance.mark("copied");
        return set.call(this, key, value);
      };
    });
    await visitor.upload([path]);
    await visitor.sees("#counts", /Partitions4/);
    await visitor.page.waitForFunction(() => performance.getEntriesByName("copied").length > 0);
    writeFileSync(path, "something else");
    await visitor.paste(describe("more", [[1]]));
    await visitor.sees("#counts", /Partitions5/);
  }));

test("a file that is gone before it could be copied is named", () =>
  Visitor.visit(async (visitor) => {
    await visitor.page.evaluate(() => void (File.prototype.stream = () => new ReadableStream()));
    const path = file("describe.txt", SINGLES);
    await visitor.upload([path]);
    await visitor.sees("#counts", /Partitions4/);
    rmSync(path);
    await visitor.paste(describe("more", [[1]]));
    await visitor.sees(".notices", /describe\.txt can't be read/);
    await visitor.click("Remove describe.txt");
    await visitor.sees("#counts", /Partitions1/);
  }));

test("after an export, a notice names what the workbooks leave out", () =>
  Visitor.visit(async (visitor) => {
    await visitor.paste(`${SINGLES}Topic: moving Partition: 0 Leader: 1 Replicas: 2,1 Isr: 1 Adding Replicas: 2 Removing Replicas: 1`);
    await visitor.sees("#counts", /Partitions5/);
    assert.equal(await visitor.page.$(".notices .notice"), null);
    await visitor.download("Export as workbooks", "reseat-cluster.zip");
    await visitor.sees(".notices", /left out: moving-0/);
    await visitor.click("Dismiss");
    await visitor.sees(".notices", /^$/);
  }));

test("a kdef definition among the input is the request, and the result goes out as one", () =>
  Visitor.visit(async (visitor) => {
    const definition = "apiVersion: v1\nkind: topic\nmetadata:\n  name: orders\n  labels:\n    team: shop\nspec:\n  partitions: 6\n  replicationFactor: 2\n";
    await visitor.begin([file("describe.txt", SINGLES), file("orders.yml", definition)]);
    await visitor.ends("passed");
    const files = await visitor.plan();
    assert.equal(entries(files).size, 4);
    assert.match(strFromU8(files["RUNBOOK.md"] ?? new Uint8Array()), /--partitions[ =]6/);
    const exported = String(await visitor.download("Export the result as kdef definitions", "topics.yaml"));
    assert.match(exported, /team: shop.*partitions: 6/s);
  }));
