CYPHER 5
// Every game with what follows for it from the whole catalogue, and whether it is hidden.
MATCH (game:Game)
RETURN game.id AS id, game.title AS title, game.product_kind AS kind, game.work AS work, game.series_key AS series,
       game.series_year AS season, game.base_work AS base, game.catalogue_quality AS reputation,
       game.hidden IS NOT NULL AS hidden
