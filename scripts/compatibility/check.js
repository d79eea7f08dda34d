// Fails if a page relies on a feature that one of the oldest supported browsers lacks.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { readScript } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { lacking } from "./support.js";

/** @typedef {{ line: number, anyOf: string[] }} Use */
/** @typedef {Record<string, string>} Excuses A feature's name also stands for its values. */

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
const { playing, screen } = JSON.parse(read(process.argv[2] ?? "scripts/compatibility/browsers.json"));

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name).replaceAll("\\", "/")));

/**
 * @param {string} text
 * @returns {Use[]}
 */
function usesInMarkup(text) {
  return [...text.matchAll(/<([a-z]+)([^<>]*)/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const line = text.slice(0, index).split("\n").length;
    const names = [...rest.replace(/"[^"]*"|{%.*?%}|{{.*?}}/g, " ").matchAll(/\s([a-z]+)\b(?!-)/g)];
    const paths = names.flatMap(([, name]) => [`elements.${tag}.${name}`, `global_attributes.${name}`]);
    return [`elements.${tag}`, ...paths].map((path) => ({ line, anyOf: [`html.${path}`] }));
  });
}

/** @param {string} file */
function usesIn(file) {
  if (file.endsWith(".css")) return usesInStyles(read(file));
  if (file.endsWith(".js")) return readScript(read(file)).uses;
  return file.endsWith(".html") ? usesInMarkup(read(file)) : [];
}

/**
 * These templates, the stylesheets and scripts that they name, and whatever the scripts import.
 * @param {string[]} templates
 */
function loadedBy(templates) {
  const named = templates.flatMap((file) => [...read(file).matchAll(/["']((?:css|js)\/[^"']+)["']/g)]);
  const files = new Set([...templates, ...named.map(([, path]) => join("static", path))]);
  for (const file of files) {
    if (!file.endsWith(".js")) continue;
    for (const path of readScript(read(file)).imports) files.add(join(dirname(file), path));
  }
  return [...files];
}

/**
 * @param {string[]} files
 * @param {{ browsers: import("./support.js").Browsers, optional: Excuses, replaced?: Excuses }} audience
 */
function* problems(files, { browsers, optional, replaced = {} }) {
  const unused = new Set(Object.keys(optional));
  for (const file of files) {
    for (const { line, anyOf } of usesIn(file)) {
      const lacks = anyOf.map((feature) => lacking(feature, browsers));
      if (!anyOf.length || lacks.some((names) => !names.length)) continue;
      // A browser test takes the `replaced` features away, and sees that the page is laid out the same.
      if (file.endsWith(".css") && anyOf[0] in replaced) continue;
      const excuse = Object.keys(optional).find((name) => `${anyOf[0]}.`.startsWith(`${name}.`));
      if (excuse) unused.delete(excuse);
      else yield `${file}:${line}: ${anyOf[0]} is not in ${lacks[0].join(", ")}.`;
    }
  }
  for (const excuse of unused) yield `${excuse} is listed as optional, but nothing needs that.`;
}

const everything = [...filesIn("static"), ...filesIn("templates")];
const ofScreen = everything.filter((file) => screen.templates.some((pattern) => file.match(`^${pattern}$`)));
const found = new Set([...problems(everything, playing), ...problems(loadedBy(ofScreen), screen)]);
console.log([...found, `Features that a supported browser lacks: ${found.size}`].join("\n"));
process.exitCode = found.size ? 1 : 0;
