// The entry point: one sheet after another, or cards several to a page.
#import "sheet.typ": sheet
#import "cards.typ": cards

#let job = json("job.json")
#set document(title: job.title)
#set text(font: "Inter", size: 8.5pt, number-width: "tabular", hyphenate: false)
#set page(paper: if job.paper == "letter" { "us-letter" } else { "a4" })

#if job.layout == "cards" { cards(job.sheets) } else { for each in job.sheets { sheet(each) } }
