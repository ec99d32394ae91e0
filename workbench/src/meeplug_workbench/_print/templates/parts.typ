// What the templates share. Text from a pack is always a string, and never markup.

#let paper = rgb("#fbf6ea")
#let dark = rgb("#221d1a")

// A very long word may be broken anywhere.
#let words(value) = str(value).replace(
  regex("\S{22,}"),
  found => found.text.clusters().join("\u{200b}"),
)

// A text, and below it any flavour, in italics.
#let flavoured(value, flavour) = {
  words(value)
  if flavour != "" { block(above: 1em, text(0.9em, emph(words(flavour)))) }
}

// The largest size at which a text fits a box, or none. Use it within `context`.
#let size-for(value, width, height, largest, smallest, style: body => body, flavour: "") = {
  let parts = words(str(value) + " " + flavour).split(regex("[\s\u{200b}]")).sorted(key: part => -part.len())
  let longest = parts.slice(0, calc.min(4, parts.len()))
  let size = largest
  while size >= smallest {
    let set-in(body) = text(size, style(body))
    let is-narrow = longest.all(word => measure(set-in(word)).width <= width)
    if is-narrow and measure(block(width: width, set-in(flavoured(value, flavour)))).height <= height { return size }
    size *= 0.96
  }
}

// A text in a box, as large as fits. `of` names it in the error, if it cannot fit.
#let fit(value, width, height, largest, smallest: 4pt, to: center, style: body => body, flavour: "", of: "") = context {
  let size = size-for(value, width, height, largest, calc.min(smallest, largest), style: style, flavour: flavour)
  if size == none {
    panic("meeplug: " + of + " is too long to be read; shorten it, or print with a larger --size")
  }
  block(width: width, height: height, align(to + horizon, text(size, style(flavoured(value, flavour)))))
}

// A figure of rings and a star, which differs with the `seed`. It stands where there is no picture.
#let sigil(seed, symbol, colour, size) = box(width: size, height: size, {
  let light = colour.lighten(62%)
  let line = size / 110 + light
  let points = 5 + calc.rem(seed, 8)
  let stride = 2 + calc.rem(calc.quo(seed, 8), calc.max(1, calc.quo(points - 1, 2) - 1))
  let at(turn, radius) = (
    size / 2 + radius * calc.sin(turn * 360deg),
    size / 2 - radius * calc.cos(turn * 360deg),
  )
  let ring(radius, ..look) = place(center + horizon, circle(radius: radius, ..look))
  ring(size * 0.5, stroke: line)
  ring(size * 0.43, stroke: line)
  let ticks = points * (2 + calc.rem(calc.quo(seed, 64), 4))
  for i in range(ticks) {
    place(std.line(start: at(i / ticks, size * 0.45), end: at(i / ticks, size * 0.48), stroke: line))
  }
  for i in range(points) {
    let ends = (start: at(i / points, size * 0.43), end: at((i + stride) / points, size * 0.43))
    place(std.line(..ends, stroke: line))
  }
  ring(size * 0.2, fill: colour.darken(45%), stroke: line)
  let letters = fit(symbol, size * 0.3, size * 0.26, size * 0.26, smallest: 0.5pt, style: strong, of: "a symbol")
  place(center + horizon, text(light, letters))
})

// A picture that fills a box, or else the sigil. `item` is a card, a deck or a seat.
#let artwork(item, width, height) = block(width: width, height: height, clip: true, {
  let colour = rgb(item.colour)
  if item.picture != none {
    image(item.picture, width: width, height: height, fit: "cover")
  } else {
    let glow = gradient.radial(colour.lighten(12%), colour.darken(62%), radius: 75%)
    place(rect(width: width, height: height, fill: glow))
    place(center + horizon, sigil(item.seed, item.symbol, colour, calc.min(width, height) * 0.88))
  }
})

// A number on a disc, above its name.
#let badge(number, colour, size) = box(width: size, height: size, {
  let (name, value) = number
  place(circle(radius: size / 2, fill: paper, stroke: size / 16 + colour.darken(45%)))
  set text(colour.darken(45%))
  let small = (smallest: 0.5pt, of: "a number")
  place(center, dy: size * 0.12, fit(value, size * 0.62, size * 0.48, size * 0.6, style: strong, ..small))
  place(center, dy: size * 0.6, fit(name, size * 0.72, size * 0.22, size * 0.2, style: smallcaps, ..small))
})
