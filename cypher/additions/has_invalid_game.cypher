CYPHER 5
// Whether any game lacks an id that is text. The index of ids answers this, so the
// games are not scanned.
RETURN COUNT { (:Game) }
       > COUNT { MATCH (game:Game) WHERE game.id STARTS WITH '' } AS invalid
