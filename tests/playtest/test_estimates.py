from math import inf

import pytest

from tableside.playtest.estimates import Mean, ratio, t_critical


def mean_of(samples):
    mean = Mean()
    for sample in samples:
        mean.add(sample)
    return mean


@pytest.mark.parametrize(
    ("samples", "printed"), [(5, 2.776), (11, 2.228), (31, 2.042), (121, 1.98)]
)
def test_critical_values_match_the_printed_t_table(samples, printed):
    assert t_critical(samples) == pytest.approx(printed, rel=0.001)


def test_an_interval_is_t_standard_errors_wide():
    # The variance of 1 to 5 is 2.5, so the standard error is the root of a half.
    estimate = mean_of([1, 2, 3, 4, 5]).estimate()
    assert (estimate.value, estimate.margin) == pytest.approx((3, 2.776 * 0.5**0.5), rel=0.001)


def test_a_handful_of_samples_is_never_clear():
    estimate = mean_of([9, 9, 9, 9]).estimate()
    assert (estimate.margin, estimate.clear) == (inf, False)


def test_a_ratio_to_a_constant_is_the_scaled_mean():
    top, bottom = [1, 2, 3, 4, 5], [2] * 5
    found = ratio(mean_of(top), mean_of(bottom), mean_of([-1, 0, 1, 2, 3]))
    assert (found.value, found.margin) == pytest.approx((1.5, 2.776 * 0.5**0.5 / 2), rel=0.001)


def test_a_ratio_of_means_that_move_together_is_exact():
    bottom = [3, 4, 5, 6, 7]
    found = ratio(mean_of([2 * x for x in bottom]), mean_of(bottom), mean_of(bottom))
    assert (found.low, found.high) == pytest.approx((2, 2))


def test_there_is_no_ratio_to_what_may_be_zero():
    noise = mean_of([-2, -1, 0, 1, 3])
    assert ratio(noise, noise, mean_of([0] * 5)) is None
