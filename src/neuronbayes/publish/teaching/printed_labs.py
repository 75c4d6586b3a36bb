"""Labs on paper, where no control moves: the frames that a chapter discusses."""

import re
from pathlib import Path

from neuronbayes import labs
from neuronbayes.labs.controls import Upload
from neuronbayes.labs.lab import Lab, Settings
from neuronbayes.publish.teaching.chapters import LAB_CALL, read_cells
from neuronbayes.publish.teaching.lessons import read_lesson
from neuronbayes.publish.templating import render_template


def format_settings(lab_name: str, settings: Settings) -> str:
    """Return `settings` as text, with each value after its control's label."""
    labels = {c.name: getattr(c, "label", c.name) for c in labs.find(lab_name).controls}
    return "; ".join(f"{labels[name]}: {_format_value(v)}" for name, v in settings.items())


def _format_value(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return f"{value:,g}".replace("-", "−")
        case list() | tuple():
            return f"({', '.join(map(_format_value, value))})"
    return str(value)


def render_discussed_frames(course_directory: Path, stem: str) -> dict[str, str]:
    """Return, by lab name, the HTML of the frames that the chapter `stem` discusses.

    These are the presets that its text names (all, if it names none), and the settings of its
    lesson's prediction.
    """
    cells = read_cells(course_directory / f"notebooks/{stem}.ipynb")
    prose = " ".join(source for cell_type, source in cells if cell_type == "markdown")
    code = "\n".join(source for cell_type, source in cells if cell_type == "code")
    lesson_path = course_directory / f"lessons/{stem}.yml"
    prediction = read_lesson(lesson_path).get("prediction") if lesson_path.exists() else None
    frames = {}
    for name in set(LAB_CALL.findall(code)) & set(dir(labs)):
        lab = labs.find(name)
        candidates = {
            label: preset
            for label, preset in lab.presets.items()
            if re.search(rf"[*“\"]{re.escape(label)}[.,:]?[*”\"]", " ".join(prose.split()), re.I)
        } or dict(lab.presets)
        if prediction and labs.find(prediction["lab"]) is lab:
            candidates["The prediction"] = prediction.get("settings", {})
        frames[lab.name] = _render_frames(lab, candidates)
    return frames


def _render_frames(lab: Lab, candidates: dict[str, Settings]) -> str:
    replies, frames = [lab.respond({})], []
    for label, settings in candidates.items():
        if (reply := lab.respond(settings)) not in replies:
            replies.append(reply)
            frames.append((label, format_settings(lab.name, settings), reply))
    # The report on a file fills pages, so only its conclusion is repeated.
    is_report = any(isinstance(control, Upload) for control in lab.controls)
    return render_template("labs/printed_frames.html", frames=frames, is_report=is_report)
