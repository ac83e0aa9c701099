CYPHER 5
// The best games for someone, with the parts of each score and the evidence behind them.
// In Browser:  :param ask => {user: 'u1'}
//
// Every key of $ask is optional. Games are given by id, and keywords in lower case.
//   user, liked, disliked, wished   whose taste: a stored user, games, and keywords to favour
//   top                             the length of the list, 10 unless given
//   require, without                groups of keywords that must each be met by one, and keywords that must not be
//   among, exclude                  the only games allowed, and games to treat as if the user had them
//   editions                        true allows several listings of a work, and of works that the user has
//   unruled                         true also scores reviewed and hidden games, to explain them
//   popularity                      scales the `popular` part, 1 unless given
// These steer the search for candidates, and change no score:
//   breadth, depth                  how many times the usual number to take from the lists, and from the index
//   seek                            searches of the index, each a map from some of the model's facets to a bonus
//   within                          keywords whose games are all candidates
//   exact                           true takes only those, or else only `among`, or else all games
//
// The index hints matter: with a new store's statistics the planner would scan.
// A weight or a prior (a, b) means a + b * ln(length of the history). graphrec/learn/kernels.py has the same formula.
MATCH (store:Graphrec {format: 1})
WITH store.model AS active
MATCH (model:Model {id: active}) WHERE model.index STARTS WITH 'graphrec_model_'
OPTIONAL MATCH (user:User {id: $ask.user})
WITH active, model, user WHERE user IS NOT NULL OR $ask.user IS NULL

// The history. Of the `whole` newest reviews, the `recent` ones have a `share` of the present taste.
// A bad review counts half.
CALL (user) {
  MATCH (user)-[review:REVIEWED]->(game:Game)
  WITH game, review ORDER BY review.order DESC
  RETURN collect(game) AS reviewed, collect(review) AS reviews
}
CALL () {
  UNWIND coalesce($ask.liked, []) + coalesce($ask.disliked, []) AS id
  MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
  RETURN collect(game) AS named
}
CALL (active, model, reviewed, reviews, named) {
  UNWIND [game IN named | [game, CASE WHEN game.id IN $ask.disliked THEN -0.5 ELSE 1.0 END, 0]]
       + [age IN range(0, size(reviews[..model.whole]) - 1) WHERE NOT reviewed[age] IN named
          | [reviewed[age], CASE WHEN reviews[age].liked < 0.5 THEN 0.5 ELSE 1.0 END, age]] AS entry
  WITH entry[0] AS game, entry[1] AS whole,
       CASE WHEN entry[2] < model.recent THEN entry[1] * model.decay ^ entry[2] ELSE 0.0 END AS share
  OPTIONAL MATCH (game)<-[:OF]-(e) WHERE e.model = active
  WITH collect([game, e, whole, share, CASE WHEN share <> 0 THEN e END]) AS entries, sum(abs(share)) AS total
  // Each property is read once, as Neo4j unpacks an array anew each time.
  RETURN [x IN entries | {game: x[0], id: x[0].id, title: x[0].title, e: x[1], whole: x[2], share: x[3] / total,
                          keys: coalesce(x[1].keys, []), together: x[1].together,
                          source: x[4].source, next: x[4].next, text: x[4].text, followed: x[4].followed}] AS history
}
WITH model, history, reviewed + named + COLLECT {
       UNWIND $ask.exclude AS id MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id) RETURN game
     } AS owned,
     toFloat(COUNT { (:Game) }) AS games,
     size(reviewed)
       + size([game IN named WHERE NOT game IN reviewed AND NOT game.id IN coalesce($ask.disliked, [])]) AS length,
     [h IN history WHERE h.source IS NOT NULL | [h.share, h.source]] AS sources
WITH model, history, owned, games, log(CASE length WHEN 0 THEN 1 ELSE length END) AS ln,
     CASE WHEN $ask.editions THEN [] ELSE [game IN owned | coalesce(game.work, '')] END AS ownedWorks,
     [d IN range(0, model.dimensions - 1) | reduce(sum = 0.0, s IN sources | sum + s[0] * s[1][d])] AS taste,
     any(s IN sources WHERE s[0] > 0) AS likesAny
