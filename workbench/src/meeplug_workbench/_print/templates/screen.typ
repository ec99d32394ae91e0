// One image for Tabletop Simulator: a grid of fronts, or a back.

#import "cards.typ": back, front

#let data = json(bytes(sys.inputs.data))
#let (width, height) = (data.size.width * 1mm, data.size.height * 1mm)
#let (columns, rows) = (data.at("columns", default: 1), data.at("rows", default: 1))
#let piece(body) = block(width: width, height: height, clip: true, body)

#set page(width: columns * width, height: rows * height, margin: 0pt, fill: black)
#set par(leading: 0.5em)
#if "back" in data { place(piece(back(data.back, width, height))) }
#for (at, card) in data.at("cards", default: ()).enumerate() {
  let (x, y) = (calc.rem(at, columns) * width, calc.quo(at, columns) * height)
  place(dx: x, dy: y, piece(front(card, width, height)))
}
