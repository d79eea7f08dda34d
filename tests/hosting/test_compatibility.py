"""The check against MDN's data notices a feature that is too new."""

import json
import shutil
import subprocess

import pytest

from scripts.run import ROOT

pytestmark = pytest.mark.skipif(not (ROOT / "node_modules").exists(), reason="It needs `npm ci`.")

TOO_NEW = {
    "css/a.css": ("a { color: light-dark(red, blue) }", "light-dark is not in Safari on iOS 17"),
    "css/b.css": ("a { b { color: red } }", "nesting.relaxed is not in Safari on iOS 17"),
    "css/c.css": ("a { -webkit-user-select: none; user-select: none; text-wrap: balance }", "text-wrap"),
    "css/screen.css": ("a { & b { color: red } }", "nesting is not in Chrome 103"),
    "js/a.js": ("document.body.checkVisibility()", "checkVisibility is not in Safari on iOS 17"),
    "js/b.js": ("Object.groupBy([], String)", "groupBy is not in Safari on iOS 17"),
    "js/c.js": ("new Map().values().map(String)", "Iterator.map is not in"),
    "js/imported.js": ("[].toSorted()", "toSorted is not in Chrome 103"),
    "a.html": ('<dialog closedby="any">', "closedby is not in"),
}
FINE = {
    "css/d.css": "@supports (color: light-dark(red, blue)) { a { color: light-dark(red, blue) } }",
    "js/screen.js": 'import "./imported.js";',
    "js/d.js": "[].toSorted()",
}


def test_each_kind_of_use_is_named_with_its_file_and_the_browser_that_lacks_it(tmp_path):
    for name, text in ({name: text for name, (text, _) in TOO_NEW.items()} | FINE).items():
        (tmp_path / "static" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "static" / name).write_text(text)
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/base.html").write_text("'css/screen.css' 'js/screen.js'")
    listed = json.loads((ROOT / "scripts/compatibility/browsers.json").read_text())
    listed["playing"]["optional"] = listed["screen"]["optional"] = {}
    (tmp_path / "browsers.json").write_text(json.dumps(listed))
    command = [shutil.which("node"), ROOT / "scripts/compatibility/check.js", "browsers.json"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    named = dict(line.removeprefix("static/").split(":", 1) for line in result.stdout.splitlines()[:-1])
    assert (result.returncode, named.keys()) == (1, TOO_NEW.keys())
    assert [name for name, (_, saying) in TOO_NEW.items() if saying not in named[name]] == []