WITH model, history, owned, ownedWorks, games, ln, taste,
     sqrt(reduce(sum = 0.0, x IN taste | sum + x * x)) AS tasteSize, likesAny,
     coalesce($ask.popularity, 1.0) AS popularity, coalesce($ask.exact, false) OR games <= 200 AS exact,
     model.next[0] + model.next[1] * ln AS wNext, model.together[0] + model.together[1] * ln AS wTogether,
     model.text[0] + model.text[1] * ln AS wText, model.keywords[0] + model.keywords[1] * ln AS wKeywords
WITH *, CASE WHEN likesAny AND tasteSize > 1e-6
        THEN (model.vector[0] + model.vector[1] * ln) / tasteSize ELSE 0.0 END AS wVector

// A stored target is a game's vector, its prior over 4, 0.4 for each common keyword (facet) that it has, and a filler
// that makes all targets equally long. So one cosine with this probe gives `vector` + `popular`, and the index finds
// the games that are best on both.
WITH *, [x IN taste | wVector * x] + [4 * popularity, 4 * popularity * ln] AS aim
WITH *, aim + [facet IN model.facets | 0.0] + 0.0 AS probe, reduce(sum = 0.0, x IN aim | sum + x * x) AS aimSquared

// The keyword profile: paths user → game → keyword, where rare keywords count more.
CALL (history, games) {
  UNWIND [h IN history WHERE h.share <> 0] AS h
  WITH h.game AS game, h.share AS share
  MATCH (game)-[:HAS_KEYWORD]->(keyword)
  WITH game, share, collect(keyword) AS keywords
  UNWIND keywords AS keyword
  WITH keyword, sum(share / sqrt(size(keywords))) AS share
  WITH keyword, share, COUNT { (keyword)<-[:HAS_KEYWORD]-() } AS holders
  WITH keyword, holders, share * log(games / holders) AS weight ORDER BY weight DESC
  RETURN collect([keyword, weight, holders <= games / 2]) AS profile,
         collect(CASE WHEN holders <= 20 AND weight > 0 THEN keyword END)[..3] AS rare,
         sqrt(sum(CASE WHEN weight > 0 THEN weight ^ 2 ELSE 0 END))
           + sqrt(sum(CASE WHEN weight < 0 THEN weight ^ 2 ELSE 0 END)) AS sway
}
WITH *,
     [key IN coalesce($ask.wished, [])
      | COLLECT { MATCH (k:Keyword {key: key}) USING INDEX SEEK k:Keyword(key) RETURN k }[0]] AS wished,
     [keys IN coalesce($ask.require, [])
      | COLLECT { MATCH (k:Keyword) USING INDEX SEEK k:Keyword(key) WHERE k.key IN keys RETURN k }] AS required,
     [key IN coalesce($ask.without, [])
      | COLLECT { MATCH (k:Keyword {key: key}) USING INDEX SEEK k:Keyword(key) RETURN k }[0]] AS unwanted,
     [h IN history WHERE h.e IS NOT NULL | h.e.key] AS ownKeys,
     model.radius * sqrt(aimSquared) AS reach,
     // More candidates for a longer list, and where keyword paths can do more.
     (0.7 + 0.03 * coalesce($ask.top, 10)) * (0.7 + abs(wKeywords) * sway) AS scale

// Candidates from the vector index, and the outliers of each facet sought. No game that the index left out has
// more than `horizon` from its search.
CALL (model, history, exact, aim, aimSquared, scale) {
  UNWIND CASE WHEN exact OR aimSquared = 0 THEN [] ELSE coalesce($ask.seek, [{}]) END AS search
  WITH search, [facet IN model.facets | coalesce(search[facet], 0.0) / 0.4] AS bonuses
  WITH search, aim + bonuses + 0.0 AS probe,
       model.radius * sqrt(reduce(sum = aimSquared, x IN bonuses | sum + x * x)) AS reach
  WITH *, toInteger(40 * scale * coalesce($ask.depth, 1))
          + CASE WHEN size(history) < 12 THEN 12 ELSE size(history) END AS wanted
  // The index finds the best more surely when asked for more, and a steered search needs much more.
  CALL db.index.vector.queryNodes(
    model.index, toInteger(wanted * CASE search WHEN {} THEN 1.4 ELSE 7 + model.games / 10000.0 END), probe
  ) YIELD node, score
  WITH search, reach, wanted, collect(node) AS nodes, collect(score) AS scores
  WITH search, reach * (2 * scores[..wanted][-1] - 1) AS horizon, [node IN nodes[..wanted] | node.key] AS keys,
       [score IN scores[..wanted] | 2 * reach * (score - scores[..wanted][-1])] AS leads
  WITH horizon, leads, reduce(keys = keys, n IN [n IN range(0, size(model.facets) - 1) WHERE search[model.facets[n]] > 0]
                              | keys + model['outliers_' + n]) AS keys
  RETURN collect([keys, CASE WHEN $ask.seek IS NULL THEN leads END]) AS searches, max(horizon) AS horizon
}

