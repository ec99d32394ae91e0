// What the templates share. Text from a pack is always a string, and never markup.

#let paper = rgb("#fbf6ea")
#let dark = rgb("#221d1a")

// Each of the pack's texts, in runs that are plain, bold, italic or an icon's path.
#let marked = json(bytes(sys.inputs.marked))

// The runs of a text, or of an array of texts that each begin a line.
#let runs-of(value) = {
  let plain(text) = ((text: text, style: "plain"),)
  (value,).flatten().map(str).map(each => marked.at(each, default: plain(each))).join(plain("\n"), default: ())
}
#let unmarked(value) = runs-of(value).map(run => if run.style == "icon" { " " } else { run.text }).join(default: "")

// That of the first letter or direction mark. The ranges are Unicode's for right-to-left scripts.
#let direction(value) = {
  let first = unmarked(value).find(regex("[\p{L}\u{200e}\u{200f}]"))
  let leftward = regex("[\u{590}-\u{8ff}\u{200f}\u{fb1d}-\u{fdff}\u{fe70}-\u{fefc}\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]")
  if first != none and leftward in first { rtl } else { ltr }
}

// A very long word may be broken anywhere.
#let breakable(value) = value.replace(regex("\S{22,}"), found => found.text.clusters().join("\u{200b}"))

// A text with its bold, italics and icons, in its own direction.
#let words(value) = text(dir: direction(value), for run in runs-of(value) {
  if run.style == "icon" { box(baseline: 0.15em, image(run.text, height: 0.9em)) }
  else if run.style == "bold" { strong(breakable(run.text)) }
  else if run.style == "italic" { emph(breakable(run.text)) }
  else { breakable(run.text) }
})

// A text, and below it any flavour. A line parts them, since many scripts have no italics.
#let flavoured(value, flavour) = {
  words(value)
  if flavour != "" {
    set text(dir: direction(flavour))
    if unmarked(value) != "" { block(spacing: 0.7em, width: 100%, line(length: 5em, stroke: 0.4pt + luma(130))) }
    block(above: 0.7em, width: 100%, text(0.9em, emph(words(flavour))))
  }
}

// The largest size at which a text fits a box, or none. Use it within `context`.
#let size-for(value, width, height, largest, smallest, style: body => body, flavour: "") = {
  let parts = breakable(unmarked((value, flavour))).split(regex("[\s\u{200b}]")).sorted(key: part => -part.len())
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
#let artwork(item, width, height, bleed: 0mm) = block(width: width + 2 * bleed, height: height + 2 * bleed, clip: true, context {
  let colour = rgb(item.colour)
  if item.picture != none {
    // An upright or square picture in a wide box keeps its top, where a head would be.
    let own = measure(image(item.picture))
    let tall = if own.height >= own.width and width >= height { width * (own.height / own.width) } else { height }
    place(top, image(item.picture, width: 100%, height: tall + 2 * bleed, fit: "cover"))
  } else {
    let glow = gradient.radial(colour.lighten(12%), colour.darken(62%), radius: 75%)
    place(rect(width: 100%, height: 100%, fill: glow))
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
