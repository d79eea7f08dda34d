"""Runs axe-core on whatever a page shows, in both themes, and keeps what it reports."""

from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, URLResolver, get_resolver, resolve

# Every rule of axe's usual run, best practices included, and WCAG 2.2's size of targets.
# A theme changes only colours, so the second is given only the rules that read them.
RUN = """async () => {
  const themes = {
    dark: { rules: { "target-size": { enabled: true } } },
    light: { runOnly: ["color-contrast", "link-in-text-block"] },
  };
  const found = [];
  for (const [theme, options] of Object.entries(themes)) {
    document.documentElement.dataset.theme = theme;
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    for (const { id, nodes } of violations) {
      for (const node of nodes) found.push([`${id} (${theme}) at ${node.target}`, node.failureSummary]);
    }
  }
  return found;
}"""

# iOS zooms in on a field whose text is smaller than this, and stays zoomed.
SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((field) => !["checkbox", "radio", "hidden", "file", "range"].includes(field.type))
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => `${field.parentElement.className} > ${field.localName}.${field.className} ${field.name}`)"""


class Audit:
    def __init__(self):
        self.routes = set()
        self._faults = {}

    def look(self, page, state=""):
        page.wait_for_load_state()
        page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")
        if page.evaluate("!window.axe"):
            page.evaluate(AXE_SCRIPT)
        path = urlsplit(page.url).path
        self.routes.add(_route(path))
        where = f"{path} {state}, {page.viewport_size['width']} px"
        for fault, advice in page.evaluate(RUN):
            self._faults.setdefault(fault, f"{where}\n{advice}")
        for field in _small_fields(page):
            self._faults.setdefault(f"A field under 16 px: {field}", where)

    def visit(self, page, *addresses):
        for address in addresses:
            assert page.goto(address).ok, address
            self.look(page)

    def visit_error(self, page, address, status):
        assert page.goto(address).status == status, address
        page.errors[:] = [error for error in page.errors if f"status of {status}" not in error]
        self.look(page)

    def finish(self):
        """Fails with every fault at once, since a run is slow."""
        report = "\n\n".join(f"{fault}\n{details}" for fault, details in self._faults.items())
        if report:
            raise AssertionError(report)


def _small_fields(page):
    """As on a touch screen, which a laptop's page is also seen on."""
    if page.evaluate("matchMedia('(pointer: coarse)').matches"):
        return page.evaluate(SMALL_FIELDS)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    found = page.evaluate(SMALL_FIELDS)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    return found


def _route(path):
    try:
        return resolve(path).view_name
    except Resolver404:
        return None


def named_routes(resolver=None, prefix=""):
    for route in (resolver or get_resolver()).url_patterns:
        if not isinstance(route, URLResolver):
            yield from [prefix + route.name] if route.name else []
        elif not str(route.pattern).startswith("api/"):
            yield from named_routes(route, f"{route.namespace}:" if route.namespace else prefix)
