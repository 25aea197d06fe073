import pytest
from statsmodels.stats.proportion import proportion_confint

from whosays.core.scores import wilson_interval


@pytest.mark.parametrize("counts", [(0, 7), (2, 2), (90, 100)])
def test_wilsons_interval_matches_statsmodels(counts):
    assert wilson_interval(*counts) == pytest.approx(proportion_confint(*counts, method="wilson"))


def test_nothing_counted_says_nothing():
    assert wilson_interval(0, 0) == pytest.approx((0, 1))
