// Shaping a plan: the map, comparing, the partition table, edits, the audit and progress.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { describe, file, tables } from "./support/clusters.js";
import { entries } from "./support/plans.js";
import { Visitor } from "./support/visitor.js";

const PAIRS = [[1, 2], [2, 3], [3, 4], [4, 1]];

async function raise(visitor: Visitor, inputs: string[]): Promise<void> {
  await visitor.begin(inputs);
  await visitor.click("Set the replication factor");
  await visitor.ends("passed");
}

async function partitions(visitor: Visitor): Promise<void> {
  await visitor.click("Review", "nav");
  await visitor.click("Partitions");
  await visitor.sees("tbody th");
}

test("the map switches metric, and the slider and timeline step through the files", () =>
  Visitor.visit(async (visitor) => {
    await raise(visitor, tables());
    const change = await visitor.sees("#map", /zone-a.*Broker 1.*% → /s);
    await (await visitor.find("#moment")).focus();
    await visitor.page.keyboard.press("ArrowRight");
    await visitor.sees(".slider b", /Before the first file/);
    await visitor.page.keyboard.press("ArrowRight");
    await visitor.sees(".slider b", /File 1\./);
    assert.notEqual(await visitor.sees("#map"), change);
    await visitor.sees("#timeline", /limited by broker \d/i);
    await visitor.press('#timeline [data-step="1"]');
    await visitor.sees(".slider b", /File 2\./);
    await visitor.click("Leaders", "main");
    assert.doesNotMatch(await visitor.sees("#map", /Broker 1/), /%/);
  }));

test("the map of 300 brokers fits a phone's width", () =>
  Visitor.visit(async (visitor) => {
    await visitor.page.setViewport({ width: 375, height: 800 });
    await visitor.upload(tables({ brokers: 300, partitions: 1200 }));
    await visitor.find("#map [data-broker]");
    assert.equal((await visitor.page.$$("#map [data-broker]")).length, 300);
    assert.equal(await visitor.page.evaluate(() => document.documentElement.scrollWidth), 375);
  }));

test("a rebalance has a curve, and a cheaper one is compared with the pinned plan", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables({ empty: 3 }));
    await visitor.click("Rebalance");
    await visitor.ends("passed");
    await visitor.find(".c-curve polyline");
    await visitor.click("Pin to compare");
    await visitor.type("#web-max-move", "50 GB");
    await visitor.ends("passed");
    const copied = await visitor.sees(".c-compare tbody tr");
    const [pinned = 0, current = 0] = [...copied.matchAll(/([\d.]+) GB/g)].map((found) => Number(found[1]));
    assert.ok(current > 0 && current <= 50 && pinned > 300, copied);
    await visitor.type("#web-max-move", "a lot");
    await visitor.sees("#web-max-move-note", /can't be read/);
  }));

test("the table searches, sorts and scrolls through all rows with only a few in the page", () =>
  Visitor.visit(async (visitor) => {
    await raise(visitor, tables({ partitions: 3000 }));
    await partitions(visitor);
    await visitor.sees("#matches", /3,000 partitions/);
    await visitor.sees("tbody tr", /orders\.0-0.*Higher factor/);
    assert.equal((await visitor.page.$$("tbody tr")).length, 12);
    await (await visitor.find(".scroller")).focus();
    await visitor.page.keyboard.press("End");
    await visitor.sees("tbody tr:last-child th", /^orders\.99-9$/);
    await visitor.click("Size");
    await visitor.sees("tbody tr", /11 GB/);
    await visitor.type("#search", "ORDERS.123-");
    await visitor.sees("#matches", /^10 partitions/);
    await visitor.type("#search", "nothing");
    await visitor.sees(".scroller", /No partition matches/);
  }));

test("edits by hand are checked at once, planned around, undone and redone", () =>
  Visitor.visit(async (visitor) => {
    await raise(visitor, tables());
    await partitions(visitor);
    await visitor.press("tbody tr:nth-child(2) button");
    await visitor.click("Lock as it is now");
    await visitor.click("Done");
    await visitor.sees("tbody tr:nth-child(2)", /No change.*Locked/);

    await visitor.press("tbody tr button");
    await visitor.pick("#seat-1", "Broker 1");
    await visitor.sees("dialog .status", /orders\.0-0.*(twice|repeat|more than once)/);
    await visitor.pick("#seat-2", "Broker 6");
    await visitor.pick("#seat-1", "Broker 5");
    await visitor.pick("#seat-disk-1", "/data2");
    await visitor.press(".seat-list li:nth-child(2) button");
    await visitor.click("Add a replica");
    await visitor.find("#seat-3");
    await visitor.press(".seat-list li:nth-child(3) button:last-child");
    await visitor.click("Done");
    await visitor.ends("passed");
    await visitor.click("Undo");
    await visitor.ends("passed");
    assert.deepEqual(entries(await visitor.plan()).get("orders.0-0")?.replicas, [5, 1, 6, 2]);

    await visitor.click("Redo");
    await visitor.ends("passed");
    const plan = entries(await visitor.plan());
    assert.deepEqual(plan.get("orders.0-0")?.replicas, [5, 1, 2]);
    assert.equal(plan.get("orders.0-0")?.log_dirs[0], "/data2/kafka-logs");
    assert.equal(plan.has("orders.0-1"), false);
    assert.equal(plan.size, 119);
  }));

