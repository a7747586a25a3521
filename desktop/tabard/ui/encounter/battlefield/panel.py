"""An encounter's ground with its commands. It serves before the fight and during it."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from tabard.rules.documents import fields, paths
from tabard.rules.encounters.document import FARTHEST, NO_COVER, Cover, Picture
from tabard.rules.errors import TabardError
from tabard.rules.fights.ground import by_hand
from tabard.rules.fights.ground.geometry import Point
from tabard.rules.fights.ground.placing import USUAL_SPACES_APART
from tabard.rules.fights.ground.sketch import Sketch, sketch_of
from tabard.rules.fights.state import AnyFight
from tabard.rules.play.moves import Move
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.battlefield.handling import GroundView
from tabard.ui.encounter.battlefield.painting import LONGEST_PICTURE_SIDE
from tabard.ui.encounter.battlefield.view import ZOOM_STEP
from tabard.ui.shell.shortcuts import Keys
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.images import encode_image
from tabard.ui.widgets import dialogs, form_dialog

GROUND_KEYS = Keys(
    "On the ground",
    (
        ("Go from token to token", "Arrows"),
        ("Target it, or choose it", "Space, Enter"),
        ("Carry it, then put it down", "Shift+arrows, Enter"),
        ("Aim an area at where it is carried", "Space"),
        ("Lay out, cover, picture, its scale", "L, C, P, S"),
        ("Zoom in, zoom out, fit", "+, -, 0"),
    ),
)

_DISTANCE = fields.number("distance", "They start apart").between(0, FARTHEST)
_WIDTH = fields.number("width", "Its width").between(1, FARTHEST)
_COVER = fields.one_of("cover", "Cover", fields.choices(get_args(Cover)))
_USUAL_PICTURE_SPACES = 30


class Battlefield(QWidget):
    manual_page = "gm#ground"

    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self._opened = opened
        self._fight: AnyFight | None = None
        self.view = view = GroundView(self._foresee)
        view.token_dropped.connect(self._drop)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._hint = qt.label(role="muted")
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        command = partial(qt.widget_action, view)
        lay_out = command("Lay the sides out…", self.ask_for_distance, "L", "ruler")
        self._on_ground = [
            command("Cover…", self._ask_for_cover, "C", "shield"),
            command("Picture…", self._choose_picture, "P", "image"),
            command("Zoom in", partial(view.zoom, ZOOM_STEP), "+; =", "zoom-in"),
            command("Zoom out", partial(view.zoom, 1 / ZOOM_STEP), "-", "zoom-out"),
            command("Fit to the fight", view.fit, "0", "maximize"),
            command("Do without ground", partial(self._lay_out, None), "", "eraser"),
        ]
        self._with_picture = [
            command("Scale of the picture…", self._ask_for_scale, "S"),
            command("Remove the picture", partial(self._set_picture, None)),
        ]
        self.lay_out_button = qt.button_for(lay_out)
        buttons = (qt.named(qt.tool_button(it), it.text()) for it in self._on_ground)
        strip = qt.row(self.lay_out_button, self._hint, *buttons, spacing=2)
        strip.setStretch(1, 1)
        self._hint.setContentsMargins(6, 0, 0, 0)
        self.setLayout(qt.column(strip, view, spacing=3))

    @property
    def has_ground(self) -> bool:
        return self._fight is not None and self._fight.on_ground

    def refresh(self) -> None:
        try:
            self._fight = by_hand.fight_to_show(self._opened.scene)
            hint = "No ground yet: everyone is in reach, and distances are typed."
        except TabardError as error:
            self._fight, hint = None, str(error)
        sketch = sketch_of(self._fight) if self._fight else None
        if sketch and self._opened.fight:
            hint = "Click to target, drag to move"
        elif sketch:
            hint = "Drag anyone to where they start"
        self._hint.setText(hint)
        words = self._opened.system.vocabulary
        self.view.show_sketch(sketch or Sketch(unit=words.unit, space=words.space))
        for action in self._on_ground:
            action.setEnabled(sketch is not None)
        for action in self._with_picture:
            action.setEnabled(bool(sketch and sketch.picture))

    def ask_for_distance(self) -> None:
        words, given = self._opened.system.vocabulary, self._opened.document.distance
        usual = given or USUAL_SPACES_APART * words.space
        field = _DISTANCE.measured_in(words.unit).starting_at(usual)
        self._ask("Lay the sides out", field, lambda answers: self._lay_out(answers[field]))

    def _ask(self, title: str, field: fields.Field, then: Callable[[Move], object]) -> None:
        form_dialog.ask(self, title, self._opened.library, [field], then)

    def _lay_out(self, distance: float | None) -> None:
        text = "Do without ground" if distance is None else "Lay the sides out"
        self._opened.run(text, lambda scene, referee: by_hand.lay_out(scene, distance, referee))
        self.view.fit()

    def _foresee(self, token_id: int, point: Point, ruling: bool) -> tuple[Point, str]:
        assert self._fight is not None
        fighter = self._fight.fighter(token_id)
        to = by_hand.landing(self._fight, fighter, point)
        return to, by_hand.drag_text(self._fight, fighter, to, ruling=ruling)

    def _drop(self, token_id: int, x: float, y: float, ruling: bool) -> None:
        if token := self.view.token(token_id):
            self._opened.run(
                f"Move {token.name}",
                lambda scene, referee: by_hand.drag(
                    scene, token_id, (x, y), referee, ruling=ruling
                ),
            )

    def _ask_for_cover(self) -> None:
        token = self.view.token(self.view.current)
        if token is None:
            self._opened.refused.emit("Click a token first.")
            return

        def give(answers: Move) -> None:
            self._opened.run(
                f"Cover of {token.name}",
                lambda scene, referee: by_hand.set_cover(scene, token.id, answers[_COVER], referee),
            )

        self._ask(f"Cover of {token.name}", _COVER.starting_at(token.cover or NO_COVER), give)

    def _choose_picture(self) -> None:
        if path := dialogs.file_to_open(self, dialogs.IMAGES):
            with dialogs.errors_shown(self):
                self._ask_for_scale(encode_image(path, LONGEST_PICTURE_SIDE))

    def _ask_for_scale(self, image: str = "") -> None:
        words, old = self._opened.system.vocabulary, self._opened.document.picture
        usual = old.width if old else _USUAL_PICTURE_SPACES * words.space
        field = _WIDTH.measured_in(words.unit).starting_at(usual)
        shown = image or (old.image if old else "")
        self._ask(
            "Scale of the picture",
            field,
            lambda answers: self._set_picture(Picture(image=shown, width=answers[field])),
        )

    def _set_picture(self, picture: Picture | None) -> None:
        self._opened.commit("Picture", paths.change(self._opened.document, picture=picture))
