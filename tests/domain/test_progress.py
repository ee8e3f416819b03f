from tagger_app.domain.progress import Pace, Progress


def test_rate_and_time_left_follow_the_recent_pace():
    pace = Pace()
    assert pace.describe(Progress("Analysing", 0, 10_000), 0) == "Analysing: 0 of 10,000"
    for second in range(1, 101):
        done = 100 * min(second, 50) + 10 * max(second - 50, 0)
        text = pace.describe(Progress("Analysing", done, 10_000), second)
    assert text == "Analysing: 5,500 of 10,000, 10 a second, 8 minutes left"
    assert pace.describe(Progress("Saving", 5, 10), 101) == "Saving: 5 of 10"
