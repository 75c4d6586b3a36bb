"""Slide decks and standalone lab pages, at a projector's resolution."""

import io
import json

import pytest
import yaml
from PIL import Image, ImageChops
from playwright.sync_api import expect

from neuronbayes import labs
from neuronbayes.publish.sphinx.lab_page import render_lab
from tests.browser.support import find_axe_violations
from tests.hosts import LAB_CHAPTER_STEMS, ROOT

CHAPTERS = sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb"))
PROJECTOR_VIEWPORT = {"width": 1280, "height": 720}
PHONE_VIEWPORT = {"width": 375, "height": 700}
# Returns up to two elements that overflow `frame` or their stage, or that scroll horizontally.
FIND_OVERFLOW = """(frame) => {
  const overflows = [];
  for (const element of frame.querySelectorAll("*:not(svg *, .katex-mathml *, .katex-mathml)")) {
    if (!element.checkVisibility() || element.closest(".wb-unseen, .wb-lab-head")) continue;
    // Only the report on an uploaded file may scroll.
    if (element.matches("[data-report] [data-frame] *")) continue;
    const outer = (element.parentElement.closest(".wb-stage") ?? frame).getBoundingClientRect();
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const gaps = [left - outer.left, top - outer.top, outer.right - right, outer.bottom - bottom];
    // KaTeX builds a formula from invisible struts, so only its outer bounds are checked.
    const isOutside =
      right > left && Math.min(...gaps) < -2 && !element.closest(".katex-html > * *");
    const canScroll = element.matches("pre, .katex-display, .wb-table, .wb-words");
    const scrolls = canScroll && element.scrollWidth > element.clientWidth + 2;
    if (isOutside || scrolls) overflows.push(element.outerHTML.slice(0, 90));
  }
  return overflows.slice(0, 2);
}"""
CHECK_ALL_SLIDES = f"""async () => {{
  const results = [];
  for (const slide of document.querySelectorAll(".slides > section")) {{
    await new Promise(requestAnimationFrame);
    await document.fonts.ready;
    const frame = slide.querySelector(".wb-slide");
    const isVisible = slide.matches(".present") && frame.getBoundingClientRect().bottom === 720;
    results.push(isVisible ? ({FIND_OVERFLOW})(frame) : ["not visible"]);
    document.querySelector(".navigate-right").click();
  }}
  return results;
}}"""
# Shows each reply as the lab would, and returns what overflows, scrolls or renders under 20 px.
CHECK_LAB_SLIDE = f"""async (slide, replies) => {{
  const problems = [];
  for (const [label, {{ html, sentence }}] of Object.entries(replies)) {{
    slide.querySelector("[data-frame]").innerHTML = html;
    slide.querySelector(".wb-sentence").textContent = sentence;
    await document.fonts.ready;
    const stage = slide.querySelector(".wb-stage");
    const stageScale = stage.firstElementChild.getBoundingClientRect().width
      / stage.firstElementChild.offsetWidth;
    const smallText = [...stage.querySelectorAll("*")].flatMap((element) => {{
      const hasText = element.matches("select, textarea, [type=number], [type=text]")
        || [...element.childNodes].some((node) => node.nodeName === "#text" && node.data.trim());
      if (!hasText || !element.checkVisibility()) return [];
      const matrix = element.getScreenCTM?.();
      const scale = matrix ? Math.hypot(matrix.a, matrix.b) : stageScale;
      const size = parseFloat(getComputedStyle(element).fontSize) * scale;
      return size < 20 ? [`${{size.toFixed(1)}} px: ${{element.outerHTML.slice(0, 90)}}`] : [];
    }});
    const scrolling = "report" in stage.dataset ? ["the frame scrolls"] : [];
    const found = [...({FIND_OVERFLOW})(slide), ...scrolling, ...smallText.slice(0, 2)];
    problems.push(...found.map((problem) => `${{label}}: ${{problem}}`));
  }}
  return problems;
}}"""


@pytest.fixture
def page(page):
    page.set_viewport_size(PROJECTOR_VIEWPORT)
    return page


@pytest.fixture
def static_page(static_page):
    static_page.set_viewport_size(PROJECTOR_VIEWPORT)
    return static_page


def load_lesson(chapter):
    return yaml.safe_load((ROOT / "lessons" / f"{chapter}.yml").read_bytes())


def load_slides(chapter):
    return load_lesson(chapter)["slides"]


