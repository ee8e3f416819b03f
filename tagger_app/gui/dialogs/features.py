"""Offers the pretrained models, with their size and the time that they take."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tagger_app.domain.cores import available_cores
from tagger_app.domain.wording import counted, duration
from tagger_app.gui.widgets.basics import button, column, label
from tagger_app.gui.widgets.choices import Choices
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.library import feature_sets
from tagger_app.library.feature_sets import CLASSIC, FEATURE_SETS, FeatureSet
from tagger_app.library.live.session import Session

_EXPLANATION = (
    "The better Tagger sees which photos are alike, the fewer wrong suggestions it makes. A model "
    "is downloaded once from huggingface.co and runs on this computer: no photo leaves it. You "
    "can go on reviewing meanwhile."
)


class FeaturesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "How photos are compared")
        self._session = session
        library = session.library
        self._at_hand = {name: feature_sets.is_downloaded(library, name) for name in FEATURE_SETS}
        options = {name: (each.title, self._describe(each)) for name, each in FEATURE_SETS.items()}
        self.choices = Choices(options, feature_sets.chosen(library))
        self._from_folder = button("From a Folder…", self._choose_folder)
        self._from_folder.setToolTip("Use the model's published files that you have already")
        ending = self.ending("", lambda: self._use(None), self._from_folder)
        self.setLayout(
            column(label(_EXPLANATION, wrap=True), self.choices, 4, ending, margin=16, gap=14)
        )
        self.setMinimumWidth(560)
        self.choices.changed.connect(self._update)
        self._update()

    def _describe(self, features: FeatureSet) -> str:
        if features.name == CLASSIC:
            return features.description
        photos = len(self._session.photos)
        time = duration(photos * features.seconds_per_photo / available_cores())
        size = (
            "Already here"
            if self._at_hand[features.name]
            else f"{features.download_bytes / 1e6:,.0f} MB to download"
        )
        return f"{features.description} {size}; about {time} for {counted(photos, 'photo')}."

    def _update(self) -> None:
        self.confirm.setText("Use" if self._at_hand[self.choices.value] else "Download and Use")
        self._from_folder.setEnabled(self.choices.value != CLASSIC)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The folder with model.safetensors"):
            self._use(Path(folder))

    def _use(self, folder: Path | None) -> None:
        self._session.folder.choose_features(self.choices.value, folder)
        self.accept()
