"""Labs in a real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from neuronbayes import bayes, labs, plots
from neuronbayes.plots.static_html import to_static_html
from tests.browser.support import create_context
from tests.browser.test_own_data import check_first_file, check_second_file_and_reset
from tests.hosts import run_notebook, start_jupyterlab


def read_live_regions(cdp_session):
    """Return the text of each status region in the accessibility tree, by DOM node id."""
    nodes = {
        node["nodeId"]: node for node in cdp_session.send("Accessibility.getFullAXTree")["nodes"]
    }

    def get_role(node):
        return node.get("role", {}).get("value")

    def get_text(node):
        if get_role(node) == "StaticText":
            return node["name"]["value"]
        return "".join(get_text(nodes[child]) for child in node["childIds"])

    return {n["backendDOMNodeId"]: get_text(n) for n in nodes.values() if get_role(n) == "status"}


def build_stored_notebook():
    """Return an unsigned, and so untrusted, notebook with a lab's output and a figure's."""
    markups = [
        labs.learning_rate()._repr_mimebundle_()["text/html"],
        to_static_html(plots.plot_result(bayes.Beta(2, 3)).html),
    ]
    outputs = [nbformat.v4.new_output("display_data", {"text/html": html}) for html in markups]
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("", outputs=outputs)])


@pytest.fixture(scope="module")
def notebook_page(browser, tmp_path_factory):
    """Yield a running notebook with one lab per test, so that JupyterLab starts only once."""
    directory = tmp_path_factory.mktemp("jupyterlab")
    cells = [
        "from neuronbayes import labs\nlabs.learning_rate()",
        "labs.priors()",
        "labs.your_data()",
        'from neuronbayes import exercises\nexercises.check("probability-by-hand", "")',
        """exercises.check("stage-cost", "print('$x$ <b>\\\\n\\\\n# one')")""",
        "labs.playground(dataset='an empty page')",
        "labs.bayes_table()",
        "labs.six_stages(iteration=37)",
    ]
    with start_jupyterlab(directory) as get_notebook_url, create_context(browser) as context:
        page = context.new_page()
        nbformat.write(build_stored_notebook(), directory / "stored.ipynb")
        run_notebook(page, get_notebook_url, directory, cells)
        yield page


def test_sliders_update_the_sentence_inside_a_live_region(notebook_page):
    rate_lab, priors_lab = (
        notebook_page.locator(".wb-notebook-lab").nth(index) for index in range(2)
    )
    expect(rate_lab.locator(".wb-sentence")).to_contain_text("At η = 1 descent converges")
    cdp_session = notebook_page.context.new_cdp_session(notebook_page)
    (region_id,) = (
        node_id for node_id, text in read_live_regions(cdp_session).items() if "At η = 1 " in text
    )
    rate_lab.get_by_role("slider").press("ArrowLeft")
    expected_sentence = labs.learning_rate.respond({"rate": 0.955})["sentence"]
    expect(rate_lab.locator(".wb-sentence")).to_have_text(expected_sentence)
    assert read_live_regions(cdp_session)[region_id] == expected_sentence
    rate_lab.get_by_role("button", name="Fail").click()
    expect(rate_lab.locator(".wb-sentence")).to_contain_text("At η = 20 descent fails")

    priors_lab.get_by_role("slider").first.press("ArrowRight")
    expect(priors_lab.locator(".wb-sentence")).to_contain_text("prior was 0.33")
    expect(priors_lab.get_by_label("Prior of d3")).to_have_value("0.4602")
    prior_values = [
        float(priors_lab.get_by_label(f"Prior of d{k}").input_value()) for k in (1, 2, 3)
    ]
    assert sum(prior_values) == pytest.approx(1)


def test_check_output_has_collapsed_hints_with_typeset_maths(notebook_page):
    outputs = notebook_page.locator(".jp-OutputArea-output", has_text="Hint 1")
    expect(outputs).to_have_count(2)
    unanswered, failed = outputs.all()
    expect(unanswered).not_to_contain_text("Not ")
    expect(unanswered.get_by_text("so the probability is")).to_be_hidden()
    unanswered.get_by_text("Solution").click()
    expect(unanswered.locator("details[open] mjx-container").first).to_be_visible()
    expect(failed).to_contain_text("Not yet")
    assert failed.locator(".wb-feedback pre").inner_text() == "$x$ <b>\n\n# one"


def test_play_advances_from_the_current_value_and_stops_at_the_end(notebook_page):
    lab = notebook_page.locator(".wb-notebook-lab").nth(5)
    play_button, stop_button = lab.locator(".widget-play button").all()[:2]
    play_button.click()
    expect(lab.locator("[data-frame]")).to_contain_text("Iteration 40")
    expect(play_button.locator(".fa-play")).to_be_visible()
    expect(lab.get_by_label("Iteration")).to_have_value("40")
    stop_button.click()
    expect(lab.locator("[data-frame]")).to_contain_text("Iteration 1:")


def test_file_upload(notebook_page, tmp_path):
    lab = notebook_page.locator(".wb-notebook-lab").nth(2)
    button = lab.get_by_role("button", name="Your CSV file")
    check_first_file(lab, button, tmp_path)
    check_second_file_and_reset(lab, button, tmp_path)


def test_click_on_the_playground_places_a_point_under_the_pointer(notebook_page):
    lab = notebook_page.locator(".wb-notebook-lab").nth(3)
    expect(lab.locator(".wb-sentence")).to_contain_text("Choose the blue brush")
    lab.locator(".wb-overlay").scroll_into_view_if_needed()
    button = lab.get_by_role("button", name="Column 3, row 10")
    button.click()
    expect(lab.locator(".wb-sentence")).to_contain_text("Choose the orange brush")
    marker = lab.locator('[data-pointer] path[style*="blue"]:not([d=""])')
    marker_box, button_box = marker.bounding_box(), button.bounding_box()
    for axis, size in (("x", "width"), ("y", "height")):
        expected = button_box[axis] + button_box[size] / 2
        assert marker_box[axis] + marker_box[size] / 2 == pytest.approx(expected, abs=2)


def test_bayes_table_observes_and_grows(notebook_page):
    lab = notebook_page.locator(".wb-notebook-lab").nth(4)
    lab.get_by_role("button", name="opens 3").click()
    expect(lab.locator(".wb-sentence")).to_contain_text("car behind 2 is the most probable")
    lab.get_by_role("button", name="Add hypothesis").click()
    lab.get_by_label("Row 5, column 2").fill("9")
    expect(lab.locator(".wb-sentence")).to_contain_text("hypothesis 4 is the most probable, at 90")


def test_untrusted_notebook_shows_its_stored_pictures(notebook_page):
    """Run last: this replaces the visible notebook."""
    notebook_page.evaluate(
        "void jupyterapp.commands.execute('docmanager:open', {path: 'stored.ipynb'})"
    )
    image = notebook_page.get_by_alt_text("Beta(2, 3) has mean")
    expect(image).to_have_js_property("complete", True)
    assert (
        notebook_page.locator('img[src^="data:image/svg"][width="352"]').evaluate_all(
            "images => images.filter((image) => image.naturalWidth).length"
        )
        == len(labs.learning_rate.panels) + 1
    )
