"""From an input to the new frame, on the site and in JupyterLab, against `interact`."""

import os
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from neuronbayes import labs
from neuronbayes.labs.controls import Choice, Sheet, Slider, Text, Toggle
from neuronbayes.publish.sphinx.lab_page import lab_query
from tests.benchmarks.report import Row, format_duration
from tests.browser.support import add_timeout
from tests.hosts import ROOT, run_notebook, start_jupyterlab

FRAME_COUNT = 12
# Part of the method: the simulated delay before a reader's first input, when a lab can warm up.
SITE_READING_TIME_MS = 700
NOTEBOOK_READING_TIME_MS = 500
PAUSE_MS, DRAG_PAUSE_MS = 60, 10  # from a frame to the next input
# Sets each value in turn, and times it until the frame is replaced, decoded and laid out.
TIME_FRAMES = add_timeout("""async ([controlElement, values, frameSelector, pauseMs]) => {
  const times = [];
  const getMarkup = () => document.querySelector(frameSelector)?.outerHTML;
  for (const value of values) {
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
    const fields = [
      ...controlElement.querySelectorAll("input:not([type=range]), select, textarea")];
    const field = fields.find((f) => f.type === "radio" && f.value === value) ?? fields[0];
    const before = getMarkup();
    const changed = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if ((getMarkup() ?? before) !== before) resolve(observer.disconnect());
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    const start = performance.now();
    if (/radio|checkbox/.test(field.type)) field.click();
    else {
      field.value = value;
      for (const kind of ["input", "change"])
        field.dispatchEvent(new Event(kind, { bubbles: true }));
    }
    await changed;
    await document.querySelector(frameSelector).decode?.();
    document.querySelector(frameSelector).getBoundingClientRect();
    times.push((performance.now() - start) / 1000);
  }
  return times;
}""")
RERUN_CELL = """async (source) => {
  jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel.setSource(source);
  await jupyterapp.commands.execute("notebook:run-all-cells");
}"""


def generate_values(control, value):
    """Return successive values of `control`, distinct where possible to avoid cache hits."""
    match control:
        case Slider():
            current_index = round(control.to_fraction(value) * control.step_count)
            stop_indices = sorted(
                range(control.step_count + 1), key=lambda index: abs(index - current_index)
            )
            return [
                control.from_fraction(index / control.step_count)
                for index in stop_indices[1:] + stop_indices[:1]
            ]
        case Choice():
            return [*(option for option in control.options if option != value), value]
        case Sheet():
            header, first_row, *rows = value
            return [[header, [f"name {k}", *first_row[1:]], *rows] for k in range(FRAME_COUNT)]
        case Toggle():
            return [not value, value]
        case Text():
            return [value[: control.limit - 100] + " free" * k for k in range(1, FRAME_COUNT + 1)]
    return [value]


def find_redrawing_values(lab, settings, control):
    """Return values that each change the frame, and Python's median time per frame."""
    values, times, previous_markup = [], [], lab.respond(settings)["html"]
    for value in islice(cycle(generate_values(control, settings[control.name])), 3 * FRAME_COUNT):
        start = time.perf_counter()
        markup = lab.respond(settings | {control.name: value}, control.name)["html"]
        if markup not in (previous_markup, None) and len(values) < FRAME_COUNT:
            times.append(time.perf_counter() - start)
            values.append(value)
            previous_markup = markup
    return values, statistics.median(times) if len(values) == FRAME_COUNT else 0


