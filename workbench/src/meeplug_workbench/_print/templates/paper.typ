// The PDF. Cards come first, so that their backs fall behind them when both sides are printed.

#import "sheets.typ": map-pages, rules-page, seat-sheet, token
#import "sides.typ": back, bleed, data, front, height, whole, width

#let sheet = (width: data.paper.width * 1mm, height: data.paper.height * 1mm)
#let (columns, rows) = (data.paper.columns, data.paper.rows)
#let (x0, y0) = ((sheet.width - columns * whole.width) / 2, (sheet.height - rows * whole.height) / 2)

#set document(title: data.title, author: "meeplug", date: none)
#set page(..sheet, margin: 14mm)
#set par(leading: 0.5em)

#let cut-marks = {
  let mark(..where) = place(line(..where, stroke: 0.3pt))
  let cuts(start, count, step) = range(count).map(at => (start + at * step + bleed, start + (at + 1) * step - bleed)).flatten().dedup()
  for x in cuts(x0, columns, whole.width) {
    mark(start: (x, 0pt), end: (x, y0 - 1mm))
    mark(start: (x, sheet.height - y0 + 1mm), end: (x, sheet.height))
  }
  for y in cuts(y0, rows, whole.height) {
    mark(start: (0pt, y), end: (x0 - 1mm, y))
    mark(start: (sheet.width - x0 + 1mm, y), end: (sheet.width, y))
  }
}

#let side(pieces, mirrored: false) = page(margin: 0pt, {
  cut-marks
  for (at, body) in pieces.enumerate() {
    let column = if mirrored { columns - 1 - calc.rem(at, columns) } else { calc.rem(at, columns) }
    let (x, y) = (x0 + column * whole.width, y0 + calc.quo(at, columns) * whole.height)
    place(dx: x, dy: y, body)
    if not mirrored and bleed == 0mm { place(dx: x, dy: y, rect(width: width, height: height, stroke: 0.2pt + luma(150))) }
  }
})

#let copies = for deck in data.decks {
  let look = deck + (cards: none)
  for card in deck.cards { ((card: card, deck: look),) * card.copies }
}
#for some in (() + copies).chunks(columns * rows) {
  side(some.map(each => front(each.card)))
  if data.backs { side(some.map(each => back(each.deck)), mirrored: true) }
}

// Short sheets share a page.
#if data.sheets != () {
  page(for seat in data.sheets {
    context {
      let body = seat-sheet(seat)
      let is-long = measure(block(width: sheet.width - 28mm, body)).height > sheet.height - 28mm
      block(breakable: is-long, below: 14mm, body)
    }
  })
}
#for map in data.maps { map-pages(map, sheet, calc.min(width, height)) }
#if data.tokens != () {
  let discs = for each in data.tokens { (token(each, 20mm),) * each.copies }
  page(grid(columns: 8, gutter: 2.5mm, ..discs))
}
#for each in data.rules { page(rules-page(each)) }
