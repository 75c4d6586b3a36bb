"""The core widgets of each basic control, on ipywidgets 8 and on Colab's 7.7."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from neuronbayes.display import join_items
from neuronbayes.labs.parts import render_slider_marks

LABEL_STYLE = {"description_width": "initial"}  # the default width truncates labels
ROW_LAYOUT = {"flex_flow": "row wrap"}
PLAYING_TRAIT = "playing" if hasattr(widgets.Play, "playing") else "_playing"  # 8, or 7.7
MAX_TICK_COUNT = 10**9


def build_button(label: str, callback: Callable[[], object], **options: Any) -> Any:
    """Create a button that is as wide as `label`, unless `options` has a layout."""
    button = widgets.Button(description=label, **{"layout": {"width": "auto"}} | options)
    button.on_click(lambda _: callback())
    return button


def build_disclosure(heading: str, content: Any) -> Any:
    """Create a collapsed section."""
    section = widgets.Accordion([content])
    section.set_title(0, heading)
    section.selected_index = None
    return section


class Field:
    """The widgets of one control. This base class holds a value and shows nothing.

    Attributes:
        view: The widget to display.
        inputs: The widgets whose changes the field reports.
        on_change: The function to call when the value changes.
    """

    def __init__(self, control: Any, value: Any) -> None:
        self.control, self.value = control, value
        self.inputs: list[Any] = []
        self.on_change: Callable[[], None] = lambda: None
        self._cells: dict[tuple[object, ...], Any] = {}  # the inputs by row and column
        self.view = self._build_view()

    def get_value(self) -> Any:
        """Read the control's value."""
        return self.value

    def set_value(self, value: Any) -> None:
        """Show `value`."""
        self.value = value

    def set_options(self, options: Sequence[str]) -> None:
        """Show the options that a frame supplies."""
        raise NotImplementedError

    def mark_invalid(self, position: Sequence[object]) -> None:
        """Outline the cell at `position`, a row and a column; or no cell, if it is empty."""
        for cell_position, cell in self._cells.items():
            is_invalid = cell_position == tuple(position)
            (cell.add_class if is_invalid else cell.remove_class)("wb-invalid")

    def _build_view(self) -> Any:
        return widgets.Box(layout={"display": "none"})

    def _add_input(self, widget: Any) -> Any:
        self.inputs.append(widget)
        widget.observe(lambda _: self.on_change(), "value")
        return widget


class _SingleInputField(Field):
    def get_value(self) -> Any:
        return self.inputs[0].value

    def set_value(self, value: Any) -> None:
        self.inputs[0].value = value

    def _create_input(self, widget_class: Any, **options: Any) -> Any:
        label = {"description": self.control.label, "style": LABEL_STYLE}
        return self._add_input(widget_class(value=self.value, **label, **options))


class ToggleField(_SingleInputField):
    """A checkbox."""

    def _build_view(self) -> Any:
        return self._create_input(widgets.Checkbox, indent=False, layout={"width": "auto"})


class TextField(_SingleInputField):
    """A text area."""

    def _build_view(self) -> Any:
        return self._create_input(widgets.Textarea, rows=3, layout={"width": "95%"})


class NumberField(_SingleInputField):
    """An integer box."""

    def _build_view(self) -> Any:
        bounds = {"min": self.control.low, "max": self.control.high}
        return self._create_input(widgets.BoundedIntText, layout={"width": "auto"}, **bounds)


class ChoiceField(_SingleInputField):
    """A drop-down list."""

    def _build_view(self) -> Any:
        return self._create_input(widgets.Dropdown, options=self.control.options or [self.value])

    def set_value(self, value: Any) -> None:
        if value not in self.view.options:
            self.view.options = [value]  # the next reply supplies the other options
        self.view.value = value

    def set_options(self, options: Sequence[str]) -> None:
        if tuple(options) != tuple(self.view.options):
            self.view.options = options


class MultiChoiceField(_SingleInputField):
    """A list box in a collapsed section, whose heading names the selected options."""

    def _build_view(self) -> Any:
        list_box = self._create_input(widgets.SelectMultiple, options=self.value, rows=8)
        hint = widgets.Label("Hold Ctrl or ⌘ to select several, or to deselect.")
        return build_disclosure(self.control.label, widgets.VBox([list_box, hint]))

    def set_value(self, value: Any) -> None:
        [list_box] = self.inputs
        if not set(value) <= set(list_box.options):
            list_box.options = value  # the next reply supplies the other options
        list_box.value = tuple(value)
        self.view.set_title(0, f"{self.control.label}: {join_items(value, 2) or 'none'}")

    def set_options(self, options: Sequence[str]) -> None:
        if tuple(options) != tuple(self.inputs[0].options):
            self.inputs[0].options = options


