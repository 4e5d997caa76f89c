// Drives the pages in headless Chromium. $DEJAKU names the program, and $CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const P = "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2";
const Q = "1...5...2.47...5.1.2.7..69....9....37...2...5.....8....98...71...5...4386...7...9";
const HARD = ".6.....453..2.7.8...2.........38.1....49768....3.21.........4...9.1.2..865.....7.";
const NASTY = "</script><script>alert(1)</script> & 100% \\input{x} a_b";

// The paper's π = r * (159483726), written out here so that the pages are not their own judge.
const CYCLE = "159483726";
const pi = (packet) =>
  packet.replace(/r(.)c(.)<>(.)/, (_, r, c, d) => `r${c}c${10 - r}<>${CYCLE[(CYCLE.indexOf(d) + 1) % 9]}`);

const folder = mkdtempSync(join(tmpdir(), "dejaku-pages-"));
const dejaku = (...words) => execFileSync(process.env.DEJAKU, words, { cwd: folder, encoding: "utf8" });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

dejaku("dejavu", P, Q, "--out", "paper.html", "--title", NASTY);
dejaku("dejavu", HARD, dejaku("apply", HARD, "--symmetry", "r * (159483726)").trim(), "--out", "hard.html");
dejaku("dejavu", HARD, dejaku("apply", HARD, "--symmetry", "t * B13 * C46 * (15)").trim(), "--out", "flipped.html");
const explained = JSON.parse(dejaku("explain", HARD, "--out", "steps.html", "--json"));
const verified = JSON.parse(dejaku("verify", "--out", ".", "--json"));

// Runs `use` on a page, which must log nothing and ask for nothing but itself.
async function visit(name, settings, use) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...settings });
  const [address, noise] = [pathToFileURL(join(folder, name)).href, []];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("dialog", (dialog) => noise.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url() === address || noise.push(request.url()));
  await page.goto(address);
  await use(page);
  await page.close();
  assert.deepEqual(noise, []);
}

// The packets under the elements that `selector` finds, for each grid. They are read from places
// on the screen, against the grid's own lines, and not from the page's data.
const seen = (page, selector, source) =>
  page.evaluate(([selector, source]) =>
    [...document.querySelectorAll(".board")].map((board) => {
      const lines = [...board.querySelectorAll("polyline")].map((line) => line.getBoundingClientRect());
      const [left, right, top] = [Math.min(...lines.map((l) => l.left)), Math.max(...lines.map((l) => l.right)), Math.min(...lines.map((l) => l.top))];
      return [...(source ? document.querySelector(source) : board).querySelectorAll(selector)].map((mark) => {
        const box = mark.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2 - left, box.y + box.height / 2 - top].map((at) => Math.floor((27 * at) / (right - left)));
        const digit = mark.textContent || 3 * (y % 3) + (x % 3) + 1;
        return `r${Math.floor(y / 3) + 1}c${Math.floor(x / 3) + 1}<>${digit}`;
      }).sort();
    }), [selector, source]);

const count = (page) => page.textContent("#count");
const DIGITS = ".given, .found, .candidate, .stressed";

for (const name of ["paper.html", "hard.html"]) {
  test(`at every step of ${name}, the right side is the left under π`, () =>
    visit(name, {}, async (page) => {
      await page.selectOption("#shown", "");
      let [frames, triggers] = [0, 0];
      for (; frames === 0 || (await count(page)) !== "end"; frames++) {
        assert.ok(frames < 200);
        for (const selector of [".trigger", ".implied", DIGITS]) {
          const [left, right] = await seen(page, selector);
          assert.deepEqual(right, left.map(pi).sort());
          triggers += selector === ".trigger" && left.length > 0;
        }
        await page.locator("#step").press("ArrowRight");
      }
      assert.ok(frames > 60);
      assert.equal(triggers, frames - 1);
    }));
}

