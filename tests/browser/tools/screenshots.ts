// With no argument, takes the README's screenshot. With a folder, takes one of every screen:
// screenshots FOLDER [WIDTH] [light|dark]

import { mkdirSync } from "node:fs";
import { tour } from "../support/tour.js";
import { Visitor } from "../support/visitor.js";

const [folder, width = "1366", scheme = "light"] = process.argv.slice(2);

await Visitor.visit(async (visitor) => {
  const { page } = visitor;
  const shoot = async (name: string, height: number) => {
    await page.setViewport({ width: Number(width), height, deviceScaleFactor: folder ? 1 : 1.5 });
    await page.mouse.move(0, 0);
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: `${name}.png` });
  };
  await page.emulateMediaFeatures([
    { name: "prefers-color-scheme", value: scheme },
    { name: "prefers-reduced-motion", value: "reduce" },
  ]);
  if (folder) {
    mkdirSync(folder, { recursive: true });
    await tour(visitor, async (name) => {
      await page.setViewport({ width: Number(width), height: 800 });
      const height = await page.evaluate(() => (document.querySelector("dialog[open]") ? 800 : document.documentElement.scrollHeight));
      await shoot(`${folder}/${name}`, height);
    });
  } else {
    await visitor.click("Try an example");
    await visitor.click("Choose a change");
    await visitor.click("Rebalance");
    await visitor.ends("passed");
    await shoot("docs/screenshot", 1090);
  }
});
