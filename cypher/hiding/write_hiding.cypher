CYPHER 5
// Record what is to be hidden, and hide or show games.
// Parameters: hiding ({games, titles, shown}), hide and show (ids).
MERGE (hiding:GraphrecHiding)
SET hiding += $hiding
WITH [id IN $hide | {id: id, hidden: true}]
     + [id IN $show | {id: id, hidden: null}] AS rows
UNWIND rows AS row
MATCH (game:Game {id: row.id}) USING INDEX SEEK game:Game(id)
WHERE (game.hidden IS NULL) <> (row.hidden IS NULL)
SET game.hidden = row.hidden
WITH count(game) AS changed
MATCH (store:Graphrec)
SET store.game_changes = store.game_changes + changed
