// A character's or creature's sheet.
#import "blocks.typ": caption, display, draw, faint, plain, tiles

#let masthead(data, accent) = {
  let long = data.name.clusters().len() > 28
  let identity = stack(
    spacing: 6pt,
    text(size: 7pt, weight: 700, tracking: 1.2pt, fill: accent, upper(data.system)),
    heading(text(font: display, size: if long { 13pt } else { 26pt }, weight: 700, plain(data.name))),
    text(size: 9.5pt, fill: faint, plain(data.subtitle)),
  )
  let portrait = if data.portrait != none {
    (box(radius: 3pt, clip: true, stroke: 0.8pt + accent,
      image(data.portrait, width: 22mm, height: 22mm, fit: "cover", alt: "Portrait")),)
  } else { () }
  let numbers = calc.min(data.headline.columns.len() * 26mm, 108mm)
  grid(
    columns: (..portrait.map(_ => auto), 1fr, numbers), gutter: 9pt, align: horizon,
    ..portrait, identity, tiles(data.headline, accent),
  )
}

#let body(data, spare) = {
  let accent = rgb(data.accent)
  masthead(data, accent)
  for stacks in data.bands {
    let columns = stacks.map(each => each.blocks.map(part => draw(part, accent, spare: spare)).join())
    if stacks.len() == 1 { columns.first() } else {
      block(above: 9pt, below: 0pt, grid(columns: stacks.map(each => each.weight * 1fr), gutter: 11pt, ..columns))
    }
  }
  if data.caveats.len() > 0 {
    block(above: 9pt, text(size: 6.5pt, fill: faint, plain("† " + data.caveats.join(". "))))
  }
}

#let short(name) = if name.clusters().len() > 60 { name.clusters().slice(0, 59).join() + "…" } else { name }

#let sheet(data) = page(
  margin: (x: 14mm, top: 13mm, bottom: 17mm),
  footer: context text(size: 7pt, fill: faint)[#short(data.name) #h(1fr) #data.system · page #counter(page).display()],
  {
    counter(page).update(1)
    // As many blank rows as still let the sheet fit one page.
    context {
      let (width, height) = (page.width - 28mm, page.height - 30mm)
      let fits(spare) = measure(body(data, spare), width: width).height <= height
      body(data, if fits(0) { (6, 3, 1, 0).find(fits) } else { 2 })
    }
  },
)
