// What the sandbox lets through. `declared` and `undeclared` are origins that both answer.
import { same, until, violations } from "./client.js";

/** Resolves with whether the element loaded. */
const add = (tag, properties) =>
  new Promise((resolve) => {
    const element = Object.assign(document.createElement(tag), properties, { hidden: true });
    element.onload = () => resolve(true);
    element.onerror = () => resolve(false);
    document.body.append(element);
  });

const succeeds = (promise) =>
  promise.then(
    () => true,
    () => false,
  );

const loaders = {
  "connect-src": (origin) => succeeds(fetch(`${origin}/data`)),
  "script-src": (origin) => add("script", { src: `${origin}/script.js` }),
  "style-src": (origin) => add("link", { rel: "stylesheet", href: `${origin}/style.css` }),
  "img-src": (origin) => add("img", { src: `${origin}/image` }),
  "media-src": (origin) => add("audio", { src: `${origin}/sound`, preload: "auto" }),
  "font-src": (origin) => succeeds(new FontFace("x", `url(${origin}/font)`).load()),
};

const violation = (directive, uri) =>
  violations.find(
    ({ effectiveDirective, blockedURI }) =>
      effectiveDirective.startsWith(directive) && blockedURI.startsWith(uri),
  );
const blocked = (directive, uri) =>
  until(`${directive} to block ${uri}`, () => violation(directive, uri));

async function blocksAll(origin) {
  for (const [directive, load] of Object.entries(loaders)) {
    same([directive, await load(origin)], [directive, false]);
    await blocked(directive, origin);
  }
}

function setBase(origin) {
  const base = Object.assign(document.createElement("base"), { href: `${origin}/` });
  document.head.append(base);
  const taken = document.baseURI === `${origin}/`;
  base.remove();
  return taken;
}

/** For the app whose resource lists `declared` under all four keys. */
export const withDomains = ({ declared, undeclared }) => ({
  async "declared-domains"() {
    for (const [directive, load] of Object.entries(loaders)) {
      const loaded = await load(declared);
      // The site has no real sound or font. Its log shows that they were asked for.
      if (!/media|font/.test(directive)) same([directive, loaded], [directive, true]);
      same(violation(directive, declared)?.blockedURI, undefined);
    }
  },
  "undeclared-domains": () => blocksAll(undeclared),
  async "frame-src"() {
    let spoke = false;
    addEventListener("message", ({ data }) => {
      spoke ||= data === "framed";
    });
    add("iframe", { src: `${declared}/frame.html` });
    add("iframe", { src: `${undeclared}/frame.html` });
    await until("the declared frame", () => spoke);
    await blocked("frame-src", undeclared);
  },
  "base-uri": () => same([setBase(declared), setBase(undeclared)], [true, false]),
  async "object-src"() {
    const object = Object.assign(document.createElement("object"), { data: `${declared}/object` });
    document.body.append(object);
    await blocked("object-src", declared).finally(() => object.remove());
  },
});

/** For the app whose resource has no `csp`. */
export const withoutDomains = ({ declared: origin }) => ({
  async "default-policy"() {
    await blocksAll(origin);
    add("iframe", { src: `${origin}/frame.html` });
    await blocked("frame-src", origin);
    same(setBase(origin), false);
    same(await succeeds((async () => new Function("return 1"))()), false);
    const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
    same(await succeeds(WebAssembly.compile(emptyModule)), false);
  },
  async "local-sources"() {
    const blob = (text, type) => URL.createObjectURL(new Blob([text], { type }));
    const data = (text, type) => `data:${type},${encodeURIComponent(text)}`;
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
    for (const address of [blob, data]) {
      const loaded = await Promise.all([
        add("script", { src: address("void 0", "text/javascript") }),
        add("link", { rel: "stylesheet", href: address("a{}", "text/css") }),
        add("img", { src: address(svg, "image/svg+xml") }),
      ]);
      same(loaded, [true, true, true]);
    }
    const worker = new Worker(blob("postMessage('working')", "text/javascript"));
    const { data: said } = await new Promise((resolve) => {
      worker.onmessage = worker.onerror = resolve;
    });
    same(said, "working");
  },
});