def select_trials(lab):
    """Return the default settings with the first control, and the slowest combination."""
    extreme_settings = [
        {c.name: end} for c in lab.controls if isinstance(c, Slider) for end in (c.low, c.high)
    ] + [{c.name: (c.default + " ") * (c.limit // (len(c.default) + 1))}
         for c in lab.controls if isinstance(c, Text)]  # fmt: skip
    candidates = [
        (settings, control, *find_redrawing_values(lab, settings, control))
        for settings in map(lab.validate_settings, [{}, *lab.presets.values(), *extreme_settings])
        for control in lab.controls
    ]
    return {
        "default": next(trial for trial in candidates if trial[-1]),
        "costliest": max(candidates, key=lambda trial: trial[-1]),
    }


def time_on_site(page, site_url, lab, settings, control, values):
    call = f"labs.{lab.name.replace('-', '_')}("
    chapters = [p.stem for p in ROOT.glob("notebooks/*.ipynb") if call.encode() in p.read_bytes()]
    is_on_labs_page = f"{{lab}} {lab.name}".encode() in (ROOT / "book/labs.md").read_bytes()
    path = "book/labs" if is_on_labs_page else f"notebooks/{min(chapters)}"
    page.goto(f"{site_url}{path}.html{lab_query(lab, settings)}")
    lab_selector = f'[data-lab="{lab.name}"]'
    page.locator(f'{lab_selector}[data-state="ready"]').scroll_into_view_if_needed()
    page.wait_for_timeout(SITE_READING_TIME_MS)
    control_selector = f'{lab_selector} [data-control="{control.name}"]'
    # The control may be in a collapsed group.
    control_element = page.wait_for_selector(control_selector, state="attached")
    if isinstance(control, Sheet):
        control_element = control_element.query_selector("tbody td")
    frame_selector = f"{lab_selector} [data-frame]"
    return page.evaluate(TIME_FRAMES, [control_element, values, frame_selector, PAUSE_MS])


def time_in_notebook(page, source, label, values, frame_selector, pause_ms=PAUSE_MS):
    page.evaluate(RERUN_CELL, f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{source}")
    page.locator(frame_selector).wait_for()
    page.wait_for_timeout(NOTEBOOK_READING_TIME_MS)
    control_element = page.locator(
        ".widget-inline-hbox", has=page.get_by_text(label, exact=True)
    ).last
    arguments = [control_element.element_handle(), values, frame_selector, pause_ms]
    return page.evaluate(TIME_FRAMES, arguments)


def time_drag(browser, **server_options):
    """Return the median time of a frame of `learning-rate`, with hardly a pause between inputs."""
    with (
        tempfile.TemporaryDirectory() as directory,
        start_jupyterlab(directory, **server_options) as get_notebook_url,
        browser.new_page() as page,
    ):
        run_notebook(page, get_notebook_url, Path(directory), ["1"])
        control = labs.learning_rate.controls[0]
        source = "from neuronbayes import labs\nlabs.learning_rate()"
        values = generate_values(control, control.default)[: 2 * FRAME_COUNT]
        return statistics.median(
            time_in_notebook(page, source, control.label, values, "[data-frame]", DRAG_PAUSE_MS)
        )


def run_benchmark(site_url, browser):
    seconds, stock_seconds = time_drag(browser), time_drag(browser, extra_options=())
    yield Row(
        "A drag in the JupyterLab that `lab` starts, against a stock one",
        format_duration(seconds),
        format_duration(stock_seconds),
        f"{stock_seconds / seconds:.1f}x",
        "1x",
        seconds <= stock_seconds,
    )
    names = os.environ.get("LABS", "").split() or labs.names()
    with (
        tempfile.TemporaryDirectory() as directory,
        start_jupyterlab(directory) as get_notebook_url,
    ):
        notebook_page, page = browser.new_page(), browser.new_page()
        run_notebook(notebook_page, get_notebook_url, Path(directory), ["1"])
        all_site_times = []
        for lab in map(labs.find, names):
            for kind, (settings, control, values, _) in select_trials(lab).items():
                settings_sequence = [
                    settings,
                    *(settings | {control.name: value} for value in values),
                ]
                baseline_source = (
                    f"from tests.benchmarks._interact import show_baseline\n"
                    f"show_baseline({lab.name!r}, {settings_sequence})"
                )
                lab_source = f"from neuronbayes import labs\nlabs.find({lab.name!r})(**{settings})"
                steps = list(range(1, FRAME_COUNT + 1))
                baseline = statistics.median(
                    time_in_notebook(
                        notebook_page, baseline_source, "step", steps, ".widget-interact img"
                    )
                )
                label = control.label
                if isinstance(control, Sheet):
                    label, values = "Row 2, column 1", [rows[1][0] for rows in values]
                widget_times = time_in_notebook(
                    notebook_page, lab_source, label, values, "[data-frame]"
                )
                site_times = time_on_site(page, site_url, lab, settings, control, values)
                all_site_times += site_times
                for host, times, target in (
                    ("site", site_times, 10),
                    ("JupyterLab", widget_times, 5),
                ):
                    ratio = baseline / statistics.median(times)
                    description = f"{lab.name}, {kind}, {host}"
                    durations = format_duration(statistics.median(times)), format_duration(baseline)
                    yield Row(
                        description, *durations, f"{ratio:.1f}x", f"{target}x", ratio >= target
                    )
        fast_fraction = statistics.mean(frame <= 0.05 for frame in all_site_times)
        description = f"All {len(all_site_times)} frames on the site"
        slowest = f"slowest {format_duration(max(all_site_times))}"
        yield Row(
            description,
            slowest,
            "",
            f"{fast_fraction:.1%} within 50 ms",
            "95%",
            fast_fraction >= 0.95,
        )
