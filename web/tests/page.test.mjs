// Bad links, missing and lost graphics, touch, sound and the example.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { desktop, difference, start } from "./visitor.mjs";

const host = await start();
afterEach(host.dismissAll);
after(host.stop);

async function refusal(visitor, address) {
  await visitor.page.goto(host.site + address);
  await visitor.page.waitForSelector("#choices button");
  return visitor.page.innerText("#cover");
}

test("a bad link gets a clear message, as text, and a way on", async () => {
  const visitor = await host.visitor();
  assert.match(await refusal(visitor, "?seed=<img src=x>"), /wrong with this link.*"seed" cannot be "<img src=x>"/s);
  assert.match(await refusal(visitor, "?npcs=99999"), /crowd of 99999 is too large/);
  assert.match(await refusal(visitor, "?cast=wintr"), /"wintr"/);
  const code = JSON.parse(desktop("show", "--json", "--random", "3")).code;
  assert.match(await refusal(visitor, `?character=${code.slice(0, -20)}`), /code/);
  await visitor.picture("bad-link");
  await visitor.page.getByRole("button", { name: "Start the usual way" }).click();
  await visitor.page.waitForSelector("#cover.lifted", { state: "attached" });
  await visitor.leave();
});

test("a line-up's link keeps its cast and its kind", async () => {
  const visitor = await host.visitor();
  await visitor.open("?screen=lineup&seed=8&kind=dandy&cast=seaside&npcs=3&hour=9");
  await visitor.press("Start Up A A");
  assert.equal(await visitor.until(() => visitor.clipboard()), `${host.site}?screen=lineup&seed=8&npcs=3&hour=9.0&cast=seaside&kind=dandy`);
  await visitor.leave();
});

test("a browser without WebGL2 is told so", async () => {
  const plain = await start(["--disable-webgl2"]);
  const visitor = await plain.visitor();
  await visitor.page.goto(plain.site);
  await visitor.page.getByText("needs WebGL2").waitFor();
  await plain.stop();
});

test("a lost context comes back with the same picture", async () => {
  const visitor = await host.visitor();
  await visitor.open("?screen=street&seed=5&npcs=10&quality=low");
  await visitor.page.keyboard.press("Escape");
  await visitor.page.waitForTimeout(8000);
  const before = await visitor.picture("before-loss");
  await visitor.page.evaluate(() => {
    window.loser = document.getElementById("game").getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loser.loseContext();
  });
  await visitor.page.getByText("reset its graphics").waitFor();
  await visitor.page.evaluate(() => window.loser.restoreContext());
  await visitor.until(async () => difference(before, await visitor.picture("after-loss")).mean < 0.2);
  visitor.complaints = visitor.complaints.filter((complaint) => !complaint.includes("CONTEXT_LOST_WEBGL"));
  await visitor.leave();
});

test("fingers alone change someone in the creator", async () => {
  const visitor = await host.visitor({ hasTouch: true, viewport: { width: 640, height: 360 }, deviceScaleFactor: 1.5 });
  await visitor.open("?quality=low");
  const session = await visitor.page.context().newCDPSession(visitor.page);
  const touch = async (...points) => {
    for (const [index, [x, y]] of points.entries()) {
      await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await visitor.frames(4);
  };
  const saved = async () => (await visitor.stored())["saves/last.ron"];
  await touch([258, 86]);
  const man = await visitor.until(saved);
  await touch([78, 30]);
  await touch([200, 100], [230, 100], [280, 100]);
  await visitor.until(async () => (await saved()) !== man);
  await visitor.picture("touched");
  await visitor.leave();
});

test("every program keeps within the least that WebGL2 promises", async () => {
  const visitor = await host.visitor();
  await visitor.page.addInitScript(() => {
    const link = WebGL2RenderingContext.prototype.linkProgram;
    window.programs = [];
    WebGL2RenderingContext.prototype.linkProgram = function (program) {
      window.programs.push(program);
      link.call(this, program);
    };
  });
  await visitor.open("?quality=high");
  const [vectors, samplers] = await visitor.page.evaluate(() => {
    const gl = document.getElementById("game").getContext("webgl2");
    const sizes = { [gl.FLOAT_VEC4]: 1, [gl.FLOAT_MAT4]: 4 };
    const uniforms = window.programs.map((program) =>
      Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, index) => gl.getActiveUniform(program, index)),
    );
    const most = (count) => Math.max(...uniforms.map((all) => all.reduce((sum, uniform) => sum + count(uniform), 0)));
    return [most(({ type, size }) => size * (sizes[type] ?? 0)), most(({ type }) => Number(!sizes[type]))];
  });
  assert.ok(vectors > 0 && vectors <= 224 && samplers <= 16, `${vectors} vectors and ${samplers} samplers`);
  await visitor.leave();
});

test("the street makes sound after the first key, and none is tried before it", async () => {
  const visitor = await host.visitor({ viewport: { width: 320, height: 180 } });
  await visitor.page.addInitScript(() => {
    const play = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
      const loudest = Math.max(...this.buffer.getChannelData(0));
      window.isHeard ||= this.context.state === "running" && loudest > 0.001;
      play.apply(this, when);
    };
  });
  await visitor.open("?screen=street&npcs=20&quality=low");
  await visitor.page.keyboard.press("Space");
  await visitor.until(() => visitor.page.evaluate(() => window.isHeard));
  await visitor.leave();
});

test("the example fills its scene with strangers who talk", async () => {
  const visitor = await host.visitor({ viewport: { width: 1280, height: 720 } });
  await visitor.page.goto(`${host.site}example.html`);
  await visitor.page.getByText("7 strangers of seed 5").waitFor();
  await visitor.until(async () => (await visitor.page.locator(".bubble:visible").count()) === 3);
  await visitor.picture("example");
  await visitor.leave();
});