def find_lab_slide_problems(page, slide_index, prediction):
    """Check a lab slide at its start, at each visible preset and at the `prediction` settings."""
    # Setting the hash would race with reveal.js, which writes it after a delay.
    message = json.dumps({"method": "slide", "args": [slide_index]})
    page.evaluate("(message) => postMessage(message)", message)
    slide = page.locator(f".slides > section:nth-child({slide_index + 1}).present .wb-slide")
    dataset = slide.locator("[data-lab]").evaluate("(lab) => ({ ...lab.dataset })")
    lab, start, parts = (
        labs.find(dataset["lab"]),
        *map(json.loads, (dataset["start"], dataset["parts"])),
    )
    presets = slide.locator("[data-preset]").all_text_contents()
    cases = {"start": {}} | {label: p for label, p in lab.presets.items() if label in presets}
    if labs.find(prediction["lab"]) is lab:
        cases["prediction"] = prediction.get("settings", {})
    replies = {label: lab.respond(start | case, parts=parts) for label, case in cases.items()}
    return slide.evaluate(CHECK_LAB_SLIDE, replies)


def open_deck(page, site_url, chapter, lab=None):
    slide_index = lab and 1 + [slide.get("lab") for slide in load_slides(chapter)].index(lab)
    page.goto(f"{site_url}slides/{chapter}.html#/{slide_index or 0}")
    page.wait_for_selector(".reveal.ready")
    return slide_index


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_slide_overflows_and_no_lab_text_is_under_20_px(static_page, site_url, chapter):
    open_deck(static_page, site_url, chapter)
    overflows = static_page.evaluate(CHECK_ALL_SLIDES)
    assert len(overflows) == 1 + len(load_slides(chapter))
    assert {index: elements for index, elements in enumerate(overflows) if elements} == {}
    lesson = load_lesson(chapter)
    problems = [
        (slide["title"], problem)
        for index, slide in enumerate(lesson["slides"], 1)
        if "lab" in slide
        for problem in find_lab_slide_problems(static_page, index, lesson["prediction"])
    ]
    assert problems == []


def test_lab_slide_without_controls_or_parts_shrinks_to_fit(static_page, site_url):
    slide_index = open_deck(static_page, site_url, "10-bayes-table", "priors")
    static_page.locator(".present .wb-lab").evaluate(
        "(lab, html) => (lab.outerHTML = html)", render_lab(labs.priors, {})
    )
    static_page.keyboard.press("ArrowLeft")
    static_page.keyboard.press("ArrowRight")
    problems = find_lab_slide_problems(static_page, slide_index, {"lab": "priors"})
    assert problems and all(" px: " in problem for problem in problems)


@pytest.mark.parametrize(
    "oversized_html", ["word " * 200, f"<pre>{'x' * 120}</pre>"], ids=["tall", "wide"]
)
def test_overflow_check_detects_oversized_content(static_page, site_url, oversized_html):
    open_deck(static_page, site_url, "14-bayes-is-a-neuron")
    static_page.locator(".wb-words").first.evaluate(
        "(element, html) => (element.innerHTML = html)", oversized_html
    )
    overflows = static_page.evaluate(CHECK_ALL_SLIDES)
    assert [index for index, elements in enumerate(overflows) if elements] == [1]


def test_lab_on_a_slide_responds_and_captures_its_keys(page, site_url):
    slide_index = open_deck(page, site_url, "07-update", "learning-rate")
    lab = page.locator(".present [data-lab]")
    expect(lab).to_have_attribute("data-state", "ready")
    before = lab.locator(".wb-sentence").inner_text()
    lab.get_by_role("slider").press("ArrowRight")
    expect(lab.locator(".wb-sentence")).not_to_have_text(before)
    lab.get_by_role("button", name="Fail").press(" ")
    reply = labs.learning_rate.respond(labs.learning_rate.presets["Fail"])
    expect(lab.locator(".wb-sentence")).to_have_text(reply["sentence"])
    assert page.url.endswith(f"#/{slide_index}")
    assert page.locator(".present .wb-slide").evaluate(FIND_OVERFLOW) == []
    lab.get_by_role("slider").press("PageDown")
    page.wait_for_url(f"**#/{slide_index + 1}")


def test_reload_after_text_input_keeps_the_slide_index(static_page, site_url):
    open_deck(static_page, site_url, "13-naive-bayes", "spam-filter")
    static_page.locator(".present textarea").fill("free money")
    static_page.wait_for_url("**free*")
    static_page.reload()
    expect(static_page.locator(".reveal.ready .present textarea")).to_be_visible()


