"""Behaviour of individual labs, the notebook widget and panels."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuronbayes import labs, plots
from neuronbayes.labs.parts import bars, block, readout
from neuronbayes.plots import marks
from neuronbayes.plots.panel import Axis, Panel
from tests.plots.test_results import decode_images

DISEASES = ["d1", "d2", "d3"]


@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        (0.01, "crawls"),
        (1, "converges"),
        (10, "converges"),
        (10.15, "η = 10.15 "),
        (10.204, "converges"),
        (10.205, "fails"),
        (20, "fails"),
    ],
)
def test_learning_rate_describes_slow_converged_and_unstable_runs(rate, expected):
    assert expected in labs.learning_rate.respond({"rate": rate})["sentence"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(DISEASES), st.integers(0, 100)), min_size=1, max_size=5))
def test_priors_sum_to_one_after_any_changes(changes):
    values = labs.priors.defaults
    for name, hundredths in changes:
        values = values | {name: hundredths / 100}
        values |= labs.priors.respond(values, name)["values"]
        assert values[name] == hundredths / 100
        assert sum(values[disease] for disease in DISEASES) == pytest.approx(1, abs=1e-12)


def test_priors_typed_in_turn_are_all_kept():
    widget = labs.priors()
    for expected in ([0.5, 0.3, 0.2], [0.1, 0.1, 0.8]):
        for name, value in zip(DISEASES, expected, strict=True):
            widget.fields[name].set_value(value)
        assert [widget.fields[name].get_value() for name in DISEASES] == expected


@pytest.mark.parametrize("changed", [None, "result", ["d1", "likelihoods"]])
def test_prior_is_kept_when_it_is_not_the_latest_change(changed):
    assert "prior was 0.800" in labs.priors.respond({"d1": 0.8}, changed)["sentence"]


def test_invalid_likelihood_marks_its_cell():
    widget = labs.priors()
    cells = widget.fields["likelihoods"].inputs
    cells[6].value = 2
    assert [index for index, cell in enumerate(cells) if "wb-invalid" in cell._dom_classes] == [6]
    cells[6].value = 0.5
    assert not cells[6]._dom_classes


def test_priors_posterior_matches_exact_fractions():
    rows = [[0.5, 0.25, 0.25, 0], [0.1, 0.2, 0.3, 0.4], [0.2, 0.2, 0.2, 0.4]]
    reply = labs.priors.respond({"d1": 0.5, "d2": 0.3, "d3": 0.2, "likelihoods": rows})
    joints = [Fraction(5 * 5, 100), Fraction(3 * 1, 100), Fraction(2 * 2, 100)]
    assert f"its posterior is {float(joints[0] / sum(joints)):.3f}" in reply["sentence"]


def test_priors_explains_an_impossible_result_and_an_empty_row():
    impossible_reply = labs.priors.respond({"likelihoods": [[0, 0.5, 0.5, 0]] * 3})
    assert (
        "no posterior" in impossible_reply["sentence"] and "impossible" in impossible_reply["html"]
    )
    empty_row_reply = labs.priors.respond({"likelihoods": [[0, 0, 0, 0], *[[0.25] * 4] * 2]})
    assert (
        empty_row_reply["html"] is None
        and "Every likelihood of d1 is 0" in empty_row_reply["sentence"]
    )


def test_widget_redraws_updates_linked_controls_and_resets():
    widget = labs.priors()
    initial_html = widget.picture.value
    widget.fields["d1"].set_value(0.9)
    assert widget.picture.value != initial_html
    assert sum(widget.fields[name].get_value() for name in DISEASES) == pytest.approx(1)
    [reset] = [button for button in widget.children[2].children if button.description == "Reset"]
    reset.click()
    assert widget.picture.value == initial_html


@pytest.mark.parametrize("name", labs.names())
def test_preset_buttons_render_the_same_html_as_respond(name):
    lab = labs.find(name)
    widget = lab()
    for button, preset in zip(
        widget.children[2].children, [*lab.presets.values(), {}], strict=True
    ):
        button.click()
        assert lab.respond(preset)["html"] in widget.picture.value


def test_unknown_name_error_lists_valid_names():
    with pytest.raises(ValueError, match="no control 'speed'; it has rate"):
        labs.learning_rate(speed=3)
    with pytest.raises(AttributeError, match="learning-rate"):
        labs.learning_rates()


def test_labels_are_escaped():
    label = "<b>&"
    panel = Panel(label, Axis(label, 0, 1), Axis("y", 0, 1), key=[marks.key(label)])
    fragments = [
        panel.draw(marks.text(0, 0, label)),
        block(label, label),
        plots.show(alt=label).html,
        bars([label], [1]).replace("<b>1", ""),
        readout({label: "1"}).replace("<b>1", ""),
    ]
    for markup in fragments:
        assert label not in markup.replace("&lt;", "") and "&lt;b&gt;&amp;" in markup


def test_panel_transform_matches_matplotlib():
    from matplotlib.figure import Figure

    panel = Panel("Check", Axis("x", -3, 5), Axis("y", 0.01, 100, log=True))
    left, top, width, height = panel.box
    axes = Figure().add_subplot()
    axes.set(xlim=(-3, 5), yscale="log", ylim=(0.01, 100))
    x_fraction, y_fraction = (axes.transScale + axes.transLimits).transform([1.7, 0.3])
    [point] = panel.transform_points(1.7, 0.3)
    assert point == pytest.approx(
        (left + x_fraction * width, top + (1 - y_fraction) * height), abs=0.06
    )


@pytest.mark.parametrize("name", labs.names())
def test_widget_initially_shows_the_default_frame(name):
    lab = labs.find(name)
    assert lab.respond({})["html"] in lab().picture.value


def test_play_starts_from_the_slider_value_and_follows_reset():
    widget = labs.race(updates=50)
    field = widget.fields["updates"]
    play = field.view.children[-1]
    play.set_state({"playing": True, "value": 1})
    assert "after 51 updates" in widget.picture.value
    widget.children[2].children[-1].click()
    assert (field.get_value(), play.playing) == (50, False)
    play.set_state({"playing": True, "value": 3})
    assert field.get_value() == 52


def test_play_stops_at_the_end_and_then_restarts():
    field = labs.race(updates=98).fields["updates"]
    play = field.view.children[-1]
    play.set_state({"playing": True, "value": 5})
    play.set_state({"value": 6})  # a tick that was sent before the browser saw the stop
    assert (field.get_value(), play.playing) == (100, False)
    play.set_state({"playing": True, "value": 7})
    play.set_state({"value": 8})
    assert (field.get_value(), play.playing) == (1, True)
    play.set_state({"playing": False, "value": 0})
    assert field.get_value() == 0


def test_typing_a_value_stops_play():
    field = labs.race().fields["updates"]
    play = field.view.children[-1]
    play.set_state({"playing": True, "value": 1})
    assert play.playing
    field.set_value(30)
    assert not play.playing


@pytest.mark.parametrize("name", labs.names())
def test_stored_output_has_a_small_reproducible_picture(name):
    lab = labs.find(name)
    html = lab()._repr_mimebundle_()["text/html"]
    assert html == lab()._repr_mimebundle_()["text/html"] and len(html) < 60_000
    assert not re.search("<svg|<style|<button|<i style| download=", html)
    assert len(decode_images(html)) == lab.respond({})["html"].count('viewBox="0 0 ')
