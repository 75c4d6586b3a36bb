"""The pipeline and cross-validation against scikit-learn's, from the same data frame."""

import io
from functools import partial

import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from neuronbayes import comparison, datasets
from tests.benchmarks.read_csv import make_sample_file
from tests.benchmarks.report import Row, format_duration, measure_best_times


def build_rival():
    """Return the scikit-learn pipeline with the same imputation, scaling, encoding and penalty."""
    imputer = SimpleImputer(strategy="median", add_indicator=True)
    encoder = make_column_transformer(
        (make_pipeline(imputer, StandardScaler()), make_column_selector(dtype_include="number")),
        (OneHotEncoder(drop="first"), make_column_selector(dtype_exclude="number")),
    )
    return make_pipeline(encoder, LogisticRegression(solver="newton-cholesky"))


def fit_frame(frame):
    return comparison.fit_pipeline(datasets.from_dataframe(frame, "churn"))


def cross_validate_frame(frame):
    return comparison.cross_validate(datasets.from_dataframe(frame, "churn"), fold_count=5)


def run_benchmark():
    for row_count in (300, 10_000, 100_000):
        frame = pd.read_csv(io.BytesIO(make_sample_file(row_count))).drop(columns="id")
        X, y = frame.drop(columns="churn"), frame["churn"]
        pipeline, rival = fit_frame(frame), build_rival().fit(X, y)
        for description, *functions in [
            ("fit_pipeline", partial(fit_frame, frame), partial(rival.fit, X, y)),
            ("predict_proba", partial(pipeline.predict_proba, X), partial(rival.predict_proba, X)),
            (
                "cross_validate",
                partial(cross_validate_frame, frame),
                partial(cross_validate, build_rival(), X, y, cv=5),
            ),
        ]:
            seconds, baseline = measure_best_times(*functions, min_seconds=0, min_rounds=2)
            durations = format_duration(seconds), format_duration(baseline)
            name, result = f"{description}, {row_count:,} × 19", f"{baseline / seconds:.1f}x"
            yield Row(name, *durations, result, "1x", seconds <= baseline)
