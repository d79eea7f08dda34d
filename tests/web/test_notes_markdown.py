import pytest

from tabletop.notes.markdown import rendered


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# Ivo\n**lied**\n~~twice~~", "<h2>Ivo</h2>\n<p><strong>lied</strong><br />\n<s>twice</s></p>"),
        ("<img src=x onerror=alert(1)>", "<p>&lt;img src=x onerror=alert(1)&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
        ("[a](JaVa&#83;cript:x)", "<p>[a](JaVaScript:x)</p>"),
        ("<javascript:x>", "<p>&lt;javascript:x&gt;</p>"),
        ("![a](data:image/png;base64,AA)", "<p>![a](data:image/png;base64,AA)</p>"),
        ("[a](//example.org)", "<p>[a](//example.org)</p>"),
        (
            "![map](https://example.org/m.png)",
            '<p>!<a href="https://example.org/m.png" target="_blank" rel="noopener noreferrer">map</a></p>',
        ),
        ("a|\n-:|", '<table>\n<thead>\n<tr>\n<th class="align-right">a</th>\n</tr>\n</thead>\n</table>'),
    ],
)
def test_markdown_runs_nothing_loads_nothing_and_has_no_inline_style(text, html):
    assert rendered(text).strip() == html
