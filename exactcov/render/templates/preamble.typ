#set text(font: ("New Computer Modern", "Libertinus Serif"), size: 10.5pt, lang: "en")
#set par(spacing: 0.9em)
#show heading: set text(size: 12pt)
// A line grows to hold a matrix.
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")

#let quiet = text.with(fill: luma(90))
#let tick = text(fill: rgb("007A59"), font: "New Computer Modern Math", sym.checkmark)
// A formula breaks only when no line could hold it, and its fractions are full size.
#let whole(equation) = box($display(#equation)$)
#let note(body) = block(text(size: 8.5pt, body))

// Each sheet numbers its own pages, and each page says whose it is.
#let sheet(title, reader, summary, body) = page(
  paper: "a4",
  margin: 2.3cm,
  footer: quiet(size: 8.5pt)[#reader #h(1fr) #context counter(page).display()],
  {
    counter(page).update(1)
    block(text(size: 19pt, weight: "bold", title))
    block(width: 100%, above: 1.2em, inset: (bottom: 0.6em), stroke: (bottom: 0.7pt))[
      #reader #h(1fr) #summary
    ]
    body
  },
)

#let problem(title, aside) = block(above: 2em, below: 1em, sticky: true)[
  #text(size: 12pt, weight: "bold", title) #h(1fr) #quiet(size: 9.5pt, aside)
]

#let hanging = block.with(inset: (left: 2.7em), above: 1.1em, below: 1.1em)
#let margin-label(label) = box(width: 0pt, move(dx: -2.7em, box(width: 2.7em, strong(label))))

// A formula breaks between its links, and a link too wide for the page is made smaller.
#let operand = math.class("normal", box())
#let fitted(link) = context {
  let excess = measure(whole(link)).width / 12.5cm
  if excess <= 1 { return whole(link) }
  box(scale(100% / excess, reflow: true, box(width: excess * 12.6cm, whole(link))))
}
#let formula(mark, ..links) = grid(
  columns: (1.5em, 1fr, 2em),
  align: (left, left, right + horizon),
  [],
  par(hanging-indent: 2em, leading: 0.9em, links.pos().join()),
  mark,
)

#let contours(svg, alt, caption) = align(center, block(width: 85%, breakable: false, below: 1.4em, {
  image(bytes(svg), format: "svg", alt: alt, height: 5.8cm, fit: "contain")
  quiet(size: 8.5pt, caption)
}))
