"""A small campaign in a folder, and running its evening in the window."""

from tabard.rules import registry
from tabard.rules.campaigns.document import Link
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Loot
from tabard.rules.fights import rounds
from tabard.storage import documents
from tests.support.driving import (
    PagesDriver,
    TableDriver,
    activate,
    answer,
    button,
    click,
    dialog,
    fill,
    press,
    settle,
)
from tests.support.fights import encounter_of
from tests.support.sheets import quick_creature, sample

_SAMPLES = {
    "dragonnet": ("garrick", "wren"),
    "edd2": ("brokk", "maud"),
    "earthdawn": ("gorrum", "issk"),
    "dolmenwood": ("hob", "maud"),
}


def campaign_in(folder, system):
    """Ann and Bo, who are two of the samples, and two encounters with one thug each."""
    folder.mkdir()
    party = []
    for name, stem in zip(("Ann", "Bo"), _SAMPLES[system], strict=True):
        sheet = sample(system, stem)
        path = folder / f"{name}.tabard"
        documents.save(paths.change(sheet, name=name, id=name), path)
        party.append(paths.change(documents.member_from(path, system), id=name.lower()))
    coins = f"120 {registry.system(system).currency.unit.short}"
    loot = (Loot(id="coins", name=coins), Loot(id="idol", name="Jade idol"))
    links = []
    for name, found in (("Ambush", loot), ("Lair", ())):
        planned = encounter_of(party[:1], [quick_creature(system, "Thug")], name=name, loot=found)
        documents.save(planned, folder / f"{name}.tabard")
        links.append(Link(file=str(folder / f"{name}.tabard"), name=name))
    campaign = paths.change(
        documents.new_campaign(system), name="Ours", party=tuple(party), encounters=tuple(links)
    )
    documents.save(campaign, folder / "Ours.tabard")
    return folder / "Ours.tabard"


class EveningDriver(PagesDriver):
    def __init__(self, workspace, path):
        workspace.open(path)
        self.workspace, self.window, self.folder = workspace, workspace.campaigns[-1], path.parent
        super().__init__(self.window.pages)
        activate(self.window)

    @property
    def campaign(self):
        return self.window.opened.document

    def file(self, name):
        return documents.load_sheet(self.folder / f"{name}.tabard")

    def rows(self, key):
        return [[cell.text for cell in row.cells] for row in self.section(key).block.rows]

    def party(self):
        """The table's texts, by the columns' titles."""
        model = self.window.evening.table.model()
        header = self.window.evening.table.horizontalHeader().orientation()
        columns = range(model.columnCount())
        return [
            {model.headerData(n, header): model.index(row, n).data() for n in columns}
            for row in range(model.rowCount())
        ]

    def command(self, text):
        actions = self.window.commands.children()
        next(it for it in actions if getattr(it, "text", str)().replace("&", "") == text).trigger()
        settle()

    def press_button(self, key, row):
        view = self.section(key).view
        view.setFocus()
        view.setCurrentIndex(view.model().index(row, view.model().columnCount() - 1))
        press("Return")

    def do(self, label, *rolls, **answers):
        click(button(self.window.evening, f" {label}"))
        return self.finish(*rolls, **answers)

    def finish(self, *rolls, **answers):
        """Fill in the deed that is open and do it, with real dice; returns its preview."""
        asked, closed = dialog(self.window), []
        asked.finished.connect(closed.append)
        fill(asked.form, **answers)
        preview = {each.label: each.text for each in asked.outlook.outlooks}
        asked.real_dice.setChecked(True)
        assert asked.go.isEnabled(), asked.refusal.text()
        click(asked.go)
        if rolls:
            answer(asked.question, *rolls)
        if not closed:
            assert asked.question.question is None, asked.question.prompt.text()
            asked.reject()
        settle()
        activate(self.window)
        return preview

    def fight(self, row, damage, **results_given):
        """Start an encounter, hurt Ann, fell the thug and write the results."""
        self.press_button("encounters", row)
        table = TableDriver(self.workspace.encounters[-1])
        table.type_health("Ann", f"-{damage}")
        table.type_health("Thug", "-200")
        table.window.opened.play("Finish", _play_out, automatic=True)
        press("Ctrl+T")
        results = dialog(table.window)
        fill(results.form, **results_given)
        click(results.write_button)
        activate(self.window)
        return table


def _play_out(fight, referee):
    """Nobody acts, since in DragonNet the thug would still strike in the round of his fall."""
    while not fight.decided:
        rounds.advance(fight, referee)
