// The general look. A game's file in games/ may replace any part of it.
#import "ink.typ": accent, job

#let general = (
  // The type of names and titles.
  display: text.with(font: "Libertinus Serif", weight: 700),
  // A section's title, given its words in the display type.
  title: words => block(
    width: 100%, inset: (bottom: 0.3em), stroke: (bottom: 0.9pt + accent),
    text(size: 1.25em, fill: accent, words),
  ),
  // The shape around a number or a portrait.
  frame: (width, height, ..style) => rect(width: width, height: height, radius: 2pt, ..style),
  // The rounding of a box to mark.
  box-radius: 0%,
  // What runs under the masthead.
  ornament: line(length: 100%, stroke: 1.5pt + accent),
  // The top of a sheet, from its parts. There may be no portrait.
  masthead: (portrait, identity, numbers) => grid(
    columns: (auto, 1fr, auto), align: horizon,
    if portrait != none { pad(right: 1.2em, portrait) }, pad(right: 1em, identity), numbers,
  ),
  // A character's page: bands of stacks, each a weight and then the keys of its blocks.
  // A key that no block has is passed over, and blocks not named here keep the editor's places.
  plan: (),
)

#let look = general + if job.look != none {
  import job.look as game
  game.look
} else { (:) }
