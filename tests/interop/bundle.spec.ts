import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "@playwright/test";
import { command } from "../support/authors.ts";
import { root } from "../support/vitrine.ts";

const folder = () => test.info().outputDir;

/** Writes the files, and bundles app.html with no Node on the PATH. */
function run(files, ...flags) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder(), name)), { recursive: true });
    writeFileSync(join(folder(), name), content);
  }
  return command(["bundle", "app.html", ...flags], { cwd: folder(), env: {} });
}

async function bundle(files) {
  const { status, stdout } = await run(files, "--json");
  const report = JSON.parse(stdout);
  expect(status).toBe(report.ok ? 0 : 1);
  const found = report.findings.map(({ severity, rule, place }) => `${severity} ${rule} ${place}`);
  return { ...report, found };
}

const data = (type, text) => `data:${type};base64,${btoa(text)}`;
const png = data("image/png", "PNG");

/** Runs a page's scripts as classic ones, and gives its globals. */
function globalsOf(html) {
  const page = { URL, TextEncoder, AbortController };
  for (const [, code] of html.matchAll(/<script[^>]*>(.*?)<\/script/gis)) {
    runInNewContext(code, page);
  }
  return page;
}

test("inlines each kind of link, and leaves every other byte", async () => {
  const { html, files, found } = await bundle({
    "app.html": `<!doctype html><!-- <img src="gone.png"> -->
<LINK REL="StyleSheet" HREF=css/a.css media=print integrity=x><link rel=icon href=favicon.ico>
<style>p{background:URL( '/a b.png?v=2' )}</style>
<body><img alt='"a" &amp; b' src=" a%20b.png " srcset="a%20b.png 2x,data:x,y 3x"><a href=x.html>é</a>
<p style="background:url(&quot;css\\\\i.svg#x&quot;)"><svg><image xlink:href="a b.png"/><use href="#i"/></svg>
<template><video poster="A.PNG"></video></template><textarea><img src=gone.png></textarea>
<script defer src=./late.js></script><script type=module src="late.js"></script></body>`,
    "css/a.css": `@import "b.css" layer(x) supports(display: grid) screen; /* url(gone.png) */
a::after{content:"url(gone.png) </STYLE>";mask:image-set("../a b.png" 1x type("image/png"))}`,
    "css/b.css": "@import url(a.css);@font-face{src:url(f.woff2)}b{fill:url(#g)}",
    "css/f.woff2": "FONT",
    "css/i.svg": "SVG",
    "a b.png": "PNG",
    "A.PNG": "PNG",
    "late.js": "late()",
  });
  expect(found).toEqual([]);
  expect(files).toHaveLength(8);
  expect(html).toBe(`<!doctype html><!-- <img src="gone.png"> -->
<style media="print">@media screen {
@supports (display: grid) {
@layer x {
@font-face{src:url("${data("font/woff2", "FONT")}")}b{fill:url(#g)}
}
}
} /* url(gone.png) */
a::after{content:"url(gone.png) <\\/STYLE>";mask:image-set(url("${png}") 1x type("image/png"))}</style>
<style>p{background:url("${png}")}</style>
<body><img alt="&quot;a&quot; &amp; b" src=" ${png} " srcset="${png} 2x,data:x,y 3x"><a href=x.html>é</a>
<p style="background:url(&quot;${data("image/svg+xml", "SVG")}#x&quot;)"><svg><image xlink:href="${png}"/><use href="#i"/></svg>
<template><video poster="${png}"></video></template><textarea><img src=gone.png></textarea>
<script type="module">late()</script><script>late()</script></body>`);
});

test("a script means the same with </script and <!-- inside", async () => {
  const { html } = await bundle({
    "app.html": "<script src=a.js></script>",
    "a.js": `var script = 2; var seen = ["</script>", '<!-- <SCRIPT >', \`</ScRiPt\`, 1 <script ,
      /<script>/u.test("<script>"), 0 </script/.exec("script").length]; // </script>`,
  });
  expect(html.match(/<\/?script/gi)).toHaveLength(2);
  expect([...globalsOf(html).seen]).toEqual([
    "</script>",
    "<!-- <SCRIPT >",
    "</ScRiPt",
    true,
    true,
    true,
  ]);
});

test("a trailing export becomes a global, as with the official SDK's own bundle", async () => {
  const { html, found } = await bundle({
    "app.html": `<script type=module src=sdk.js></script><script src=lib.js data-global=Lib></script>`,
    "sdk.js": readFileSync(
      join(root, "node_modules/@modelcontextprotocol/ext-apps/dist/src/app-with-deps.js"),
    ),
    "lib.js":
      "var a = 1, b = 2;\nexport {\n  a as default,\n  b,\n};\n//# sourceMappingURL=lib.js.map",
  });
  expect(found).toEqual([]);
  const page = globalsOf(html);
  expect(page.ExtApps.App.prototype.callServerTool).toBeDefined();
  expect({ ...page.Lib }).toEqual({ default: 1, b: 2 });
  expect(page.a).toBeUndefined();
});

