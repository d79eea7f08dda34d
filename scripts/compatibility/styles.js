// The features that a stylesheet relies on. What is inside @supports, or has a fallback, is not relied on.
import { parse } from "postcss";
import { byName } from "./support.js";

const FUNCTIONS = byName(/^css\.types\.(?:.+\.)?([a-z-]+)$/);
/** @type {[RegExp, string][]} */
const UNITS = [
  [/\ddv[hw]\b/, "viewport_percentage_units_dynamic"],
  [/\dsv[hw]\b/, "viewport_percentage_units_small"],
  [/\dlv[hw]\b/, "viewport_percentage_units_large"],
  [/\dcq[a-z]/, "container_query_length_units"],
  [/\dlh\b/, "lh"],
];

/** @type {(text: string, pattern: RegExp) => string[]} */
const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

/**
 * A browser that cannot parse a declaration keeps the one before it, unless `var()` hides the fault from it.
 * @param {any} declaration
 */
function hasFallback(declaration) {
  const earlier = declaration.prev()?.prop;
  if (earlier === `-webkit-${declaration.prop}`) return true;
  return earlier === declaration.prop && !earlier.startsWith("--") && !declaration.value.includes("var(");
}

/** @type {(node: any, test: (parent: any) => boolean) => boolean} */
const isInside = ({ parent }, test) => Boolean(parent) && (test(parent) || isInside(parent, test));

/**
 * @param {any} node
 * @returns {Generator<string[]>} For each, the browser needs any one of the features.
 */
function* featuresOf(node) {
  if (node.nodes && isInside(node, (parent) => parent.type === "rule")) {
    yield ["css.selectors.nesting"];
    // The first version of nesting could not read a selector that starts with a name.
    if (node.selectors?.[0].match(/^[a-z]/)) yield ["css.selectors.nesting.relaxed"];
  }
  if (node.type === "rule") {
    for (const name of namesIn(node.selector, /:([a-z][a-z-]*)/g)) yield [`css.selectors.${name}`];
    if (/\d of /.test(node.selector)) yield ["css.selectors.nth-child.of_syntax"];
  } else if (node.type === "atrule") {
    yield [`css.at-rules.${node.name}`];
    for (const name of namesIn(node.params, /\(([a-z-]+)/g)) yield [`css.at-rules.${node.name}.${name}`];
    if (/[<>]/.test(node.params)) yield ["css.at-rules.media.range_syntax"];
  } else if (node.type === "decl" && !hasFallback(node)) {
    const property = `css.properties.${node.prop}`;
    yield [property];
    for (const name of namesIn(node.value, /(?<![\w-])([a-z][a-z-]*)/g)) yield [`${property}.${name}`];
    for (const name of namesIn(node.value, /([a-z-]+)\(/g)) yield FUNCTIONS.get(name) ?? [];
    for (const [unit, name] of UNITS) if (unit.test(node.value)) yield [`css.types.length.${name}`];
  }
}

/**
 * @param {string} text
 * @returns {import("./check.js").Use[]}
 */
export function usesInStyles(text) {
  /** @type {import("./check.js").Use[]} */
  const uses = [];
  parse(text).walk((node) => {
    if (isInside(node, (parent) => parent.name === "supports")) return;
    for (const anyOf of featuresOf(node)) uses.push({ line: node.source?.start?.line ?? 0, anyOf });
  });
  return uses;
}
