// The two sides of a card, each with its bleed.

#import "cards.typ"

#let data = json(bytes(sys.inputs.data))
#let (width, height, bleed) = (data.size.width * 1mm, data.size.height * 1mm, data.size.bleed * 1mm)
#let whole = (width: width + 2 * bleed, height: height + 2 * bleed)

#let side(draw, item) = block(..whole, clip: true, {
  set par(leading: 0.5em)
  let draws-bleed = dictionary(cards).at("draws-bleed", default: false)
  let face = block(width: width, height: height, clip: not draws-bleed, draw(item + (bleed: bleed), width, height))
  // A template that stops at the cut is mirrored beyond it. The overlap leaves no seam.
  let steps = if bleed > 0mm and not draws-bleed { (-1, 1, 0) } else { (0,) }
  let flip(step) = if step == 0 { 100% } else { -100% }
  for x in steps {
    for y in steps {
      let (dx, dy) = (bleed + x * (width - 0.2mm), bleed + y * (height - 0.2mm))
      place(dx: dx, dy: dy, scale(x: flip(x), y: flip(y), face))
    }
  }
})

#let front(card) = side(cards.front, card)
#let back(deck) = side(cards.back, deck)
