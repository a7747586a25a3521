"""One entry in full, or a power as its form. Changes apply at once, each as a step of undo."""

from collections.abc import Container, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from tabard.rules.books.topics import Topic, topic_at
from tabard.rules.documents import paths
from tabard.rules.documents.fields import Choice
from tabard.rules.documents.models import Entry
from tabard.rules.documents.paths import Path
from tabard.rules.documents.power_text import sentence
from tabard.rules.documents.powers import Power
from tabard.rules.homebrew.pack import without_own_fields
from tabard.rules.layout import power_form
from tabard.rules.layout.details import Details
from tabard.rules.layout.offers import Offers
from tabard.rules.layout.pages import band, page
from tabard.rules.layout.power_form import EffectKind, PowerForm
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Derived
from tabard.storage.user_packs import OWN_PACK
from tabard.ui.blocks.pages import PageView
from tabard.ui.blocks.sections import Section
from tabard.ui.blocks.view import BlockView
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs

_MOST_FAULTS = 3


class DetailsDialog(QDialog):
    """An entry inside the entry, such as a potion's power, opens in its place.

    `left_out` are fields of the outermost entry.
    """

    def __init__(
        self,
        parent: QWidget,
        opened: OpenDocument,
        path: Path,
        targets: Sequence[Choice] = (),
        left_out: Container[str] = (),
    ) -> None:
        super().__init__(parent)
        self._opened, self._left_out = opened, left_out
        self._trail = [path]
        self._form = PowerForm()
        attacks = opened.system.attack_names(opened.document) if self._derived else ()
        words = opened.system.vocabulary
        self._details = Details(Offers(words, opened.library, targets, [*dict.fromkeys(attacks)]))
        self.back = qt.button("", self._go_back, "link", "arrow-left")
        self.sentence = qt.label(role="sentence", wrap=True)
        self.scaled = qt.label(role="muted", wrap=True)
        self.faults = qt.label(role="error", wrap=True)
        self.refusal = qt.label(role="error", wrap=True)
        self.page = PageView(opened)
        self.page.section_made.connect(self._connect)
        self._lay_out()
        opened.refused.connect(self.refusal.setText)
        opened.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox()
        self._close = qt.button("Close", self.reject)
        self._keep = qt.button("Save to my &library", self._keep_in_library)
        buttons.addButton(self._keep, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.addButton(self._close, QDialogButtonBox.ButtonRole.RejectRole)
        head = qt.column(qt.row(self.back, None), self.sentence, self.scaled, spacing=4)
        head.setContentsMargins(8, 6, 8, 0)
        # Messages come and go with each keystroke, and below the form they move nothing in it.
        foot = qt.row(qt.column(self.faults, self.refusal, spacing=0), buttons)
        foot.setStretch(0, 1)
        foot.setContentsMargins(8, 0, 8, 6)
        whole = qt.column(head, self.page, foot, margin=2, spacing=2)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        dialogs.give_undo_keys(self, self._opened.history)
        qt.resize_within_screen(self, 860, 600)

    def embed(self) -> None:
        """Become part of the parent's window, which has Undo and Redo of its own."""
        self.setWindowFlags(Qt.WindowType.Widget)
        self._close.setText("Back to the sheet")
        for action in self.actions():
            self.removeAction(action)

    def topics(self, pointer: QPoint | None = None) -> list[Topic]:
        """What can be looked up in the books."""
        return list(filter(None, [topic_at(self._opened.document, self._trail[0])]))

    def start_at(self, path: Path) -> None:
        """Begin to edit the field at `path`; a list of choices drops down."""
        if self.page.reveal(path) and isinstance(view := self.focusWidget(), BlockView):
            view.activate(view.currentIndex())

    @property
    def _derived(self) -> Derived | None:
        return self._opened.derived if isinstance(self._opened, OpenSheet) else None

    def _connect(self, section: Section) -> None:
        section.add_requested.connect(self._add)
        section.details_requested.connect(self._go_into)
        section.move_requested.connect(self._press)

    def _add(self, collection: Path) -> None:
        added = self._opened.add_custom(collection)
        if isinstance(paths.get(self._opened.document, added), Power):
            self._go_into(added)
            added = (*added, "name")
        self.page.reveal(added, edit=True)

    def _go_into(self, path: Path) -> None:
        self._trail.append(path)
        self._refresh()
        self.page.reveal(path)

    def _go_back(self) -> None:
        left = self._trail.pop()
        self._refresh()
        self.page.reveal(left)

    def _press(self, move: Move) -> None:
        at: Path = move.args["at"]
        if move.action == power_form.ADD_EFFECT:
            self._add_effect(at, move.args["kind"])
        elif move.action == power_form.FOLD:
            self._form.fold(at)
            self._refresh()
            self.page.reveal(at)
        elif move.action == power_form.RAISE_EFFECT:
            self._opened.commit("Move an effect", paths.move(self._opened.document, at, -1))
        else:
            self._opened.commit("Remove an effect", paths.remove(self._opened.document, at))
            self.page.reveal(self._trail[-1])

    def _add_effect(self, at: Path, kind: EffectKind) -> None:
        document = self._opened.document
        power = power_form.with_effect(paths.get(document, at), kind)
        added = (*at, "effects", len(power.effects) - 1)
        self._form.keep((*added, kind.field))
        self._opened.commit("Add an effect", paths.put(document, at, power))
        self.start_at((*added, "lasts" if kind.field == "kills" else kind.field))

    def _entry_at(self, path: Path) -> Entry | None:
        try:
            entry: Entry | None = paths.get(self._opened.document, path)
        except LookupError:
            return None
        return entry

    def _refresh(self) -> None:
        while (entry := self._entry_at(self._trail[-1])) is None:
            if len(self._trail) == 1:
                self.reject()
                return
            self._trail.pop()
        at, is_inner = self._trail[-1], len(self._trail) > 1
        outer = self._entry_at(self._trail[-2]) if is_inner else None
        self.setWindowTitle(entry.name)
        self.back.setText(qt.literal(outer.name if outer else ""))
        self.back.setVisible(is_inner)
        self._keep.setVisible(bool(self._opened.packs and entry.library_kind))
        self.refusal.clear()
        self._read_back(entry, at)
        left_out = () if is_inner else self._left_out
        if isinstance(entry, Power):
            blocks = list(self._form.blocks(self._details, entry, at, left_out))
        else:
            blocks = self._details.of(entry, at, "", left_out)
        self.page.show_page(page("", *map(band, blocks)))

    def _read_back(self, entry: Entry, at: Path) -> None:
        system, derived = self._opened.system, self._derived
        written = scaled = ""
        if isinstance(entry, Power):
            written = sentence(entry, system.vocabulary.unit) or "Does nothing yet"
            ready = derived.capabilities.powers.values() if derived else ()
            on_sheet = next((each.sentence for each in ready if each.path == at), "")
            if on_sheet and on_sheet != written:
                scaled = f"On this sheet: {on_sheet}"
        speller = system.speller(self._opened.library, self._opened.document, derived)
        faults = list(speller.faults(entry))
        qt.show_text(self.sentence, written)
        qt.show_text(self.faults, dialogs.listed(faults, _MOST_FAULTS))
        self.scaled.setText(scaled)
        # Its line is kept, or the form would move under the pointer as it comes and goes.
        self.scaled.setVisible(bool(written and derived))

    def _keep_in_library(self) -> None:
        opened, at = self._opened, self._trail[-1]
        assert opened.packs is not None
        with dialogs.errors_shown(self):
            entry = without_own_fields(paths.get(opened.document, at))
            opened.packs.change_own(opened.system.key, lambda pack: pack.with_entries([entry]))
            # From now on the sheet's copy is compared with it.
            linked = paths.put(opened.document, (*at, "source"), OWN_PACK)
            opened.commit(f"Link {entry.name} to my library", linked)
            self.accept()
