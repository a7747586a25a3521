// 3 by 5 inch cards with what a fight needs, several to a page.
#import "blocks.typ": display, draw, faint, plain, tiles

#let fights(part) = part.rows.len() > 0 and (part.style in ("cards", "track") or part.key == "attacks")

#let face(data) = {
  let accent = rgb(data.accent)
  set text(size: 7.5pt)
  block(below: 6pt)[#text(font: display, size: 14pt, weight: 700, plain(data.name)) #h(1fr) #text(fill: faint, plain(data.subtitle))]
  tiles(data.headline, accent)
  for part in data.bands.flatten().map(each => each.blocks).flatten().filter(fights) {
    draw(part + (title: ""), accent)
  }
}

// A crowded card is set wider and then scaled down, so that nothing is cut off.
#let card(data) = context {
  let (width, height) = (5in - 16pt, 3in - 16pt)
  let factors = range(24).map(step => calc.pow(0.9, step))
  let fits(factor) = measure(face(data), width: width / factor).height * factor <= height
  let factor = factors.find(fits)
  if factor == none { factor = factors.last() }
  place(scale(factor * 100%, origin: top + left, block(width: width / factor, height: height / factor, face(data))))
}

#let cards(sheets) = for some in sheets.chunks(4) {
  page(flipped: true, margin: 0.4in, align(center + horizon, grid(
    columns: (5in, 5in), rows: (3in, 3in), inset: 8pt, align: top + left,
    stroke: (thickness: 0.4pt, paint: luma(150), dash: "dashed"),
    ..some.map(card),
  )))
}