CALL (model, history, owned, ownKeys, ownedWorks, ln, popularity, exact, scale, searches, probe, reach, rare,
      wished, required, unwanted, wNext, wTogether, wText) {
  CALL (model, history, exact, searches, rare) {
    // Candidates from the lists, which are stored as one list of keys with three columns of weights.
    UNWIND history AS h
    WITH h.share * 1e-4 AS share, h.whole * 1e-4 AS whole, h.keys AS keys,
         h.next AS next, h.together AS together, h.text AS text
    UNWIND range(0, CASE WHEN share = 0 THEN size(together) ELSE size(keys) END - 1) AS i
    RETURN keys[i] AS key, share * next[i] AS next, whole * together[i] AS together, share * text[i] AS text, null AS lead
    UNION ALL
    // From the index, and the most popular.
    UNWIND CASE WHEN exact THEN [] ELSE searches + [[model.popular, null]] END AS search
    UNWIND range(0, size(search[0]) - 1) AS i
    RETURN search[0][i] AS key, null AS next, null AS together, null AS text, coalesce(0.6 + search[1][i], 1e9) AS lead
    UNION ALL
    // From keyword paths, or all that can qualify. A game that the model has not seen goes by its id.
    CALL (exact, rare) {
      UNWIND CASE WHEN exact THEN [] ELSE rare END
           + [key IN coalesce($ask.within, [])
              | COLLECT { MATCH (k:Keyword {key: key}) USING INDEX SEEK k:Keyword(key) RETURN k }[0]] AS keyword
      MATCH (keyword)<-[:HAS_KEYWORD]-(game)
      RETURN game
      UNION ALL
      UNWIND CASE WHEN exact AND $ask.within IS NULL THEN $ask.among END AS id
      MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
      RETURN game
      UNION ALL
      WITH * WHERE exact AND $ask.among IS NULL AND ($ask.within IS NULL OR $ask.exact IS NULL)
      CALL () { MATCH (game:Game) RETURN game }
      RETURN game
    }
    WITH game, model.id AS active
    OPTIONAL MATCH (game)<-[:OF]-(e) WHERE e.model = active
    RETURN coalesce(e.key, game.id) AS key, null AS next, null AS together, null AS text, 1e9 AS lead
  }
  // A `lead` is about how far a game is ahead of the others on `vector` and `popular`, and 1e9 makes it sure of a try.
  WITH key, sum(next) AS next, sum(together) AS together, sum(text) AS text, sum(lead) AS lead
  WITH key, lead, wNext * sign(next) * log(1 + 30 * abs(next)) AS next,
       wTogether * sign(together) * log(1 + 30 * abs(together)) AS together, wText * text AS text
  ORDER BY lead + next + together + text DESC
  WITH collect([key, next, together, text]) AS ranked, count(CASE WHEN lead > 1e8 THEN 1 END) AS sure
  WITH ranked, sure + CASE WHEN exact THEN 0
                      ELSE toInteger((70 + 3 * size(history)) * scale * coalesce($ask.breadth, 1)) END AS tried
  UNWIND ranked[..tried] AS candidate
  WITH candidate[0] AS key, candidate[1] AS next, candidate[2] AS together, candidate[3] AS text
  WHERE $ask.unruled OR NOT key IN ownKeys

  // The rules and filters.
  OPTIONAL MATCH (e:Embedding {key: key})-[:OF]->(modelled) USING INDEX SEEK e:Embedding(key)
  WITH *, CASE WHEN e IS NULL
          THEN COLLECT { MATCH (game:Game {id: key}) USING INDEX SEEK game:Game(id) RETURN game }[0]
          ELSE modelled END AS game
  WHERE game.id IS :: STRING NOT NULL
    AND all(group IN required WHERE any(keyword IN group WHERE EXISTS { (game)-[:HAS_KEYWORD]->(keyword) }))
    AND none(keyword IN unwanted WHERE EXISTS { (game)-[:HAS_KEYWORD]->(keyword) })
    AND ($ask.among IS NULL OR game.id IN $ask.among)
  WITH *, coalesce(game.work, game) AS work
  WHERE $ask.unruled OR NOT (game IN owned OR work IN ownedWorks OR game.hidden IS NOT NULL)

  // Every part but the keyword paths. A wished-for keyword multiplies a game's odds by about 150.
  WITH game, e, work, next, together, text,
       [keyword IN wished WHERE EXISTS { (game)-[:HAS_KEYWORD]->(keyword) }] AS granted,
       CASE WHEN e IS NULL THEN popularity * (model.unseen[0] + model.unseen[1] * ln)
            WHEN reach = 0 THEN 0.0
            ELSE reach * (2 * vector.similarity.cosine(probe, e.target) - 1) END AS dense
  WITH CASE WHEN $ask.editions THEN game ELSE work END AS work, next + together + text + dense + 5 * size(granted) AS base,
       [game, e, next, together, text, dense, granted] AS found
  WITH work, max(base) AS best, collect([work, base] + found) AS listings ORDER BY best DESC
  RETURN collect(best) AS bests, collect(listings) AS works
}