class UploadField(Field):
    """An upload button. While it holds no file, the value is the one that was last set."""

    def _build_view(self) -> Any:
        control, layout = self.control, {"width": "auto", "flex": "none"}
        button = widgets.FileUpload(accept=control.accept, description=control.label, layout=layout)
        # Jupyter drops an oversized message without notifying the kernel, so warn in advance.
        size_warning = widgets.HTML(
            "Unless the course's <code>lab</code> command started it, Jupyter may ignore a file of "
            "over 10 MB. If so, run the cell again with "
            f'<code>{control.name}="the path"</code> between its brackets.'
        )
        return widgets.HBox([self._add_input(button), size_warning], layout={"width": "100%"})

    def get_value(self) -> Any:
        files = self.inputs[0].value
        if isinstance(files, dict):  # ipywidgets 7.7: {name: {"metadata": ..., "content": ...}}
            files = [{"name": name, **file} for name, file in files.items()]
        return (files[0]["name"], files[0]["content"]) if files else self.value

    def set_value(self, value: Any) -> None:
        [button], self.value = self.inputs, value
        # The trait is a tuple in ipywidgets 8, and a read-only dict in 7.7.
        button.set_trait("value", type(button.value)())


class SliderField(_SingleInputField):
    """A number box, a slider and an optional Play button."""

    def _build_view(self) -> Any:
        # The box holds the value and the slider holds a step index: a FloatSlider would round each
        # value and echo it as user input. The box also has an accessible name; a handle has none.
        control, step_count = self.control, self.control.step_count
        number_box = widgets.FloatText(
            self.value,
            step=None if control.log else control.step,
            description=control.label,
            style=LABEL_STYLE,
            layout={"width": "auto", "flex": "none"},
        )
        slider = widgets.IntSlider(max=step_count, readout=False, layout={"width": "auto"})
        interval_ms = max(60, min(1200, 8000 // step_count))
        # Play only counts ticks. Mirroring the slider in it would add a message to every redraw.
        play_options = {"max": MAX_TICK_COUNT, "interval": interval_ms, "show_repeat": False}
        play_buttons = [widgets.Play(**play_options)] if control.play else []

        def get_step_index() -> int:
            return int(round(step_count * control.to_fraction(number_box.value), 0))

        def stop_play() -> None:
            for play in play_buttons:
                play.set_trait(PLAYING_TRAIT, False)

        def handle_box_change(_change: object = None) -> None:
            number_box.value = control.validate_value(number_box.value)
            if slider.value != get_step_index():  # the value did not come from the slider
                stop_play()
                slider.value = get_step_index()

        def handle_slider_change(_change: object) -> None:
            if slider.value != get_step_index():
                with number_box.hold_sync():  # sends the frame before the box's new value
                    number_box.value = control.from_fraction(slider.value / step_count)

        def handle_tick(change: Any) -> None:
            if change.new == 0:  # the Stop button
                slider.value = 0
            elif getattr(change.owner, PLAYING_TRAIT):  # a slow kernel gets several ticks at once
                next_index = min(slider.value + change.new - change.old, step_count)
                slider.value = 0 if slider.value == step_count else next_index
                if slider.value == step_count:
                    stop_play()

        handle_box_change()
        self._add_input(number_box)  # first, so that the frame is sent before the slider's value
        number_box.observe(handle_box_change, "value")
        slider.observe(handle_slider_change, "value")
        for play in play_buttons:
            play.observe(handle_tick, "value")
        marks = [widgets.HTML(render_slider_marks(control))] if control.marks else []
        track = widgets.VBox([slider, *marks], layout={"flex": "1 1 120px"})
        return widgets.HBox([number_box, track, *play_buttons], layout={"flex": "0 1 480px"})


class GridField(Field):
    """A matrix of number boxes."""

    def _build_view(self) -> Any:
        control = self.control
        for i, row_name in enumerate(control.rows):
            for j, column_name in enumerate(control.columns):
                self._cells[i, j] = self._add_input(
                    widgets.FloatText(
                        self.value[i][j],
                        step=control.step,
                        description=f"{row_name}, {column_name}",
                        style=LABEL_STYLE,
                        layout={"width": "auto"},
                    )
                )
        layout = {"grid_template_columns": f"repeat({len(control.columns)}, minmax(120px, 200px))"}
        grid = widgets.GridBox(self.inputs, layout=layout)
        return widgets.VBox([widgets.Label(control.label), grid], layout={"width": "100%"})

    def get_value(self) -> Any:
        values, width = [widget.value for widget in self.inputs], len(self.control.columns)
        return [values[start : start + width] for start in range(0, len(values), width)]

    def set_value(self, value: Any) -> None:
        for widget, cell in zip(self.inputs, (cell for row in value for cell in row), strict=True):
            widget.value = cell
