// Draws the blocks of a layout. All text arrives as strings, and is never read as markup.

#let faint = luma(90)
#let rule = 0.4pt + luma(165)
#let display = "Libertinus Serif"

// A very long word gets places to break, or it would run out of its cell.
#let plain(words) = words.replace(regex("\\S{19,}"), long => long.text.clusters().chunks(6).map(part => part.join()).join("\u{200b}"))

#let caption(words) = text(size: 6pt, weight: 600, fill: faint, tracking: 0.3pt, upper(plain(words)))

#let tick(ticked, size: 7pt) = box(
  width: size, height: size, stroke: 0.5pt + luma(70), radius: 1pt,
  if ticked { align(center + horizon, square(size: size - 3pt, fill: luma(40))) },
)

#let value(cell) = if cell.ticked != none { tick(cell.ticked) } else {
  plain(cell.text)
  if cell.unsure { super(typographic: false, "†") }
}

#let small-note(cell) = if cell.note != "" { text(size: 6.5pt, weight: 400, fill: faint, plain(cell.note)) }

#let lines(..parts) = stack(spacing: 3.5pt, ..parts.pos().filter(part => part != none))

#let is-blank(cell) = cell.label == "" and cell.text == ""

#let widths(part) = part.columns.map(column => column.weight * 1fr)

#let tiles(part, accent) = grid(
  columns: widths(part), gutter: 3pt,
  ..part.rows.flatten().map(cell => if is-blank(cell) { [] } else {
    let size = if cell.text.clusters().len() > 9 { 8.5pt } else { 13pt }
    grid.cell(
      stroke: if cell.computed { rule } else { 0.8pt + accent },
      fill: if cell.computed { accent.lighten(94%) },
      inset: (x: 1pt, y: 4.5pt), align: center, breakable: false,
      lines(caption(cell.label), text(size: size, weight: 700, value(cell)), small-note(cell)),
    )
  }),
)

#let form(part, accent) = grid(
  columns: widths(part), column-gutter: 8pt, row-gutter: 5pt,
  ..part.rows.flatten().map(cell => if is-blank(cell) { [] } else {
    grid.cell(stroke: (bottom: rule), inset: (bottom: 3pt), lines(caption(cell.label), [#value(cell)#sym.zws], small-note(cell)))
  }),
)

#let track(part, accent) = grid(
  columns: widths(part), gutter: 6pt,
  ..part.rows.flatten().map(cell => if cell.limit == none { [] } else {
    let count = int(cell.limit)
    let boxes = range(count).map(at => tick(at < cell.amount, size: 9pt)).chunks(5)
    let groups = boxes.map(group => box(group.join(h(1.5pt))))
    lines(
      [#caption(cell.label) #h(1fr) #small-note(cell) #if cell.amount != 0 { strong(cell.text) }],
      par(leading: 3pt, groups.chunks(2).map(pair => box(pair.join(h(4pt)))).join([#h(5pt) ])),
    )
  }),
)

#let cards(part, accent) = grid(
  columns: widths(part), row-gutter: 3pt, inset: (x: 4pt, y: 4pt),
  stroke: (x, y) => (y: rule, left: if x == 0 { 2pt + accent }, right: if x == part.columns.len() - 1 { rule }),
  align: (x, y) => horizon + if part.columns.at(x).is_text { left } else { center },
  ..part.rows.map(row => row.zip(part.columns).map(((cell, column)) => grid.cell(
    breakable: false,
    lines(
      if not column.is_text and not is-blank(cell) { caption(cell.label) },
      text(weight: 700, size: if column.is_text { 9pt } else { 10.5pt }, value(cell)),
      small-note(cell),
    ),
  ))).flatten(),
)

#let rows(part, accent, spare) = table(
  columns: widths(part), inset: (x: 3pt, y: 3.4pt), stroke: (x, y) => (bottom: rule),
  align: (x, y) => horizon + if part.columns.at(x).is_text { left } else { center },
  table.header(..part.columns.map(column => caption(column.label))),
  ..part.rows.flatten().map(cell => {
    text(weight: if cell.computed { 600 } else { 400 }, value(cell))
    if cell.note != "" [ #small-note(cell)]
  }),
  ..range(spare * part.columns.len()).map(_ => box(height: 6.5pt)),
)

#let prose(part, accent, spare) = for cell in part.rows.flatten() {
  if part.rows.len() > 1 { block(sticky: true, below: 4pt, caption(cell.label)) }
  if cell.text != "" { block(below: 6pt, plain(cell.text)) } else {
    grid(columns: 1fr, rows: 13pt, stroke: (bottom: rule), ..range(calc.min(spare, 2)).map(_ => []))
  }
}

#let title(words, accent) = block(
  sticky: true, width: 100%, above: 9pt, below: 4pt, inset: (bottom: 2.5pt), stroke: (bottom: 0.9pt + accent),
  text(font: display, size: 11pt, weight: 700, fill: accent, smallcaps(plain(words))),
)

// `spare` is how many blank rows a list gets, to write in.
#let draw(part, accent, spare: 0) = {
  if part.title != "" { title(part.title, accent) }
  block(above: if part.title == "" { 7pt } else { 4pt }, below: 0pt, width: 100%,
    if part.style == "tiles" { tiles(part, accent) }
    else if part.style in ("form", "meters") { form(part, accent) }
    else if part.style == "track" { track(part, accent) }
    else if part.style == "cards" { cards(part, accent) }
    else if part.style == "text" { prose(part, accent, spare) }
    else { rows(part, accent, if part.open { spare } else { 0 }) },
  )
}