test("deleting a replica that the cluster has takes an explicit choice", () =>
  Visitor.visit(async (visitor) => {
    const triples = PAIRS.map((pair) => [...pair, 5]);
    await visitor.begin([file("describe.txt", describe("orders", triples))]);
    await partitions(visitor);
    await visitor.press("tbody tr button");
    await visitor.press("dialog[open] .seat-list li:nth-child(3) button:last-child");
    await visitor.ends("failed");
    await visitor.click("Allow removing replicas");
    await visitor.click("Done");
    await visitor.ends("passed");
    assert.deepEqual([...entries(await visitor.plan()).values()].map((entry) => entry.replicas), [[1, 2]]);
  }));

test("a broker is drained from the map, and another is added, moved and resized", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables());
    await visitor.press('#map [data-broker="2"]');
    await visitor.pick("#role", "Drained");
    await visitor.click("Add a broker");
    await visitor.sees("#broker option:checked", /Broker 7/);
    await visitor.type("#rack", "zone-new");
    await visitor.type("#capacity-0", "3 TB");
    await visitor.type("#new-disk", "/data3/");
    await visitor.click("Add a disk");
    await visitor.sees('label[for="capacity-2"]', /\/data3$/);
    await visitor.click("Done");
    await visitor.ends("passed");
    await visitor.sees("#outcome .r-banner", /Hypothetical/);
    await visitor.sees("#map", /zone-new.*Broker 7.*\/data1 3 TB.*\/data2/s);
    const moved = [...entries(await visitor.plan()).values()].flatMap((entry) => entry.replicas);
    assert.equal(moved.length, 20);
    assert.ok(moved.includes(7) && !moved.includes(2));
  }));

test("the audit says what Kafka would refuse in another tool's JSON", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables());
    await visitor.click("Review", "nav");
    await visitor.click("Audit");
    const theirs = { version: 1, partitions: [{ topic: "orders.0", partition: 0, replicas: [1, 99] }] };
    await visitor.upload([file("theirs.json", JSON.stringify(theirs))], "#audit-files");
    await visitor.sees("#audit .markup", /orders\.0-0.*99/s);
  }));

test("a newer describe shows progress and drift, and gives a plan for the rest", () =>
  Visitor.visit(async (visitor) => {
    await raise(visitor, [file("describe.txt", describe("orders", PAIRS))]);
    const plan = entries(await visitor.plan());
    const newer = [plan.get("orders-0")?.replicas ?? [], [2, 3], [3, 4], [4, 2]];
    await visitor.upload([file("newer.txt", describe("orders", newer))], "#newer-files");
    await visitor.sees("#progress", /1 done, 0 running, 2 pending, 1 drifted.*orders-3/s);
    await visitor.click("A fresh plan for the rest");
    const rest = unzipSync(await visitor.download("Download the plan for the rest", "reseat-rest.zip"));
    assert.deepEqual([...entries(rest).keys()].sort(), ["orders-1", "orders-2", "orders-3"]);
  }));

test("text pasted into the audit or the progress view goes there, and not into the input", () =>
  Visitor.visit(async (visitor) => {
    await raise(visitor, [file("describe.txt", describe("orders", PAIRS))]);
    const plan = entries(await visitor.plan());
    await visitor.paste(describe("orders", [plan.get("orders-0")?.replicas ?? [], ...PAIRS.slice(1)]));
    await visitor.sees("#progress", /1 done, 0 running, 3 pending/);
    await visitor.click("Review", "nav");
    await visitor.click("Audit");
    await visitor.paste(JSON.stringify({ version: 1, partitions: [{ topic: "orders", partition: 2, replicas: [3, 99] }] }));
    await visitor.sees("#audit .markup", /orders-2.*99/s);
    await visitor.click("Cluster", "nav");
    assert.doesNotMatch(await visitor.sees(".files", /describe\.txt/), /paste/);
  }));
