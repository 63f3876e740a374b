// Use by keyboard, by screen reader, on a phone and on paper.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { host } from "./support/machine.js";
import { tour } from "./support/tour.js";
import { Visitor } from "./support/visitor.js";

async function seriousFaults({ page }: Visitor): Promise<string[]> {
  const { violations } = (await page.evaluate('axe.run({ resultTypes: ["violations"] })')) as axe.AxeResults;
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

for (const [scheme, width] of [["light", 1366], ["dark", 375]] as const) {
  test(`${scheme} at ${width} px: axe-core finds nothing serious, and no screen is too wide`, async (t) => {
    const server = await host();
    t.after(server.close);
    await Visitor.visit(async (visitor) => {
      const { page } = visitor;
      await page.setViewport({ width, height: 900 });
      await page.emulateMediaFeatures([
        { name: "prefers-color-scheme", value: scheme },
        { name: "prefers-reduced-motion", value: "reduce" },
      ]);
      await page.evaluate(axe.source);
      await tour(visitor, async (screen) => {
        assert.deepEqual({ screen, faults: await seriousFaults(visitor) }, { screen, faults: [] });
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, screen);
      });
    }, server.url);
  });
}

test("the keyboard alone leads from the first screen through an edit and its undo", () =>
  Visitor.visit(async (visitor) => {
    const { page } = visitor;
    const focused = () => page.evaluate(() => (document.activeElement?.closest("label") ?? document.activeElement)?.textContent ?? "");
    const tabTo = async (words: RegExp) => {
      for (let presses = 0; !words.test(await focused()); presses++) {
        assert.ok(presses < 100, `Tab never reaches ${words}`);
        await page.keyboard.press("Tab");
      }
    };
    const use = async (words: RegExp, key: "Enter" | "Space" = "Enter") => {
      await tabTo(words);
      await page.keyboard.press(key);
    };
    await use(/^Try an example$/);
    await visitor.sees("#health");
    await use(/^Choose a change$/);
    await visitor.sees("h1:focus", /What should change/);
    await use(/^Set the replication factor/, "Space");
    await visitor.ends("passed");
    await use(/^Review the plan$/);
    await visitor.sees("h1:focus", /Review the plan/);
    await use(/^Partitions$/);
    await visitor.sees("tbody th");
    await use(/^Edit$/);
    await visitor.find("dialog[open]");
    await use(/^Lock as it is now$/);
    await page.keyboard.press("Escape");
    await visitor.sees("tbody tr", /Locked/);
    await visitor.sees("tbody button:focus", /Edit/);
    await page.keyboard.down("Control");
    await page.keyboard.press("z");
    await page.keyboard.up("Control");
    await visitor.sees("tbody tr", /Higher factor/);
  }));

test("the theme can be switched, and the review prints light and without controls", () =>
  Visitor.visit(async (visitor) => {
    const { page } = visitor;
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await visitor.click("Switch between light and dark");
    assert.notEqual(await background(), light);
    await visitor.click("Try an example");
    await visitor.click("Choose a change");
    await visitor.click("Rebalance");
    await visitor.click("Review the plan");
    await visitor.sees("#outcome", /Ready to run/);
    await page.emulateMediaType("print");
    assert.equal(await background(), "rgb(255, 255, 255)");
    assert.equal(await page.$$eval("button", (all) => all.filter((own) => own.checkVisibility()).length), 0);
  }));
