// MDN's compatibility data, with each feature known by its dotted path.
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @typedef {Record<string, number>} Browsers The oldest version of each browser, by MDN's name for it. */

/** @type {Map<string, any>} */
export const features = new Map();

/**
 * @param {any} node
 * @param {string} path
 */
function collect(node, path) {
  if (node.__compat) features.set(path, node.__compat);
  for (const [name, child] of Object.entries(node)) {
    if (name !== "__compat") collect(child, `${path}.${name}`);
  }
}

for (const area of ["api", "css", "html", "javascript"]) collect(data[area], area);

// MDN records this as the end of a partial implementation, not as a feature.
const nesting = Object.entries(data.css.selectors.nesting.__compat.support);
features.set("css.selectors.nesting.relaxed", {
  support: Object.fromEntries(
    nesting.map(([browser, ranges]) => [
      browser,
      [ranges].flat().filter((range) => !range.partial_implementation),
    ]),
  ),
});

/**
 * A version like "≤18" is the latest in which the feature may have come.
 * @param {string | false | undefined} version
 */
const numbered = (version) => Number.parseFloat(String(version).replace("≤", ""));

/**
 * @param {string} feature
 * @param {string} browser
 * @param {number} version
 */
function has(feature, browser, version) {
  return [features.get(feature).support[browser] ?? []]
    .flat()
    .filter((range) => !(range.prefix || range.alternative_name || range.flags))
    .some(
      (range) => numbered(range.version_added) <= version && !(numbered(range.version_removed) <= version),
    );
}

/**
 * The browsers that lack a feature. One that MDN does not list is taken to be the project's own name.
 * @param {string} feature
 * @param {Browsers} browsers
 */
export function lacking(feature, browsers) {
  if (!features.has(feature)) return [];
  return Object.entries(browsers)
    .filter(([browser, version]) => !has(feature, browser, version))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}

/**
 * The features whose path fits, by the name that the pattern captures.
 * @param {RegExp} pattern
 */
export function byName(pattern) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  for (const feature of features.keys()) {
    const name = feature.match(pattern)?.[1];
    if (name) found.set(name, [...(found.get(name) ?? []), feature]);
  }
  return found;
}
