"""What the page says about the way in which cards are moved."""

from render.language import Phrase, Sense

ON_THE_PAGE: dict[str, Phrase | Sense] = {
    "pileCost": Phrase("Moves: {moves}"),
    "faceDownStays": Phrase("A face-down card turns once it is uncovered."),
    "offerOneTap": Phrase("Move cards with one tap"),
    "oneTapIsOn": Phrase("One tap now sends a card to its best place. Settings can change that."),
}