// Keyword paths can change the order of two games by no more than wKeywords * sway, so only games that close are tried.
WITH *, coalesce(bests[coalesce($ask.top, 10) - 1] - abs(wKeywords) * sway - 1e-6, -1e9) AS floor
WITH *, COLLECT {
  UNWIND works[..size([best IN bests WHERE best >= floor])] AS listings
  UNWIND listings AS candidate
  WITH candidate WHERE candidate[1] >= floor
  RETURN candidate
} AS short
CALL (profile, short, wKeywords) {
  CALL (profile, short) {
    UNWIND profile AS p
    RETURN p[0] AS keyword, p[1] AS weight, null AS place
    UNION ALL
    UNWIND range(0, size(short) - 1) AS place
    WITH place, short[place][2] AS game
    OPTIONAL MATCH (game)-[:HAS_KEYWORD]->(keyword)
    RETURN keyword, null AS weight, place
  }
  WITH keyword, sum(weight) AS weight, collect(place) AS places
  UNWIND places AS place
  WITH place, sqrt(count(*)) AS size, sum(weight) AS paths, collect(CASE WHEN weight <> 0 THEN keyword END) AS shared
  WITH short[place] AS c, wKeywords / size AS perPath, wKeywords / size * paths AS paths, shared
  WITH c, perPath, paths, shared, round(c[1] + paths, 6) AS score ORDER BY score DESC, c[2].id
  WITH c[0] AS work, collect([c, perPath, paths, shared, score])[0] AS x
  RETURN x[0] AS c, x[1] AS perPath, x[2] AS paths, x[3] AS shared, x[4] AS score
  ORDER BY score DESC, c[2].id LIMIT coalesce($ask.top, 10)
}

WITH model, history, profile, horizon, ln, popularity, wVector, perPath, paths, shared, score,
     c[2] AS game, c[3] AS e, c[4] AS next, c[5] AS together, c[6] AS text, c[7] AS dense, c[8] AS granted
WITH *, e.key AS key, e.target AS target, coalesce(e.prior, model.unseen) AS prior
WITH *, popularity * (prior[0] + prior[1] * ln) AS popular
RETURN game.id AS game, game.title AS title, score,
       {next: next, together: together, text: text, vector: CASE wVector WHEN 0 THEN 0.0 ELSE dense - popular END,
        keywords: paths + 5 * size(granted), popular: popular} AS parts,
       // What each shared keyword gave, and whether it is rare enough to mention.
       [p IN profile WHERE p[0] IN shared | [p[0].name, perPath * p[1], p[2]]] AS keywords,
       [keyword IN granted | keyword.name] AS granted,
       // What each of the user's games put into next, together, text and vector, and whether anyone went on from it.
       [h IN history WHERE h.share <> 0 OR key IN h.keys | [i IN [
         CASE WHEN key IN h.keys THEN [i IN range(0, size(h.keys) - 1) WHERE h.keys[i] = key][0] END
       ] | [h.id, h.title,
            [coalesce(h.share * h.next[i], 0), coalesce(h.whole * h.together[i], 0),
             coalesce(h.share * h.text[i], 0),
             coalesce(wVector * h.share * (2 * vector.similarity.cosine(h.source, target) - 1), 0.0)],
            coalesce(h.followed[i], false)]][0]] AS sources,
       coalesce(e.borrowed, true) AS borrowed, game {.url, .image, .price, .year} AS details, model.id AS model, horizon
