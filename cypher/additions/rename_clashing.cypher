CYPHER 5
// Add the ending _by_hand to hand-made properties whose names graphrec is about to use.
// Parameters: game and link (those names, for games and for their links to keywords).
MATCH (game:Game|GraphrecFormerGame)
CALL (game) {
  UNWIND [{owner: game, names: $game}]
         + [(game)-[link:HAS_KEYWORD]->() | {owner: link, names: $link}] AS each
  WITH each.owner AS owner, each.names AS names
  UNWIND [name IN keys(owner) WHERE name IN names] AS name
  SET owner[name + '_by_hand'] = owner[name]
  REMOVE owner[name]
}
