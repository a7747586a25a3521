// One creature on cards of 5 by 3 inches: on one if it can be read there, else on several.
#import "ink.typ": *
#import "paper.typ": shortened
#import "stat-block.typ": stat-block

#let (width, height) = (5in, 3in)
#let margin = (x: 4.5mm, top: 4.5mm, bottom: 7mm)

#let footer(data) = text(size: 5.5pt, fill: faint, context {
  let count = counter(page).final().first()
  let name = if count > 1 [#shortened(data.name, 3in) · card #counter(page).display() of #count]
  grid(columns: (1fr, auto), name, job.game)
})

#let pages(data) = page(width: width, height: height, margin: margin, footer: footer(data), footer-descent: 1.5mm, context {
  let face(size) = text(size: size, stat-block(data, with-tracks: true))
  let fits(size) = measure(face(size), width: width - 2 * margin.x).height <= height - margin.top - margin.bottom
  let size = (8.5pt, 7.8pt, 7.2pt, 6.6pt).find(fits)
  face(if size == none { 7.2pt } else { size })
})
