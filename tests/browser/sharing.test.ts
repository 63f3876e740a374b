// Links, project files, and the page as a download.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { file, tables } from "./support/clusters.js";
import { PAGE, filesIn, folder, host, reseat } from "./support/machine.js";
import { assertSameFiles } from "./support/plans.js";
import { Visitor } from "./support/visitor.js";

const server = await host();
after(server.close);

async function raise(visitor: Visitor, inputs = tables()): Promise<string> {
  await visitor.begin(inputs);
  await visitor.click("Set the replication factor");
  await visitor.type("#web-ceiling", "65");
  await visitor.ends("passed");
  await visitor.click("Review the plan");
  return visitor.sees("#fingerprint");
}

async function fullLink(visitor: Visitor): Promise<string> {
  await visitor.click("Share");
  await visitor.sees("#link");
  await visitor.click("Include the cluster and the plan");
  return visitor.sees("#link");
}

function leavingIsQuestioned({ page }: Visitor): Promise<boolean> {
  return page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("a full link shows a colleague the same plan, and the server sees none of it", async () => {
  const send = async (visitor: Visitor) => ({
    fingerprint: await raise(visitor),
    files: await visitor.plan(),
    link: await fullLink(visitor),
  });
  const sent = await Visitor.visit(send, server.url);
  await Visitor.visit(async (colleague) => {
    assert.equal(await colleague.sees("#fingerprint"), sent.fingerprint);
    await colleague.sees("#outcome", /Ready to run.*checks passed/s);
    const json = (files: typeof sent.files) => Object.fromEntries(Object.entries(files).filter(([path]) => path.includes(".json")));
    assertSameFiles(json(await colleague.plan()), json(sent.files));
    assert.deepEqual(await colleague.page.evaluate(() => Object.keys(localStorage)), []);
  }, sent.link);
  assert.deepEqual(new Set(server.requests), new Set([new URL(server.url).pathname]));
});

test("by default a link holds the settings and nothing of the cluster", async () => {
  const link = await Visitor.visit(async (visitor) => {
    await raise(visitor);
    await visitor.click("Change", "nav");
    await visitor.type("#web-factor-topics", "orders.1=2");
    await visitor.click("Share");
    return visitor.sees("#link");
  }, server.url);
  await Visitor.visit(async (colleague) => {
    await colleague.sees(".notices", /without a cluster/);
    await colleague.begin(tables({ topic: (index) => `other.${index}` }));
    await colleague.ends("passed");
    const value = (id: string) => colleague.page.$eval(id, (field) => (field as HTMLInputElement).value);
    assert.deepEqual([await value("#web-factor-all"), await value("#web-ceiling"), await value("#web-factor-topics")], ["3", "65", ""]);
  }, link);
});

test("a link with markup in its names shows them as text, and a damaged one gets a message", async () => {
  const markup = `"><img src=x onerror=alert(1)><script>alert(2)</script>`;
  const link = await Visitor.visit(async (visitor) => {
    await raise(visitor, tables({ rack: (broker) => markup + (broker % 3) }));
    return fullLink(visitor);
  }, server.url);
  await Visitor.visit(async (visitor) => {
    assert.ok((await visitor.sees("#map")).includes(markup));
    await visitor.click("Edit brokers");
    assert.ok((await visitor.sees("#broker")).includes(markup));
    assert.equal(await visitor.page.$("img, main script, dialog script"), null);
    await visitor.click("Done");
    const middle = link.length - 200;
    for (const damaged of [link.slice(0, middle), link.slice(0, middle) + encodeURIComponent(markup) + link.slice(middle)]) {
      await visitor.page.evaluate((address) => (location.href = address), damaged);
      await visitor.sees(".notices", /damaged|cut/);
      await visitor.click("Dismiss");
    }
    await visitor.sees("#outcome", /Ready to run/);
  }, link);
});

test("on file:// the project file is offered; the page and the command both open it", async () => {
  const saved = await Visitor.visit(async (visitor) => {
    const fingerprint = await raise(visitor);
    assert.equal(await leavingIsQuestioned(visitor), true);
    await visitor.click("Share");
    await visitor.sees("dialog", /opened from a disk/);
    const project = await visitor.download("Save the project file", "plan.reseat");
    assert.equal(await leavingIsQuestioned(visitor), false);
    return { fingerprint, project };
  });
  const path = file("plan.reseat", saved.project);
  const out = folder();
  reseat("plan", path, "--output-dir", out);
  await Visitor.visit(async (visitor) => {
    await visitor.upload([file("cut.reseat", saved.project.subarray(0, saved.project.length >> 1))], "#project");
    await visitor.sees(".notices", /damaged/);
    await visitor.upload([path], "#project");
    assert.equal(await visitor.sees("#fingerprint"), saved.fingerprint);
    assertSameFiles(await visitor.plan(), filesIn(out));
  });
});

test("unsaved work is not replaced without asking", () =>
  Visitor.visit(async (visitor) => {
    await raise(visitor);
    await visitor.click("Cluster", "nav");
    const asked = new Promise<string>((done) => visitor.page.once("dialog", (own) => void own.dismiss().then(() => done(own.message()))));
    await visitor.click("Start over");
    assert.match(await asked, /not saved/);
    await visitor.sees("#counts", /Partitions120/);
  }));

test("when hosted, the page offers itself as a download", () =>
  Visitor.visit(async (visitor) => {
    assert.ok((await visitor.download("Download this page", "reseat.html")).equals(readFileSync(PAGE)));
  }, server.url));