def test_lab_rendering_is_independent_of_hidden_slides(static_page, site_url):
    def take_screenshot():
        return Image.open(io.BytesIO(static_page.locator(".present [data-frame]").screenshot()))

    open_deck(static_page, site_url, "07-update", "learning-rate")
    static_page.evaluate("document.fonts.ready")
    baseline = take_screenshot()
    static_page.evaluate(
        "document.querySelectorAll('section:not(.present) svg').forEach(s => s.remove())"
    )
    assert ImageChops.difference(baseline, take_screenshot()).getbbox() is None


def test_speaker_view_shows_the_notes_and_its_keys_control_the_deck(
    static_page, site_url, page_errors
):
    open_deck(static_page, site_url, "14-bayes-is-a-neuron")
    with static_page.expect_popup() as popup:
        static_page.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("derive the sigmoid from odds")
    static_page.keyboard.press("ArrowRight")
    expect(notes).to_contain_text(load_slides("14-bayes-is-a-neuron")[0]["notes"][:30])
    popup.value.on("pageerror", lambda error: page_errors.append(str(error)))
    preview = popup.value.frame_locator("#current-slide iframe")
    expect(preview.locator(".reveal.ready .slide-number-a")).to_have_text("2")
    keys = {"ArrowRight": 3, "Space": 4, "PageDown": 5, "PageUp": 4, "ArrowLeft": 3}
    for key, expected_number in keys.items():
        previous_notes = notes.text_content()
        popup.value.keyboard.press(key)
        expect(static_page.locator(".slide-number-a")).to_have_text(str(expected_number))
        # The deck echoes its state with the notes. A key sent before that echo would be undone.
        expect(notes).not_to_have_text(previous_notes)
    for expected_count in (1, 0):
        popup.value.keyboard.press("b")
        expect(static_page.locator(".reveal.paused")).to_have_count(expected_count)
    popup.value.close()


def test_each_slide_type_and_a_standalone_lab_pass_axe(static_page, site_url):
    open_deck(static_page, site_url, "07-update")
    kinds = static_page.locator(".slides > section").evaluate_all(
        "all => all.map(s => s.dataset.shows)"
    )
    for kind in dict.fromkeys(kinds):
        static_page.evaluate("(index) => (location.hash = `/${index}`)", kinds.index(kind))
        expect(static_page.locator("section.present")).to_have_attribute("data-shows", kind)
        assert find_axe_violations(static_page) == [], kind
    static_page.emulate_media(color_scheme="dark")
    static_page.goto(f"{site_url}labs/priors.html")
    expect(static_page.locator(".wb-fills")).to_have_count(1)
    assert find_axe_violations(static_page) == []


def test_every_standalone_lab_fills_a_projector_and_fits_a_phone(static_page, site_url):
    # Each page loads at phone width, where no fit runs, so each lab is fitted only once.
    static_page.set_viewport_size(PHONE_VIEWPORT)
    for name in labs.names():
        static_page.goto(f"{site_url}labs/{name}.html")
        static_page.evaluate("document.fonts.ready")
        static_page.set_viewport_size(PROJECTOR_VIEWPORT)
        static_page.wait_for_selector(".wb-fills")
        assert static_page.locator("main").evaluate(FIND_OVERFLOW) == [], name
        assert static_page.locator(".wb-lab").bounding_box()["height"] > 450, name
        static_page.set_viewport_size(PHONE_VIEWPORT)
        expect(static_page.locator(".wb-fills")).to_have_count(0)
        assert static_page.evaluate("document.documentElement.scrollWidth") == 375, name


def test_lesson_plan_link_applies_prediction_settings_in_an_iframe(page, site_url):
    lesson = load_lesson("07-update")
    lab, settings = labs.find(lesson["prediction"]["lab"]), lesson["prediction"]["settings"]
    page.goto(f"{site_url}book/lesson-plans.html")
    assert page.get_by_role("link", name="settle it").count() == len(LAB_CHAPTER_STEMS)
    url = page.locator(f"a[href*='labs/{lab.name}.html']").evaluate("(link) => link.href")
    page.set_content(f'<iframe src="{url}" width="900" height="620"></iframe>')
    sentence = page.frame_locator("iframe").locator(".wb-sentence")
    expect(sentence).to_have_text(lab.respond(settings)["sentence"])
