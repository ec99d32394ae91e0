// One image for Tabletop Simulator: a grid of fronts, or a back.

#import "sides.typ": back, data, front, height, width

#let (columns, rows) = (data.at("columns", default: 1), data.at("rows", default: 1))

#set page(width: columns * width, height: rows * height, margin: 0pt, fill: black)
#if "back" in data { place(back(data.back)) }
#for (at, card) in data.at("cards", default: ()).enumerate() {
  place(dx: calc.rem(at, columns) * width, dy: calc.quo(at, columns) * height, front(card))
}
