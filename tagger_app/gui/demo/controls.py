"""The sliders, which act as they move."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSlider

from tagger_app.gui.demo.stage import Stage
from tagger_app.gui.widgets.basics import STRETCH, column, label, row

_POWERS = (0, *(2.0**power for power in range(-3, 7)))


class _Knob(NamedTuple):
    symbol: str
    meaning: str
    values: Sequence[float]
    pattern: str = "g"


_KNOBS = {
    "share": _Knob("Hidden", "Share of each photo's tags", [n / 10 for n in range(1, 10)], ".0%"),
    "delta": _Knob("δ", "Image view against tag view", [n / 10 for n in range(11)]),
    "mu": _Knob("μ", "Neighbours must share tags", _POWERS),
    "omega": _Knob("ω", "Neighbours must bring news", _POWERS),
    "lam": _Knob("λ", "Fewer neighbours", _POWERS[1:]),  # at 0 the solver crawls
    "xi": _Knob("ξ", "Fewer links between tags", _POWERS),
}


class Controls(QFrame):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage = stage
        self.sliders = {name: QSlider(Qt.Orientation.Horizontal) for name in _KNOBS}
        self._values = {name: label(role="name") for name in _KNOBS}
        layout = column(margin=14, gap=18)
        for name, (symbol, meaning, values, _) in _KNOBS.items():
            slider = self.sliders[name]
            slider.setRange(0, len(values) - 1)
            slider.setPageStep(1)
            slider.setAccessibleName(f"{symbol}: {meaning}")
            slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            heading = row(label(symbol, "subject"), STRETCH, self._values[name])
            layout.addLayout(column(heading, slider, label(meaning, "muted"), gap=3))
        layout.addStretch(1)
        self.setLayout(layout)
        self.setProperty("role", "panel")
        self.setFixedWidth(220)
        self.show_settings()
        for name, slider in self.sliders.items():
            slider.valueChanged.connect(partial(self._change, name))

    def show_settings(self) -> None:
        settings = self._stage.settings
        for name, knob in _KNOBS.items():
            value = getattr(settings if name == "share" else settings.parameters, name)
            self.sliders[name].blockSignals(True)
            self.sliders[name].setValue(knob.values.index(value))
            self.sliders[name].blockSignals(False)
            self._values[name].setText(format(value, knob.pattern))

    def _change(self, name: str, place: int) -> None:
        settings, value = self._stage.settings, _KNOBS[name].values[place]
        if name == "share":
            self._stage.set(replace(settings, share=value))
        else:
            changed: dict[str, Any] = {name: value}
            self._stage.set(replace(settings, parameters=replace(settings.parameters, **changed)))
        self.show_settings()