test("the steps on the page are those that explain prints", () =>
  visit("steps.html", {}, async (page) => {
    for (const step of explained.steps.filter(({ family }) => family !== "clue")) {
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await seen(page, ".trigger"), [step.trigger.toSorted()]);
      assert.deepEqual(await seen(page, ".implied"), [step.implied.toSorted()]);
      assert.equal(await page.textContent(".reason"), step.reason);
      assert.equal(await count(page), `${explained.steps.indexOf(step) + 1} of ${explained.steps.length}`);
      if (step.family === "chain") assert.ok((await page.locator(".board .link").count()) >= 3);
    }
    await page.keyboard.press("ArrowRight");
    assert.equal((await seen(page, DIGITS))[0].map((packet) => packet.at(-1)).join(""), explained.board);
  }));

for (const [name, width] of [["hard.html", 1280], ["flipped.html", 360]]) {
  test(`at ${width} pixels, π carries the left trigger onto the right one`, () =>
    visit(name, { viewport: { width, height: 800 }, reducedMotion: "no-preference" }, async (page) => {
      // With the clock in hand, a slow machine sees the same frames as a quick one.
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(3_600_000);
      await page.locator("#step").fill("9");
      await page.clock.runFor(900);
      assert.ok(await page.isVisible("#ghost"));
      await page.clock.runFor(1200);
      assert.ok(await page.isHidden("#ghost"));
      const [left, right] = await seen(page, ".trigger");
      assert.notDeepEqual(left, right);
      await page.locator("#progress").fill("2");
      assert.deepEqual((await seen(page, ".trigger", "#ghost"))[0], left);
      await page.locator("#progress").fill("98");
      assert.deepEqual((await seen(page, ".trigger", "#ghost"))[1], right);
    }));
}

test("pointing at a packet, on either side, lights its counterpart", () =>
  visit("paper.html", {}, async (page) => {
    await page.click("#next");
    const triggers = await seen(page, ".trigger");
    for (const side of [0, 1]) {
      const box = await page.locator(".board").nth(side).locator(".trigger").first().boundingBox();
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
      const [[left], [right]] = await seen(page, ".lit");
      assert.ok(triggers[0].includes(left) && triggers[1].includes(right) && right === pi(left));
    }
    await page.keyboard.press("ArrowRight");
    assert.match(await count(page), /^30 of/);
  }));

test("the keyboard alone steps, and points", () =>
  visit("paper.html", {}, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("End", "ArrowRight");
    assert.equal(await count(page), "end");
    await press("Home", "ArrowLeft", ...Array(7).fill("Tab"), "ArrowDown", "ArrowRight", "ArrowRight", "5");
    assert.deepEqual(await seen(page, ".lit"), [["r2c3<>5"], ["r3c8<>9"]]);
    assert.equal(await count(page), "start");
    await press("Escape", "ArrowRight");
    // The 28 clues' steps come first, and are hidden at the start.
    assert.match(await count(page), /^29 of/);
    assert.deepEqual([await page.textContent("h1"), await page.title()], [NASTY, NASTY]);
  }));

test("the report pictures each witness", () =>
  visit("report.html", {}, async (page) => {
    const failed = verified.claims.filter(({ verdict }) => verdict === "fails");
    assert.ok(failed.length >= 10);
    for (const { id, witness } of failed) {
      assert.equal(await page.locator(`[id="${id}"] svg:visible`).count(), witness.sets.length, id);
    }
  }));

for (const name of ["hard.html", "steps.html", "report.html"]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${name} fits a phone, in ${colorScheme}`, () =>
      visit(name, { viewport: { width: 320, height: 640 }, colorScheme }, async (page) => {
        await page.keyboard.press("ArrowRight");
        const { overflow, paper, ink } = await page.evaluate(() => {
          const level = (colour) => Number(colour.match(/\d+/g)[1]);
          return {
            overflow: document.documentElement.scrollWidth - innerWidth,
            paper: level(getComputedStyle(document.body).backgroundColor),
            ink: level(getComputedStyle(document.querySelector('main [stroke="#000000"]')).stroke),
          };
        });
        assert.ok(overflow <= 0);
        assert.ok((colorScheme === "dark" ? ink - paper : paper - ink) > 180);
      }));
  }
}
