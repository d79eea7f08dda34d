import pytest

from tabletop.screens.notes import markdown
from tabletop.screens.notes.markdown import rendered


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


@pytest.mark.parametrize("marker", ["- " * 10, ">" * 20], ids=["lists", "quotations"])
def test_a_text_nested_too_deeply_is_shown_whole_as_plain_text(marker):
    html = rendered(f"{marker}deep\n\nThe end")
    assert "nested too deeply" in html
    assert "deep\n\nThe end" in html


@pytest.mark.parametrize("marker", ["- " * 9, ">" * 19], ids=["lists", "quotations"])
def test_a_text_nested_as_deeply_as_it_may_be_is_drawn(marker):
    assert "<em>deep</em>" in rendered(f"{marker}*deep*")


def test_the_cache_forgets_by_size_even_texts_that_draw_nothing():
    first = markdown._with_its_text("The first")
    assert markdown._with_its_text("The first") is first
    for number in range(50):
        rendered(f"[{number}]: https://example.org '{'🎲' * 49_000}'")
    assert markdown._with_its_text("The first") is not first
