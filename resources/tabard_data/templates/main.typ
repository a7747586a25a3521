// The entry point. The job names a template, which makes the pages from the job's data.
#import "ink.typ": body-font, job

#set document(title: job.title)
// No ligatures and no contextual forms: "->" and "2x3" print as they were typed.
#set text(
  font: body-font, size: 8.5pt, hyphenate: false, overhang: false, ligatures: false,
  features: (calt: 0),
)
#set par(leading: 0.55em, spacing: 0.55em)
#set page(paper: if job.paper == "letter" { "us-letter" } else { "a4" })
#show heading: it => it.body

#{
  import (job.template + ".typ"): pages
  pages(job.data)
}