test("the SDK is inlined once, however it is asked for, and the reader stands alone", async () => {
  const { html } = await bundle({
    "app.html": `<script type=module>var early = sdk.App === A;
      import { App as A } from "@modelcontextprotocol/ext-apps"
      import * as sdk from '@modelcontextprotocol/ext-apps/app-with-deps';</script>
      <script src="vitrine:sdk"></script><script src="vitrine:read"></script>`,
  });
  expect(html.match(/<script/g)).toHaveLength(3);
  const { early, Vitrine } = globalsOf(html);
  expect(early).toBe(true);
  const text = "Found:\n{'items': [{'id': 9007199254740993, 'price': 1.5, 'paid': True}]}";
  const row = { id: "9007199254740993", price: 1.5, paid: true };
  expect(JSON.parse(JSON.stringify(Vitrine.read({ content: [{ type: "text", text }] })))).toEqual({
    data: { items: [row] },
    rows: [row],
    text,
    isError: false,
  });
});

test("names what stays outside, with the list to declare it in", async () => {
  const { ok, html, findings } = await bundle({
    "app.html": `<script src="https://cdn.example/a.js"></script><link rel=stylesheet href=a.css>
      <iframe src="//maps.example/x"></iframe><script>fetch("https://api.example:8443/v1")</script>
      <script type=importmap>{"imports": {"lit": "https://esm.example/lit"}}</script>
      <script type=module>import "lit"; fetch("data.json")</script>`,
    "a.css": '@import "b.css"; @import url("https://fonts.example/css?f=a;b");',
    "b.css": "b{}",
  });
  expect(ok).toBe(true);
  expect(html).toContain('<style>@import url("https://fonts.example/css?f=a;b");\nb{} </style>');
  expect(findings.map(({ fix }) => fix)).toEqual(
    [
      '"https://cdn.example" to _meta.ui.csp.resourceDomains',
      '"https://fonts.example" to _meta.ui.csp.resourceDomains',
      '"https://maps.example" to _meta.ui.csp.frameDomains',
      '"https://api.example:8443" to _meta.ui.csp.connectDomains',
      "get the data from a tool",
      '"https://esm.example" to _meta.ui.csp.resourceDomains',
    ].map((part) => expect.stringContaining(part)),
  );
});

test("names all that it cannot inline, by file and line, and keeps the old output", async () => {
  const files = {
    "app.html": `<script type=module src=main.js></script>
      <img src=gone.png><img src=notes.txt><img src="C:\\pics\\a.png">
      <iframe src=other.html></iframe><svg><use href="icons.svg#a"/></svg>
      <script src=vitrine:grid></script><script src=lib.js></script><script src=main.ts></script>
      <link rel=stylesheet href=latin.css>
      <script src=lib.js />`,
    "main.js": `// import "comment"
      import React, { useState } from "react";
      const text = \`import "text" \${/["'\`]/.source}\`, half = text.length / 2; x.import("y");
      export * from "./more.js";
      await import("./late.js");`,
    "lib.js": "\nexport { a };",
    "main.ts": "",
    "notes.txt": "",
    "latin.css": Buffer.from("a{}\n/* é */", "latin1"),
    "out.html": "old",
  };
  expect((await bundle(files)).found).toEqual([
    "error module-import main.js:2",
    "error module-import main.js:4",
    "error module-import main.js:5",
    "error missing-file app.html:2",
    "error unknown-type app.html:2",
    "error missing-file app.html:2",
    "error not-inlined app.html:3",
    "error not-inlined app.html:3",
    "error missing-file app.html:4",
    "error module-export lib.js:2",
    "error unknown-type app.html:4",
    "error encoding latin.css:2",
    "error unclosed-script app.html:6",
  ]);
  const { status, stderr } = await run({}, "-o", "out.html");
  expect(status).toBe(1);
  expect(stderr).toContain('main.js:2\n  The import of "react" cannot be inlined.\n  Fix: Join');
  expect(readFileSync(join(folder(), "out.html"), "utf8")).toBe("old");
});

test("files as Windows saves them give the same page", async () => {
  const files = {
    "app.html":
      "<link\nrel=stylesheet\nhref=a.css\n>\n<script\nsrc=a.js></script>\n<style>\nb{}\n</style>\n한",
    "a.css": "a{}\n",
    "a.js": "'a\\\nimport \"b\"'\n",
  };
  const { html } = await bundle(files);
  const saved = Object.entries(files).map(([name, text]) => [
    name,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ]);
  expect((await bundle(Object.fromEntries(saved))).html.replaceAll("\r\n", "\n")).toBe(html);
  const wide = await bundle({ "app.html": Buffer.from("<p>", "utf16le") });
  expect(wide.found).toEqual(["error encoding app.html:1"]);
});

test("writes to -o, but never over a source, and refuses what no host would take", async () => {
  const files = { "app.html": "<script src=a.js></script>", "a.js": "a()" };
  expect(await run(files, "-o", "dist/app.html")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(readFileSync(join(folder(), "dist/app.html"), "utf8")).toBe("<script>a()</script>");
  expect((await run({}, "-o", "./a.js")).stderr).toContain("one of the page's own files");
  expect(readFileSync(join(folder(), "a.js"), "utf8")).toBe("a()");

  const big = { "app.html": "<img src=a.png>", "a.png": Buffer.alloc(17 * 2 ** 20) };
  expect((await run(big, "-o", "big.html")).stderr).toContain(
    "With a.png, the app passes the limit",
  );
  expect(existsSync(join(folder(), "big.html"))).toBe(false);
  const deep = "<span>".repeat(400_000);
  expect((await run({ "app.html": deep }, "-o", "deep.html")).status).toBeLessThan(2);
});
