import pytest

from rules.common.durations import in_words, seconds_in


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ""),
        ("10 Minutes", "10 minutes"),
        ("90m", "1 hour 30 minutes"),
        ("1.5 hrs", "1 hour 30 minutes"),
        ("an hour and 5 mins", "1 hour 5 minutes"),
        ("1d, 2h3s", "1 day 2 hours 3 seconds"),
        ("week", "7 days"),
    ],
)
def test_a_time_is_read_as_people_write_it(text, words):
    assert in_words(seconds_in(text)) == words
    assert seconds_in(words) == seconds_in(text)


@pytest.mark.parametrize("text", ["10", "soon", "1 month", "500 ms", "-1 hour", "1h " * 50])
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="such as 10 minutes"):
        seconds_in(text)
