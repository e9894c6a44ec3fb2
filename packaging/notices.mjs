// Prints the licences of the other people's code that is inside the program: the npm packages that
// the web files are built from, and the libraries whose headers are compiled in. Runs on Node 18.
import { readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(path, "utf8");
const debian = [
  "libboost1.81-dev",
  "libcli11-dev",
  "libfmt-dev",
  "libsimdjson-dev",
  "libspdlog-dev",
];

function npmNotice(folder, { version, license }) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice|copying)/i.test(name));
  if (files.length === 0 && !license) throw new Error(`${folder} names no licence.`);
  const texts = files.map((name) => read(`${folder}/${name}`));
  return [
    `${folder.replace(/.*node_modules\//, "")} ${version}`,
    texts.join("\n") || `Licence: ${license}`,
  ];
}

const { packages } = JSON.parse(read("package-lock.json"));
const notices = [
  ...Object.entries(packages)
    .filter(
      ([folder, { dev, optional, devOptional }]) => folder && !dev && !optional && !devOptional,
    )
    .map(([folder, entry]) => npmNotice(folder, entry)),
  ...debian.map((name) => [name, read(`/usr/share/doc/${name}/copyright`)]),
  ["Natural Earth", "The map's outlines are from Natural Earth, which is in the public domain."],
];

console.log(
  "Vitrine holds code of these. The libraries that it loads come with their own notices.",
);
for (const [title, text] of notices) console.log(`\n${"=".repeat(80)}\n${title}\n\n${text.trim()}`);
