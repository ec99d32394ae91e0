// The look of a card, in Typst. Change it as you like, and print with --template.
//
// A card has: title, label, numbers (pairs of a name and a value), text, flavour, track, owner,
// colour, symbol, picture (a path, or none), source, caveat (such as "Stand-in"), id, kind, copies,
// seed, and tile (whether it is one).
// A deck has: title, owner, colour, symbol, picture, seed.
// Give text to `fit`, which shrinks it into its box, and stops with an error if it cannot.
// It sets bold, italics, icons and right-to-left text. So does `words`, which needs no box.
// For another font, begin `front` and `back` with: set text(font: "Its Name")

#import "parts.typ": artwork, badge, dark, fit, paper, size-for, words

// The width and height are those of the cut card. This look paints beyond them, as far as
// `card.bleed` or `deck.bleed`. If yours does not, delete this line, and its edges are mirrored.
#let draws-bleed = true

// A tile is the largest square that fits. Its name is small, since it may be laid any way up.
#let tile(card, side) = {
  place(center + horizon, artwork(card, side, side, bleed: card.bleed))
  let name = fit(card.title, side * 0.5, side * 0.1, side * 0.08, smallest: 1pt)
  place(center + horizon, dy: side * 0.16, block(fill: paper.transparentize(25%), radius: 1mm, name))
}

#let front(card, width, height) = context {
  if card.tile { return block(width: width, height: height, tile(card, calc.min(width, height))) }
  let mm = calc.min(calc.sqrt(width / 63mm * (height / 88mm)), height / 60mm, width / 45mm) * 1mm
  let pt = mm / 1mm * 1pt
  let colour = rgb(card.colour)
  let (edge, head, band, foot) = (3 * mm, 10 * mm, 5 * mm, 3.2 * mm)
  let inner = width - 2 * edge
  let column = inner - 4 * mm
  let spaces = card.track.map(space => space.filter(part => part != "").join(" "))
  let body = (card.text, ..spaces).filter(part => part != "")
  let named(part) = "the " + part + " of '" + card.id + "'"

  // The picture gives way to a long text, though not the room that further numbers need.
  let room = height - 2 * edge - head - band - foot
  let least = if card.numbers.len() > 1 { 10.5 * mm } else { 0 * mm }
  let arts = (0.54, 0.46, 0.38, 0.3, 0.22).map(share => calc.max(share * room, least))
  let fits(art, size) = size-for(body, column, room - art - 4 * mm, size, size, flavour: card.flavour) != none
  let art = arts.find(art => fits(art, 8.5 * pt))
  if art == none { art = if fits(arts.last(), 7 * pt) { arts.last() } else { least } }

  place(rect(width: width, height: height, outset: card.bleed, fill: colour.darken(35%)))
  let corner = if card.numbers.len() > 0 { 10 * mm } else { 0 * mm }
  let title = fit(card.title, inner - corner - mm, head - 2 * mm, 13 * pt, style: strong, of: named("title"))
  place(dx: edge + corner + mm / 2, dy: edge + mm / 4, text(white, title))
  if art > 0pt { place(dx: edge, dy: edge + head, artwork(card, inner, art)) }
  let below = edge + head + art
  place(dx: edge, dy: below, rect(width: inner, height: band, fill: colour.lighten(72%)))
  let label = (card.owner, card.label).filter(part => part != "").join(" · ", default: "")
  let label = fit(label, column, band - mm, 8 * pt, smallest: 3pt, style: smallcaps, of: named("label"))
  place(dx: edge + 2 * mm, dy: below + mm / 2, text(colour.darken(55%), label))
  place(dx: edge, dy: below + band, rect(width: inner, height: room - art, fill: paper))
  let body = fit(body, column, room - art - 4 * mm, 10.5 * pt, flavour: card.flavour, of: named("text"))
  place(dx: edge + 2 * mm, dy: below + band + 2 * mm, text(dark, body))
  let frame = 0.25 * mm + colour.lighten(45%)
  place(dx: edge, dy: edge + head, rect(width: inner, height: room + band, stroke: frame))

  if card.numbers.len() > 0 {
    place(dx: edge, dy: edge - mm / 4, badge(card.numbers.first(), colour, 9.4 * mm))
    let rest = card.numbers.slice(1)
    let size = calc.min(8.6 * mm, column / calc.max(1, rest.len()) * 0.92)
    let row = stack(dir: ltr, spacing: size * 0.08, ..rest.map(n => badge(n, colour, size)))
    place(right, dx: -edge - mm, dy: below - size - mm, row)
  }

  set text(colour.lighten(80%))
  let small(value, share, ..look) = fit(value, inner * share, foot - mm / 2, 6 * pt, smallest: 2pt, ..look)
  let base = height - edge - foot + 0.7 * mm
  place(dx: edge, dy: base, small(card.source, 0.58, to: left, of: named("source")))
  place(right, dx: -edge, dy: base, small(card.caveat, 0.4, to: right, style: strong))
}

#let back(deck, width, height) = {
  let unit = calc.min(width / 63, height / 88)
  let colour = rgb(deck.colour)
  place(dx: -deck.bleed, dy: -deck.bleed, artwork(deck, width, height, bleed: deck.bleed))
  if deck.picture == none {
    let frame = (width: width - 6 * unit, height: height - 6 * unit, radius: 2 * unit)
    place(center + horizon, rect(..frame, stroke: 0.4 * unit + colour.lighten(55%)))
    set text(colour.lighten(80%))
    let name(value) = fit(value, width - 12 * unit, 9 * unit, 5.4 * unit, smallest: 1pt, style: smallcaps)
    place(center + top, dy: 5 * unit, name(deck.owner))
    place(center + bottom, dy: -5 * unit, name(deck.title))
  }
}
