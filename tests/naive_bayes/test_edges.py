"""Edge cases and input validation of the naive Bayes models."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

from neuronbayes.naive_bayes import fit_bernoulli, fit_categorical, fit_gaussian, fit_multinomial

X = np.array([[1, 0], [1, 1], [0, 0], [1, 0], [0, 1], [0, 1], [1, 1], [0, 0], [0, 1]])
Y = np.array([0, 0, 0, 0, 1, 1, 1, 1, 1])
WEATHER = [["sun", 1], ["sun", 2], ["rain", 1], ["rain", 1], ["snow", 2]]
PLAYED = ["yes", "yes", "yes", "no", "no"]
fit_shared_variance = partial(fit_gaussian, shared_variance=True)
parametrize_models = pytest.mark.parametrize(
    "fit", [fit_bernoulli, fit_multinomial, fit_gaussian, fit_shared_variance, fit_categorical]
)


@parametrize_models
@pytest.mark.parametrize("labels", [(-1, 1), (1, 2), (False, True), ("ham", "spam")])
def test_label_types_and_column_vectors_are_accepted(fit, labels):
    reference, model = fit(X, Y), fit(X.tolist(), np.take(labels, Y)[:, None])
    assert_allclose(model.predict_proba(X), reference.predict_proba(X))
    assert_array_equal(model.predict(X), np.take(labels, reference.predict(X)), strict=True)


@parametrize_models
def test_arguments_are_not_mutated(fit):
    read_only = X.astype(float)
    read_only.flags.writeable = False
    assert fit(read_only, Y).weights_of_evidence(read_only).shape == X.shape


@parametrize_models
def test_single_example_class_has_finite_log_odds(fit):
    rows = [[0, 0], [0, 0], [0, 1], [1, 0], [1, 1]]
    model = fit(rows, [0, 0, 0, 0, 1], priors=[0.5, 0.5])
    assert np.isfinite(model.log_odds(rows)).all()
    assert model.log_odds([[1, 1]]) >= 0


@parametrize_models
def test_priors_accept_mappings_and_zeros(fit):
    y = pd.Series(np.take(["a", "b"], Y))
    assert_allclose(fit(X, y, priors={"b": 0.9, "a": 0.1}).priors, [0.1, 0.9])
    assert_allclose(fit(X, y, priors=y.value_counts(normalize=True)).priors, [4 / 9, 5 / 9])
    assert_array_equal(fit(X, y, priors=[0, 1]).predict_proba(X)[:, 1], 1)


@parametrize_models
def test_data_frame_column_order_is_validated(fit):
    frame = pd.DataFrame(X, columns=["<b>&", "free"])
    model = fit(frame, Y)
    assert_allclose(model.predict_proba(frame), model.predict_proba(X))
    assert "&lt;b&gt;&amp;" in model._repr_html_()
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[["free", "<b>&"]])


@parametrize_models
@pytest.mark.parametrize(
    ("features", "labels", "message"),
    [
        (X, np.zeros(9), "one class"),
        (X, np.linspace(0, 1, 9), "measurement"),
        (X, Y[:-1], "8 values, but there are 9 rows"),
        (X.T, Y, "transposed"),
        (X[:, 0], Y, r"shape \(9,\)"),
        ([], [], "empty"),
        ([[0, 1], [1]], [0, 1], "ragged.* row 1"),
        ([[0, 1], [1, np.nan]], [0, 1], "nan in row 1, column 1"),
        (np.array([[0, 1], [np.inf, 0]]), [0, 1], "inf in row 1, column 0"),
        ([[0, 1], [1, None]], [0, 1], "row 1, column 1"),
        ([[0, 1], [1, "?"]], [0, 1], "row 1, column 1"),
        (X[:2], [0, np.nan], "no label in row 1"),
        (csr_array(X), Y, "toarray"),
    ],
)
def test_invalid_training_data_raises(fit, features, labels, message):
    with pytest.raises(ValueError, match=message):
        fit(features, labels)


@parametrize_models
def test_invalid_prediction_input_raises(fit):
    model = fit(X, Y)
    for method in (model.predict, model.predict_proba, model.log_odds, model.weights_of_evidence):
        with pytest.raises(ValueError, match="3 features, but the model has 2"):
            method([[0, 1, 0]])
        with pytest.raises(ValueError, match="nan in row 0, column 1"):
            method([[0, np.nan]])
    three_class_model = fit(X, np.arange(9) % 3)
    for method in (
        three_class_model.as_neuron,
        partial(three_class_model.log_odds, X),
        partial(three_class_model.weights_of_evidence, X),
    ):
        with pytest.raises(ValueError, match="3 classes"):
            method()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_bernoulli(2.0 * X, Y), "2 in row 0, column 0.*X > 0"),
        (lambda: fit_bernoulli(X / 2, Y), "0.5 in row 0"),
        (lambda: fit_multinomial(X - 1.0, Y), "-1 in row 0, column 1.*negative"),
        (lambda: fit_multinomial(X, Y, alpha=-1), "alpha is -1"),
        (lambda: fit_multinomial([[0], [1]], ["a", "b"], alpha=0), "'a' has no words"),
        (lambda: fit_multinomial(X, Y, priors=[40, 60]), "percentages"),
        (lambda: fit_multinomial(X, Y, priors=[0.2, 0.3, 0.5]), "2 classes"),
        (lambda: fit_multinomial(X, Y, priors={0: 0.5, 2: 0.5}), "priors has the keys"),
        (lambda: fit_multinomial(X, Y, feature_names=["a"]), "2 columns"),
        (lambda: fit_multinomial(X, Y, priors=[0, 1]).as_neuron(), "prior of 0"),
        (lambda: fit_gaussian(X, Y).as_neuron(), "shared_variance=True"),
        (lambda: fit_gaussian(X, Y).as_softmax(), "shared_variance=True"),
        (lambda: fit_gaussian(X, Y, var_smoothing=-1), "var_smoothing is -1"),
        (lambda: fit_multinomial(np.eye(3), [0, 1, 2], alpha=0).as_softmax(), "alpha above 0"),
        (lambda: fit_bernoulli(np.eye(3), [0, 1, 2], alpha=0).as_softmax(), "alpha above 0"),
        (lambda: fit_categorical(np.eye(3), [0, 1, 2], alpha=0).as_softmax(), "alpha above 0"),
        (lambda: fit_categorical(np.arange(20_000)[:, None], [0, 1] * 10_000), "limit is 10,000"),
        (lambda: fit_categorical(WEATHER, PLAYED).predict([["sun", "1"]]), "Column 1"),
    ],
)
def test_model_specific_invalid_arguments_raise(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_invalid_value_in_last_block_reports_its_index():
    counts = np.zeros((100_000, 2))
    counts[5, 0], counts[99_999, 1] = -0.0, -3
    with pytest.raises(ValueError, match="-3 in row 99999, column 1"):
        fit_multinomial(counts, np.arange(100_000) % 2)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("value", [-0.0, 0.1, 1e100])
def test_valid_counts_outside_the_fast_check_are_accepted(value, order):
    counts = np.array([[1, 2], [3, value]], order=order)
    assert_array_equal(fit_multinomial(counts, [0, 1]).counts, counts)
    assert fit_bernoulli(np.array([[1, -0.0], [0, 1]], order=order), [0, 1]).counts.trace() == 2


@pytest.mark.parametrize("fit", [fit_bernoulli, fit_multinomial])
@pytest.mark.parametrize("value", [-5e-324, np.nextafter(1e100, np.inf), np.inf, np.nan])
def test_values_just_outside_the_domain_are_rejected(fit, value):
    with pytest.raises(ValueError, match="row 1, column 1"):
        fit(np.array([[1, 0], [0, value]]), [0, 1])


def test_blocks_of_one_class_are_counted():
    y = np.arange(3).repeat(10_000)
    counts = np.random.default_rng(0).poisson(1 + y[:, None], (len(y), 2))
    assert_array_equal(fit_multinomial(counts, y).counts, counts.reshape(3, -1, 2).sum(axis=1))


def test_empty_document_returns_prior_and_unseen_word_is_smoothed():
    model = fit_multinomial([[3, 1, 0], [1, 2, 0], [0, 0, 0]], ["ham", "spam", "spam"])
    assert_allclose(model.predict_proba([[0, 0, 0]]), [[1 / 3, 2 / 3]])
    assert_allclose(model.weights_of_evidence([[0, 0, 1]]), [[0, 0, math.log(7 / 6)]])


def test_50_000_word_document_does_not_underflow():
    model = fit_multinomial([[2, 1], [1, 2]], [0, 1])
    assert_allclose(model.predict_proba([[25_000, 25_001]]), [[0.4, 0.6]], rtol=1e-10)
    assert_allclose(model.log_odds([[50_000, 0]]), 50_000 * math.log(2 / 3))


def test_zero_alpha_gives_zero_posterior_for_unseen_word():
    model = fit_multinomial([[2, 2, 0, 0], [1, 0, 3, 0]], [0, 1], alpha=0)
    rows = [[1, 0, 0, 0], [1, 1, 0, 0]]
    assert_allclose(model.predict_proba(rows), [[2 / 3, 1 / 3], [1, 0]])
    assert_allclose(model.weights_of_evidence(rows)[1], [math.log(0.5), -math.inf, 0, 0])
    for method in (model.predict, model.weights_of_evidence):
        with pytest.raises(ValueError, match=r"Row 1 .* impossible in every class"):
            method([[1, 0, 0, 0], [0, 1, 1, 0]])


@pytest.mark.parametrize("fit", [fit_bernoulli, fit_categorical])
def test_zero_alpha_gives_zero_posterior_for_unseen_absence(fit):
    model = fit([[1], [1], [1], [0]], [0, 0, 1, 1], alpha=0)
    assert_allclose(model.predict_proba([[1], [0]]), [[2 / 3, 1 / 3], [0, 1]])
    assert_allclose(model.weights_of_evidence([[1], [0]]), [[math.log(0.5)], [math.inf]])
    with pytest.raises(ValueError, match="alpha above 0"):
        model.as_neuron()
    small_alpha_model = fit([[1], [1], [1], [0]], [0, 0, 1, 1], alpha=1e-20)
    assert_allclose(small_alpha_model.log_odds([[0]]), math.log(1e20))


@pytest.mark.parametrize("fit", [fit_gaussian, fit_shared_variance])
def test_gaussian_is_invariant_to_constant_features_and_scale(fit):
    expected = fit(X, Y).predict_proba(X)
    model = fit(np.c_[X, np.full(9, 0.1)], Y)
    assert_allclose(model.predict_proba(np.c_[X, np.full(9, 1e6)]), expected, rtol=1e-12)
    assert_allclose(fit(X * [1e9, 1e-9], Y).predict_proba(X * [1e9, 1e-9]), expected)
    assert_allclose(fit(np.ones((9, 1)), Y).predict_proba([[5]]), [[4 / 9, 5 / 9]])


def test_extreme_outliers_are_classified_correctly():
    assert fit_shared_variance(X, Y).predict([[1e30, 0], [-1e30, 0]]).tolist() == [0, 1]


@pytest.mark.parametrize("container", [list, pd.DataFrame])
def test_string_and_unseen_categories(container):
    model = fit_categorical(container(WEATHER), PLAYED)
    rows = container([["sun", 2], ["hail", 2], ["hail", 7]])
    sun_weight, two_weight = math.log((3 / 6) / (1 / 5)), math.log((2 / 5) / (2 / 4))
    assert model.categories == (("rain", "snow", "sun"), (1, 2))
    assert_allclose(
        model.weights_of_evidence(rows), [[sun_weight, two_weight], [0, two_weight], [0, 0]]
    )
    assert_allclose(model.predict_proba(rows)[2], [0.4, 0.6])
    assert_allclose(model.as_neuron().scores(model.one_hot(rows)), model.log_odds(rows))


@pytest.mark.parametrize("codes", [(0, 7), (255, 256), (0, 65_536), (-1, 65_535), (0.25, 0.5)])
def test_predictions_are_invariant_to_category_codes(codes):
    model = fit_categorical(np.take(codes, X), Y)
    assert_allclose(model.predict_proba(np.take(codes, X)), fit_categorical(X, Y).predict_proba(X))
    assert_allclose(model.predict_proba(np.full((9, 2), 3))[0], model.priors)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 1.7e308])
@pytest.mark.parametrize("fit", [fit_bernoulli, fit_multinomial, fit_gaussian])
def test_an_invalid_value_in_the_last_block_is_refused_without_a_warning(fit, value):
    X = (np.random.default_rng(0).random((9000, 3)) < 0.5).astype(float)
    y = np.arange(len(X)) % 2
    model = fit(X, y)
    X[-2:] = value
    for function in (lambda X: fit(X, y), model.predict_proba, model.log_likelihood):
        with pytest.raises(ValueError, match="row 8998, column 0"):
            function(X)
