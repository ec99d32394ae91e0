// All that is not a card. These pages grow with their text.

#import "parts.typ": artwork, badge, dark, direction, fit, flavoured, paper, words

#let heading-of(title, colour) = block(sticky: true, above: 6mm, below: 2.5mm, {
  text(13pt, colour, strong(smallcaps(words(title))))
  v(1.2mm, weak: true)
  line(length: 100%, stroke: 0.6pt + colour)
})

#let aside(..parts) = text(9pt, luma(90), emph(words(parts.pos().filter(p => p != "").join(" · ", default: ""))))

#let badges(numbers, colour, size) = stack(spacing: 1mm, ..numbers.chunks(4).map(row => {
  stack(dir: ltr, spacing: 1.5mm, ..row.map(number => badge(number, colour, size)))
}))

#let banner(title, colour, below: none, beside: none) = block(fill: colour.darken(35%), width: 100%, {
  let names = pad(5mm, text(white, stack(spacing: 3mm, text(24pt, strong(words(title))), below)))
  grid(columns: (1fr, auto), align: horizon, names, beside)
})

// A disc to cut out, for a token or for a figure that has no miniature.
#let token(item, size) = box(width: size, height: size, radius: 50%, clip: true, {
  let colour = rgb(item.colour)
  place(rect(width: size, height: size, fill: colour))
  set text(white)
  let within(value, width, height, ..look) = fit(value, size * width, size * height, ..look, smallest: 1pt)
  if item.picture != none {
    place(artwork(item, size, size))
    place(dy: size * 0.62, rect(width: size, height: size * 0.38, fill: colour))
  } else {
    place(center + horizon, circle(radius: size * 0.45, stroke: size / 70 + colour.lighten(60%)))
    place(center, dy: size * 0.17, within(item.symbol, 0.56, 0.34, size * 0.42, style: strong))
  }
  let title = within(item.title, 0.62, 0.22, size * 0.13, of: "the title of '" + item.id + "'")
  place(center, dy: size * if item.picture == none { 0.56 } else { 0.65 }, title)
})

// Each space has room for a marker.
#let track(item) = {
  let colour = rgb(item.colour)
  let is-bare = item.track.all(space => space.last() == "")
  let space((name, note, happens)) = grid.cell(breakable: false, stroke: 0.8pt + colour, fill: paper, {
    grid(columns: (auto, 1fr), align: (left + horizon, right + horizon), text(14pt, colour, strong(words(name))), text(9pt, words(note)))
    grid(columns: (0pt, 1fr), block(height: 13mm), text(9.5pt, words(happens)))
  })
  set block(spacing: 2mm)
  grid(columns: (1fr,) * if is-bare { 7 } else { 5 }, inset: 2mm, ..item.track.map(space))
}

#let entry(item) = {
  let colour = rgb(item.colour)
  let copies = if item.copies > 1 { "×" + str(item.copies) } else { "" }
  let said = block(width: 100%, {
    set text(dir: direction(item.title))
    text(12pt, strong(words(item.title)))
    h(2mm)
    aside(item.label, copies, item.caveat)
    if item.text + item.flavour != "" { block(above: 0.5em, width: 100%, flavoured(item.text, item.flavour)) }
  })
  let disc = if item.kind in ("figure", "token", "mark") { token(item, 13mm) }
  block(breakable: item.text.len() > 600, sticky: item.track != (), above: 4mm, below: 3mm, grid(
    columns: (auto, 1fr, auto),
    column-gutter: (if disc == none { 0mm } else { 3mm }, 3mm),
    align: horizon,
    disc, said, badges(item.numbers, colour, 12mm),
  ))
  if item.track != () { track(item) }
}

#let seat-sheet(seat) = {
  let colour = rgb(seat.colour)
  set text(10.5pt, dark)
  let beside = grid(columns: 2, align: horizon, gutter: 4mm, badges(seat.numbers, colour, 16mm), artwork(seat, 46mm, 32mm))
  let below = (seat.label, seat.source, seat.caveat).filter(part => part != "").join(" · ")
  banner(seat.title, colour, below: smallcaps(words(below)), beside: beside)
  if seat.text + seat.flavour != "" { block(above: 0pt, width: 100%, fill: paper, inset: 4mm, text(11.5pt, flavoured(seat.text, seat.flavour))) }
  seat.parts.map(entry).join()
  for kind in seat.cards.map(card => card.kind).dedup() {
    let cards = seat.cards.filter(card => card.kind == kind)
    heading-of(cards.first().heading + ": " + str(cards.map(card => card.copies).sum()), colour)
    set text(dir: direction(cards.first().title))
    cards.map(card => words(card.title) + if card.copies != 1 { "\u{a0}×" + str(card.copies) }).join(", ")
  }
}

// The board, over as many pages as give its areas room for pieces, up to three each way.
// If it takes tiles, each area has their `side` instead.
#let map-pages(map, sheet, side) = {
  let (left, top, across, down) = map.frame
  let (short, long) = (sheet.width - 16mm, sheet.height - 16mm)
  let (width, height) = if across > down { (long, short - 8mm) } else { (short, long - 8mm) }
  let wanted = 0.4mm // for each unit of the drawing
  let pages = calc.min(3, calc.ceil(calc.max(across * wanted / width, down * wanted / height) - 0.2))
  let unit = calc.max(pages, 1) * calc.min(width / across, height / down)
  // A page is not begun for a mere strip.
  let filled(length, page) = calc.max(1, calc.ceil(length * unit / page - 0.25)) * page / length
  unit = if map.tile > 0 { side / map.tile } else { calc.min(unit, filled(across, width), filled(down, height)) }
  let board = block(width: across * unit, height: down * unit, {
    place(image(bytes(map.ground), format: "svg", width: across * unit))
    for area in map.areas {
      let (x, y, w, h) = area.box.map(length => length * unit)
      let part(value, share, largest, ..more) = fit(value, w * 0.92, h * share, largest, smallest: 1pt, of: "the text of " + area.title, ..more)
      let said = stack(part(area.title, 0.22, 15pt, style: strong), part(area.lines, 0.4, 10pt, flavour: area.flavour))
      place(dx: x - left * unit + w * 0.04, dy: y - top * unit, text(dark, said))
    }
  })
  let (columns, rows) = (across * unit / width, down * unit / height).map(count => calc.ceil(count - 0.001))
  for row in range(rows) {
    for column in range(columns) {
      page(flipped: across > down, margin: 8mm, {
        block(height: 6mm, below: 0mm, [#strong(words(map.title)) #if rows * columns > 1 [(#(row + 1), #(column + 1))]])
        block(width: width, height: height, clip: true, place(dx: -column * width, dy: -row * height, board))
      })
    }
  }
}

#let rules-page(rules) = {
  let colour = rgb(rules.colour)
  set text(10.5pt, dark)
  banner(rules.title, colour, below: smallcaps(words(rules.label)))
  for paragraph in rules.paragraphs {
    let body = paragraph.trim("# ", at: start, repeat: false)
    set text(dir: direction(body))
    if body != paragraph { heading-of(body, colour) } else { par(words(body)) }
  }
  for kind in rules.entries.map(item => item.kind).dedup() {
    let items = rules.entries.filter(item => item.kind == kind)
    heading-of(items.first().heading, colour)
    items.map(entry).join()
  }
}
