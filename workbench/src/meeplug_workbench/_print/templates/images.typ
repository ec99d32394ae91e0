// For a print shop: a page for each deck's back, and then one for each of its cards.

#import "sides.typ": back, data, front, whole

#set page(..whole, margin: 0pt)
#for deck in data.decks {
  page(back(deck))
  for card in deck.cards { page(front(card)) }
}
