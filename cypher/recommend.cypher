CYPHER 5
// The best games for someone, with the parts of each score and the evidence for its
// reason. docs/model.md has the formula and a worked score. To run it in Browser, first
// enter  :param ask => {user: 'u1'}
//
// Every key of $ask is optional. Games are given by id, and keywords in lower case.
//   user              a stored user
//   library           reviews of {game, liked, hours, order}, newer than the user's
//   liked, disliked   games to go by, and to steer away from
//   wished            keywords to favour
//   wish_weights      a map from a wished-for keyword to how much it counts (1)
//   favoured          a map from a game to what it gains in the part `keywords`
//   only_wished       true lists only games that are favoured or have such a keyword
//   weights           a map from a liked or disliked game to how much it counts (1)
//   any_platform      true takes the platform of those games out of the taste
//   reviews           false leaves the user's good reviews out of the taste
//   top               the length of the list (10)
//   popularity        the dial, from 0 (hidden gems) to 1 (the likeliest next)
//   kinds             some of game, add-on, hardware and other (['game'])
//   require           groups of keywords; a game needs one keyword of each group
//   without           keywords that a game must not have
//   max_price         the most that a game may cost; one without a price is left out
//   since, until      the first and the last year of release, likewise
//   own_platforms     true keeps to the platforms of the reviews, or else of `liked`
//   among             the only games allowed
//   exclude           games to treat as if the user had them
//   editions          true allows several listings of a work, even of the user's own
//   limits            false lifts the limits on series and repeats, like popularity 1
//   explain           true returns the evidence from all of the user's games
//   unruled           true also scores the games that the rules bar
// These steer the search for candidates, and change no score:
//   breadth, depth    how many times the usual number of candidates to take from the
//                     neighbour lists, and from the vector index
//   seek              searches of the index, each a map from keywords to a bonus
//   within            keywords whose games are all candidates
//   exact             true takes only those, or else only `among`, or else all games;
//                     it is the default for a query with filters and without `depth`
//
// Constants come from the Model node. graphrec/core/constants.py says what each is.
// The index hints matter: with a new store's statistics the planner would scan.
MATCH (store:Graphrec {format: 3})
WITH store.model AS active, coalesce(store.sold_out, 0) AS soldOut
MATCH (model:Model {id: active}) WHERE model.index STARTS WITH 'graphrec_model_'
OPTIONAL MATCH (user:User {id: $ask.user})
WITH active, soldOut, model, user WHERE user IS NOT NULL OR $ask.user IS NULL

// ---- 1. Reviews.
// Each has a weight: more for long play, less for none, and below 0 for a bad rating.
CALL (model, user) {
  CALL (user) {
    MATCH (user)-[review:REVIEWED]->(game:Game)
    RETURN game, review.order AS order, review.liked AS liked, review.hours AS hours
    UNION ALL
    UNWIND $ask.library AS review
    WITH review, review.game AS id
    MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
    // The user's own review of a game wins.
    WHERE user IS NULL OR NOT EXISTS { (user)-[:REVIEWED]->(game) }
    RETURN game, 1e9 + review.order AS order, review.liked AS liked,
           review.hours AS hours
  }
  WITH *, CASE WHEN hours IS NULL THEN 1.0
               ELSE sqrt(log(1 + hours) / log(1 + model.usual_hours)) END AS played
  WITH game, order, CASE
    WHEN liked IS NULL THEN
      CASE WHEN hours IS NULL OR played > model.unplayed_weight THEN played
           ELSE model.unplayed_weight END
    WHEN liked < model.bad_below THEN model.bad_weight
    WHEN liked < model.good_from THEN model.middling_weight
    WHEN played > 1 THEN liked * played
    ELSE liked
  END AS weight
  // The newest come first or, where the reviews' order means nothing, the heaviest.
  ORDER BY CASE WHEN model.ordered THEN 0 ELSE abs(weight) END DESC, order DESC
  RETURN collect(game) AS reviewed, collect(weight) AS reviewWeights
}
CALL (reviewed) {
  UNWIND coalesce($ask.liked, []) + coalesce($ask.disliked, []) AS id
  MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
  WITH game, NOT game IN reviewed AND NOT id IN coalesce($ask.disliked, []) AS isNewLike
  RETURN collect(game) AS named,
    count(DISTINCT CASE WHEN isNewLike THEN coalesce(game.work, game) END) AS newLikes
}

// ---- 2. The dial.
// Unless it is set, it leans to taste, and the less so the more reviews there are.
WITH *, size(reviewed) + newLikes AS length, toFloat(COUNT { (:Game) }) AS catalogueSize
WITH *, log(CASE length WHEN 0 THEN 1 ELSE length END) AS logLength
WITH *, model.dial_for_one_review + model.dial_rise * logLength AS dialForUser
WITH *, coalesce($ask.popularity, CASE
    WHEN length = 0 THEN model.dial_for_nobody
    WHEN reviewed = [] THEN model.dial_for_named
    WHEN dialForUser < model.dial_highest THEN dialForUser
    ELSE model.dial_highest
  END) AS dial

// At each end of the dial, a part's weight is a + b * ln(length). Between the ends it
// is a blend of the two, and it is never below 0.
WITH *, [part IN ['next', 'together', 'text', 'vector', 'keywords', 'quality']
  | dial * (model[part][0] + model[part][1] * logLength)
    + (1 - dial) * (model[part + '_taste'][0] + model[part + '_taste'][1] * logLength)
] AS blends
WITH *, [blend IN blends | CASE WHEN blend > 0 THEN blend ELSE 0.0 END] AS clipped
WITH *, {next: clipped[0], together: clipped[1], text: clipped[2], vector: clipped[3],
         keywords: clipped[4], quality: clipped[5]} AS weights

// ---- 3. The history.
// It holds the named games and the first `model.whole` reviews. The first
// `model.recent` of those have a `share` of the present taste, which fades from each
// review to the next. The shares of liked games add up to 1.
CALL (active, model, reviewed, reviewWeights, named, dial, catalogueSize) {
  UNWIND [game IN named | {
    game: game, age: 0,
    weight: coalesce($ask.weights[game.id], 1.0)
            * CASE WHEN game.id IN $ask.disliked THEN model.bad_weight ELSE 1.0 END
  }] + [
    age IN range(0, size(reviewed[..model.whole]) - 1)
    WHERE NOT reviewed[age] IN named
      AND (coalesce($ask.reviews, true) OR reviewWeights[age] < 0)
    | {game: reviewed[age], age: age, weight: reviewWeights[age]}
  ] AS review
  WITH review.game AS game, review.weight AS weight,
       CASE WHEN review.age < model.recent THEN review.weight * model.decay ^ review.age
            ELSE 0.0 END AS faded
  WITH collect({game: game, weight: weight, faded: faded}) AS reviews,
       sum(CASE WHEN faded > 0 THEN faded ELSE 0.0 END) AS totalLiked,
       1 - model.bad_fade * dial AS badFactor
  UNWIND reviews AS review
  WITH review.game AS game,
       review.weight * CASE WHEN review.weight < 0 THEN badFactor ELSE 1 END AS weight,
       CASE WHEN review.faded > 0 THEN review.faded / totalLiked
            WHEN totalLiked > 1 THEN badFactor * review.faded / totalLiked
            ELSE badFactor * review.faded END AS share
  OPTIONAL MATCH (game)<-[:OF]-(embedding) WHERE embedding.model = active
  // A game's keywords count by their place in its list and by their rarity (idf).
  // Divided by `tasteLength`, they form a vector of a length just under 1.
  WITH *, CASE WHEN share = 0 THEN [] ELSE [
    (game)-[link:HAS_KEYWORD]->(keyword) WHERE link.taste_weight > 0
    | {keyword: keyword,
       strength: link.taste_weight
                 * log(catalogueSize / COUNT { (keyword)<-[:HAS_KEYWORD]-() })}
  ] END AS tastes
  WITH *, CASE WHEN share <> 0 THEN embedding END AS recent, sqrt(
    reduce(sum = model.keyword_shrinkage, taste IN tastes | sum + taste.strength ^ 2)
  ) AS tasteLength
  // Each array is read once, as Neo4j unpacks it anew every time.
  RETURN collect({
    game: game, id: game.id, embedding: embedding, weight: weight, share: share,
    tastes: tastes, tasteLength: tasteLength, source: recent.source,
    neighbours: coalesce(embedding.keys, []), together: embedding.together,
    next: recent.next, text: recent.text, alike: recent.alike
  }) AS history
}

// ---- 4. The keyword profile.
// Paths from the user through their games to keywords, the strongest first.
CALL (history) {
  UNWIND history AS own
  UNWIND own.tastes AS taste
  WITH taste.keyword AS keyword,
       sum(own.share * taste.strength / own.tasteLength) AS strength
  ORDER BY strength DESC
  RETURN collect({keyword: keyword, strength: strength}) AS profile,
         sqrt(sum(strength ^ 2)) AS profileLength
}

// ---- 5. The query vector.
// A game has two item2vec vectors: its `source` in a history, and its `target` as a
// candidate. A stored target goes on with the game's priors, a mark for each facet (a
// common keyword) that it has, and a filler that makes all targets equally long.
// The query vector is the blend of the history's sources, followed by the weights of
// the priors. So one cosine gives the parts `vector` + `quality` + `popular`, and the
// index can rank by it.
WITH *, [own IN history WHERE own.source IS NOT NULL | own {.share, .source}] AS sources
WITH *, [axis IN range(0, model.dimensions - 1)
  | reduce(sum = 0.0, own IN sources | sum + own.share * own.source[axis])] AS ownBlend

// For games that were named without a platform, the directions that tell platforms
// apart are taken out of the blend.
WITH *, size(ownBlend) AS dimensions,
     CASE WHEN $ask.any_platform THEN model.platform_axes ELSE [] END AS axes
WITH *, [n IN range(1, size(axes) / dimensions)
  | axes[(n - 1) * dimensions..n * dimensions]] AS platforms
WITH *, [platform IN platforms | model.platform_removed * reduce(
  sum = 0.0, axis IN range(0, dimensions - 1) | sum + platform[axis] * ownBlend[axis]
)] AS projections
WITH *, CASE WHEN platforms = [] THEN ownBlend ELSE [
  axis IN range(0, dimensions - 1)
  | reduce(x = ownBlend[axis], n IN range(0, size(platforms) - 1)
           | x - projections[n] * platforms[n][axis])
] END AS blend

// The blend is scaled to the weight of `vector`, unless it is of bad reviews alone.
WITH *, sqrt(reduce(sum = 0.0, x IN blend | sum + x * x)) AS blendLength
WITH *, CASE WHEN blendLength > 0 AND any(own IN history WHERE own.share > 0)
             THEN weights.vector / blendLength ELSE weights.vector END AS vectorScale,
  // The priors are [likely, its slope, hidden gem, fame, quality]. `likely` was learned
  // as a correction to the other parts, so without a history fame takes its place.
  CASE length
    WHEN 0 THEN [dial * model.likely_for_nobody, 0, 1 - dial, dial, weights.quality]
    ELSE [dial, dial * logLength, 1 - dial, 0, weights.quality]
  END AS priorWeights
WITH *, [x IN blend | vectorScale * x]
        + [x IN priorWeights | model.prior_scale * x] AS queryVector

// ---- 6. The rules and filters.
WITH *, reviewed + named AS had, coalesce($ask.kinds, ['game']) AS kinds,
     coalesce($ask.limits, dial < 1) AS limits, coalesce($ask.top, 10) AS top
WITH *,
  floor(round(top * (model.series_share + model.series_share_rise * dial), 3))
    AS places,
  had + COLLECT {
    UNWIND $ask.exclude AS id
    MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
    RETURN game
  } AS owned
WITH *, {
  kinds: kinds,
  limits: limits,
  owned: owned,
  ownedWorks: CASE WHEN $ask.editions THEN []
                   ELSE [game IN owned | coalesce(game.work, '')] END,
  // The works whose add-ons may be listed. Whoever has an add-on has its base too.
  ownedBases: CASE WHEN NOT 'add-on' IN kinds THEN [] ELSE
    [game IN had WHERE game.work IS NOT NULL | game.work] + [
      game IN had WHERE game.base_work IS NOT NULL AND (
        game.product_kind = 'add-on' OR game.stated_kind IS NULL AND EXISTS {
          (game)<-[:OF]-(embedding) WHERE embedding.model = active AND embedding.add_on
        }
      ) | game.base_work
    ] END,
  ownedYears: [game IN had WHERE limits AND game.series_year IS NOT NULL
               | game {.series_key, .series_year}],
  // With none, a list may hold games for any platform.
  platforms: CASE WHEN NOT coalesce($ask.own_platforms, false) THEN [] ELSE COLLECT {
    UNWIND CASE reviewed WHEN [] THEN [game IN named WHERE game.id IN $ask.liked]
                         ELSE reviewed END AS game
    UNWIND game.platform_keys AS platform
    RETURN DISTINCT platform
  } END,
  placesPerSeries: CASE WHEN NOT limits THEN top
                        WHEN places > model.series_entries THEN places
                        ELSE model.series_entries END,
  wished: [key IN coalesce($ask.wished, []) | COLLECT {
    MATCH (k:Keyword {key: key}) USING INDEX SEEK k:Keyword(key) RETURN k
  }[0]],
  required: [keys IN coalesce($ask.require, []) | COLLECT {
    MATCH (k:Keyword) USING INDEX SEEK k:Keyword(key) WHERE k.key IN keys RETURN k
  }],
  unwanted: [key IN coalesce($ask.without, []) | COLLECT {
    MATCH (k:Keyword {key: key}) USING INDEX SEEK k:Keyword(key) RETURN k
  }[0]]
} AS rules,
  $ask.own_platforms OR coalesce(
    $ask.require, $ask.without, $ask.among, $ask.max_price, $ask.since, $ask.until
  ) IS NOT NULL AS isFiltered

// All that the later stages need is gathered in one map. Neo4j copies every variable
// into each of their many rows, and only an aggregation makes it forget the others.
WITH model, collect({
  history: history, profile: profile, profileLength: profileLength, weights: weights,
  rules: rules, dial: dial, catalogueSize: catalogueSize, priorWeights: priorWeights,
  vector: queryVector, hasVector: blendLength > 0,
  vectorSquared: reduce(sum = 0.0, x IN queryVector | sum + x * x),
  // Among few games there is no search: all are scored, and there is no index.
  exact: coalesce($ask.exact, isFiltered AND $ask.depth IS NULL, false)
         OR catalogueSize - soldOut <= model.few_games
         OR model.games <= model.few_games,
  // More candidates are needed for a longer list, where keyword paths can reorder
  // them, for a list without games, as most neighbours are games, and to make up for
  // those that are sold out, up to tenfold.
  effort: (1 + model.effort_per_entry * top)
          * sqrt(1 + model.effort_per_keywords * weights.keywords * profileLength)
          * CASE WHEN 'game' IN kinds THEN 1 ELSE model.effort_without_games END
          / (1 - 0.9 * soldOut / (catalogueSize + 1)),
  // Where nothing thins them out, the usual candidates need no check against `horizon`.
  isUsual: soldOut = 0 AND $ask.depth IS NULL
})[0] AS query

// ---- 7. Vector neighbours.
// Games have one index, and the other kinds another. A neighbour's `margin` is how far
// it is ahead of the last one. No game that the index left out scores above `horizon`.
CALL (model, query) {
  UNWIND CASE WHEN query.exact THEN [] ELSE coalesce($ask.seek, [{}]) END AS search
  UNWIND CASE WHEN query.rules.kinds = ['game'] THEN [model.index]
              WHEN 'game' IN query.rules.kinds THEN [model.index, model.extras_index]
              ELSE [model.extras_index] END AS index
  WITH index, search,
    [facet IN model.facets
     | coalesce(search[facet], 0.0) / model.facet_mark] AS bonuses,
    toInteger(model.from_index * query.effort * coalesce($ask.depth, 1))
      + size(query.history) AS wanted
  WITH *, model.radius
    * sqrt(reduce(sum = query.vectorSquared, x IN bonuses | sum + x * x)) AS scale
  WHERE scale > 0
  // The index is approximate, and finds the best more surely when asked for more.
  CALL db.index.vector.queryNodes(
    index,
    toInteger(wanted * CASE search WHEN {} THEN model.overfetch
                                   ELSE model.steered_overfetch END),
    query.vector + bonuses + 0.0
  ) YIELD node, score
  // Neo4j gives (1 + cosine) / 2, and `scale` turns a cosine into a dot product.
  WITH index, search, wanted, collect(node) AS nodes,
       collect(scale * (2 * score - 1)) AS scores
  WITH nodes[..wanted] AS nodes, scores[..wanted] AS scores,
       model.index_head_start AS headStart
  RETURN max(CASE WHEN NOT query.isUsual THEN scores[-1] END) AS horizon, collect({
    keys: [node IN nodes | node.key],
    margins: CASE WHEN $ask.seek IS NULL
                  THEN [score IN scores | score - scores[-1] + headStart] END
  }) AS searches
}

// ---- 8. Candidates.
// Each goes by the key of its embedding or, if the model has not seen it, by its id.
// Its parts from the neighbour lists are exact. `vectorMargin` and `keywordEstimate`
// stand in for the rest, and an infinite margin makes sure that it is scored in full.
WITH *, query.weights.next AS nextWeight, query.weights.together AS togetherWeight,
     query.weights.text AS textWeight, query.weights.keywords AS keywordsWeight,
     model.next_saturation AS nextSaturation,
     model.together_saturation AS togetherSaturation,
     CASE WHEN query.exact THEN Inf
          WHEN $ask.breadth IS NULL THEN model.least_promise
          ELSE -Inf END AS leastEstimate
CALL (model, query, searches, nextWeight, togetherWeight, textWeight, keywordsWeight,
      nextSaturation, togetherSaturation, leastEstimate) {
  CALL (model, query, searches) {
    // The neighbours of the user's games. An embedding has one array of their keys,
    // and for each part an array of whole multiples of `list_unit`.
    UNWIND query.history AS own
    WITH own.share * model.list_unit AS share, own.weight * model.list_unit AS weight,
         own.neighbours AS neighbours, own.next AS next, own.together AS together,
         own.text AS text, own.alike AS alike,
         model.usual_likeness * query.profileLength / model.list_unit AS usuallyAlike
    // An older review counts only for `together`, whose neighbours come first.
    UNWIND range(0, size(CASE WHEN share = 0 THEN together ELSE neighbours END) - 1)
      AS i
    RETURN neighbours[i] AS key, share * next[i] AS next,
           weight * together[i] AS together, share * text[i] AS text,
           share * (alike[i] - usuallyAlike) AS keywordEstimate, null AS vectorMargin

    UNION ALL
    // The vector neighbours, and the games that the index tends to miss: the most
    // popular ones, and the outliers of each facet that is sought.
    UNWIND CASE WHEN query.exact THEN [] ELSE searches + {keys: model.popular} + [
      n IN range(0, size(model.facets) - 1)
      WHERE any(search IN $ask.seek WHERE search[model.facets[n]] > 0)
      | {keys: model['outliers_' + n]}
    ] END AS search
    WITH search.keys AS keys, search.margins AS margins
    UNWIND range(0, size(keys) - 1) AS i
    RETURN keys[i] AS key, null AS next, null AS together, null AS text,
           null AS keywordEstimate, coalesce(margins[i], Inf) AS vectorMargin

    UNION ALL
    CALL (model, query) {
      // A game that came after training has no neighbours. If the history holds one,
      // the best games of the profile's strongest keywords are candidates.
      UNWIND CASE WHEN NOT query.exact AND any(
        own IN query.history WHERE own.embedding IS NULL AND own.share > 0
      ) THEN query.profile[..model.keywords_walked] END AS taste
      WITH taste.keyword AS keyword
      UNWIND COLLECT {
        MATCH (keyword)<-[link:HAS_KEYWORD]-(game)
        WHERE coalesce(game.product_kind, 'game') IN query.rules.kinds
        RETURN game
        ORDER BY link.taste_weight * (
          1 + coalesce(game.catalogue_quality, 0) + log(1 + COUNT { (game)<--() })
        ) DESC
      }[..model.games_per_keyword] AS game
      RETURN game
      UNION ALL
      // All games of the keywords in `within`.
      UNWIND $ask.within AS key
      MATCH (keyword:Keyword {key: key}) USING INDEX SEEK keyword:Keyword(key)
      MATCH (keyword)<-[:HAS_KEYWORD]-(game)
      RETURN game
      UNION ALL
      // The favoured games, and those that came after training or, in an exact query,
      // those in `among`.
      UNWIND keys(coalesce($ask.favoured, {})) + coalesce(
        CASE WHEN NOT query.exact THEN model.unseen_games
             WHEN $ask.within IS NULL THEN $ask.among END, []) AS id
      MATCH (game:Game {id: id}) USING INDEX SEEK game:Game(id)
      RETURN game
      UNION ALL
      // Add-ons to the user's games.
      UNWIND CASE WHEN NOT query.exact THEN query.rules.ownedBases END AS work
      MATCH (game:Game {base_work: work}) USING INDEX SEEK game:Game(base_work)
      RETURN game
      UNION ALL
      // Every game, in an exact query that no keyword or list narrows. Those that
      // plainly cannot pass the next stage are dropped here, where it costs least.
      WITH * WHERE query.exact AND $ask.among IS NULL
        AND ($ask.within IS NULL OR $ask.exact IS NULL)
      CALL () { MATCH (game:Game) RETURN game }
      WITH game, query.rules AS rules
      WHERE ($ask.max_price IS NULL OR game.price <= $ask.max_price)
        AND ($ask.since IS NULL OR game.year >= $ask.since)
        AND ($ask.until IS NULL OR game.year <= $ask.until)
        AND game.sold_out IS NULL
        AND (rules.platforms = [] OR game.platform_keys IS NULL
             OR any(key IN game.platform_keys WHERE key IN rules.platforms))
        AND (coalesce(game.product_kind, 'game') IN rules.kinds
             OR game.base_work IN rules.ownedBases)
      RETURN game
    }
    WITH game, model.id AS active
    OPTIONAL MATCH (game)<-[:OF]-(embedding) WHERE embedding.model = active
    RETURN coalesce(embedding.key, game.id) AS key, null AS next, null AS together,
           null AS text, null AS keywordEstimate, Inf AS vectorMargin
  }
  WITH key, sum(next) AS next, sum(together) AS together, sum(text) AS text,
       sum(keywordEstimate) AS keywordEstimate, sum(vectorMargin) AS vectorMargin
  // Under the logarithm, a second sign from other players adds less than the first.
  WITH key, vectorMargin, keywordsWeight * keywordEstimate AS keywordEstimate,
       textWeight * text AS text,
       nextWeight * sign(next) * log(1 + nextSaturation * abs(next)) AS next,
       togetherWeight * sign(together)
         * log(1 + togetherSaturation * abs(together)) AS together
  WITH *, vectorMargin + keywordEstimate + next + together + text AS estimate
  WHERE estimate >= leastEstimate
  WITH * ORDER BY estimate DESC
  RETURN collect({
    key: key, next: next, together: together, text: text,
    keywordEstimate: CASE vectorMargin WHEN Inf THEN Inf ELSE keywordEstimate END
  }) AS ranked, count(CASE vectorMargin WHEN Inf THEN 1 END) AS certain
}
WITH *, (model.from_lists + model.from_lists_per_game * size(query.history))
        * query.effort AS others
WITH *, ranked[..certain + toInteger(others * coalesce($ask.breadth, 1))] AS shortlist

// ---- 9. Scoring.
// The candidates that pass the rules and filters get every part but the keyword paths.
CALL (model, query, shortlist) {
  WITH toFloatList(query.vector + [facet IN model.facets | 0.0] + 0.0) AS paddedVector,
       model.radius * sqrt(query.vectorSquared) AS scale, query.rules AS rules
  UNWIND shortlist AS listed
  WITH *, listed.key AS key
  OPTIONAL MATCH (embedding:Embedding {key: key})-[:OF]->(seen)
  USING INDEX SEEK embedding:Embedding(key)
  WITH *, CASE WHEN embedding IS NULL THEN COLLECT {
    MATCH (game:Game {id: key}) USING INDEX SEEK game:Game(id) RETURN game
  }[0] ELSE seen END AS game
  // Training may have found that a game behaves as an add-on.
  WITH *, game.work AS work, game.id AS id, CASE
    WHEN embedding.add_on AND game.stated_kind IS NULL AND game.base_work IS NOT NULL
      THEN 'add-on'
    ELSE coalesce(game.product_kind, 'game')
  END AS kind
  WITH *, CASE
    WHEN NOT kind IN rules.kinds THEN kind
    WHEN game IN rules.owned OR work IN rules.ownedWorks OR game.hidden IS NOT NULL
      THEN 'owned or hidden'
    WHEN game.sold_out IS NOT NULL THEN 'stock'
    WHEN rules.platforms <> [] AND game.platform_keys IS NOT NULL
      AND none(key IN game.platform_keys WHERE key IN rules.platforms) THEN 'platform'
    WHEN kind = 'add-on' AND CASE WHEN game.base_work IS NULL THEN rules.limits
                                  ELSE NOT game.base_work IN rules.ownedBases END
      THEN 'base'
    WHEN any(had IN rules.ownedYears WHERE had.series_key = game.series_key
                                       AND had.series_year >= game.series_year)
      THEN 'repeat'
  END AS barredBy
  WHERE (barredBy IS NULL OR $ask.unruled) AND id IS :: STRING NOT NULL
    // The filters of graphrec/core/filters.py.
    AND all(group IN rules.required
            WHERE any(k IN group WHERE EXISTS { (game)-[:HAS_KEYWORD]->(k) }))
    AND none(k IN rules.unwanted WHERE EXISTS { (game)-[:HAS_KEYWORD]->(k) })
    AND ($ask.max_price IS NULL OR game.price <= $ask.max_price)
    AND ($ask.since IS NULL OR game.year >= $ask.since)
    AND ($ask.until IS NULL OR game.year <= $ask.until)
    AND ($ask.among IS NULL OR id IN $ask.among)
  WITH *,
    // The wished-for keywords that the game has.
    CASE WHEN rules.wished = [] THEN [] ELSE [
      (game)-[link:HAS_KEYWORD]->(keyword) WHERE keyword IN rules.wished
      | {name: keyword.name,
         bonus: model.wish_bonus * coalesce($ask.wish_weights[keyword.key], 1)
                * (1 + coalesce(link.taste_weight, 0))}
    ] END AS granted,
    // `vector` + `quality` + `popular`. A game that came after training has no vector,
    // and takes the priors in `model.unseen`.
    CASE
      WHEN embedding IS NULL THEN
        query.weights.quality * coalesce(game.catalogue_quality, 0)
        + reduce(sum = 0.0, i IN range(0, size(model.unseen) - 1)
                 | sum + query.priorWeights[i] * model.unseen[i])
      WHEN scale = 0 THEN 0.0
      ELSE scale * (2 * vector.similarity.cosine(
        paddedVector, coalesce(embedding.target, embedding.extra_target)
      ) - 1)
    END AS fromTarget
  WITH *, reduce(sum = coalesce($ask.favoured[id], 0.0), wish IN granted
                 | sum + wish.bonus) AS bonus
  WHERE $ask.only_wished IS NULL OR bonus > 0
  WITH listed.keywordEstimate AS keywordEstimate, {
    id: id, game: game, work: work, embedding: embedding, barredBy: barredBy,
    granted: granted, bonus: bonus, fromTarget: fromTarget,
    next: listed.next, together: listed.together, text: listed.text,
    score: listed.next + listed.together + listed.text + fromTarget + bonus
  } AS candidate
  ORDER BY candidate.score + keywordEstimate DESC
  RETURN collect(candidate) AS allowed,
         count(CASE keywordEstimate WHEN Inf THEN 1 END) AS unestimated
}
// Walking keyword paths is the costliest step, so only the best candidates go on.
WITH *, allowed[..unestimated + toInteger(
  (model.walked + model.walked_per_entry * coalesce($ask.top, 10))
  * coalesce($ask.breadth, 1)
)] AS candidates

// ---- 10. Keyword paths from the profile to each candidate, and the list.
CALL (model, query, candidates) {
  CALL (model, query, candidates) {
    // Grouping by keyword joins the two halves of the paths, which is far quicker than
    // searching the profile for each of a candidate's keywords.
    CALL (candidates, query) {
      UNWIND query.profile AS taste
      RETURN taste.keyword AS keyword, taste.strength AS wanted, null AS link
      UNION ALL
      UNWIND CASE WHEN query.profile <> []
                  THEN range(0, size(candidates) - 1) END AS place
      WITH place, candidates[place].game AS game
      MATCH (game)-[link:HAS_KEYWORD]->(keyword) WHERE link.taste_weight > 0
      RETURN keyword, null AS wanted, {place: place, weight: link.taste_weight} AS link
    }
    WITH keyword, sum(wanted) AS wanted, collect(link) AS links
    WITH wanted, links,
         log(query.catalogueSize / COUNT { (keyword)<-[:HAS_KEYWORD]-() }) AS rarity
    UNWIND links AS link
    WITH link.place AS place, wanted, link.weight * rarity AS strength
    WITH place, sum(wanted * strength) AS paths, sum(strength ^ 2) AS squares
    RETURN place,
      query.weights.keywords * paths / sqrt(squares + model.keyword_shrinkage) AS paths
    UNION ALL
    // A candidate without keywords keeps its row.
    UNWIND range(0, size(candidates) - 1) AS place
    RETURN place, 0.0 AS paths
  }
  WITH place, sum(paths) AS paths
  WITH candidates[place] AS candidate, paths
  WITH candidate, paths * CASE WHEN candidate.embedding IS NULL
                               THEN model.unseen_keyword_factor ELSE 1 END AS paths
  WITH candidate, paths, round(candidate.score + paths, 6) AS score
  ORDER BY score DESC, candidate.id
  // A work is listed once, by its best listing.
  WITH CASE WHEN $ask.editions THEN candidate.game
            ELSE coalesce(candidate.work, candidate.game) END AS work,
       collect({candidate: candidate, paths: paths, score: score})[0] AS entry
  WITH entry, entry.candidate.game AS game ORDER BY entry.score DESC, entry.candidate.id
  // A series has only so many places. Its surplus serves only to fill a short list.
  WITH coalesce(game.series_key, game) AS series, collect(entry) AS entries
  UNWIND range(0, size(entries) - 1) AS place
  WITH entries[place] AS entry, place >= query.rules.placesPerSeries AS isSurplus
  RETURN entry.candidate AS candidate, entry.paths AS paths, entry.score AS score,
         isSurplus
  ORDER BY isSurplus, score DESC, candidate.id LIMIT coalesce($ask.top, 10)
}

// ---- 11. The evidence.
// What each of the user's games gave to an entry. The reason cites the strongest.
WITH *, candidate.game AS game, candidate.embedding AS embedding, model {
  .list_unit, .radius, .vector_in_reasons, .keyword_shrinkage, .unseen_keyword_factor
} AS constants
CALL (query, constants, game, embedding, nextWeight, togetherWeight, textWeight,
      nextSaturation, togetherSaturation) {
  WITH embedding.key AS key,
    coalesce(embedding.target, embedding.extra_target) AS target,
    CASE WHEN query.profile = [] THEN [] ELSE [
      (game)-[link:HAS_KEYWORD]->(keyword) WHERE link.taste_weight > 0
      | {keyword: keyword, weight: link.taste_weight,
         rarity: log(query.catalogueSize / COUNT { (keyword)<-[:HAS_KEYWORD]-() })}
    ] END AS links
  WITH key, target, links, [link IN links | link.keyword] AS keywords,
    query.weights.keywords
      * CASE WHEN key IS NULL THEN constants.unseen_keyword_factor ELSE 1 END
      / sqrt(reduce(sum = constants.keyword_shrinkage, link IN links
                    | sum + (link.weight * link.rarity) ^ 2)) AS perPath
  UNWIND [own IN query.history WHERE own.weight > 0 OR $ask.explain] AS own
  WITH *, own.neighbours AS neighbours
  // `i` is the entry's place among the neighbours of the user's game, if it has one.
  WITH *, CASE WHEN key IN neighbours THEN [
    i IN range(0, size(neighbours) - 1) WHERE neighbours[i] = key
  ][0] END AS i
  WHERE i IS NOT NULL OR own.share <> 0
  WITH own, i,
    coalesce(own.share * own.next[i] * constants.list_unit, 0.0) AS next,
    coalesce(own.weight * own.together[i] * constants.list_unit, 0.0) AS together,
    coalesce(own.share * own.text[i] * constants.list_unit, 0.0) AS text,
    // A source has length 1, and a stored target has the model's radius.
    coalesce(own.share * constants.radius
             * (2 * vector.similarity.cosine(own.source, target) - 1), 0.0) AS vector,
    [taste IN own.tastes WHERE taste.keyword IN keywords | [
      link IN links WHERE link.keyword = taste.keyword | {
        keyword: link.keyword, rarity: link.rarity,
        amount: perPath * own.share * taste.strength / own.tasteLength
                * link.weight * link.rarity
      }
    ][0]] AS shared
  WITH *, nextWeight * log(1 + nextSaturation * abs(next))
          + togetherWeight * log(1 + togetherSaturation * abs(together))
          + textWeight * text
          + query.weights.vector * constants.vector_in_reasons * vector
          + reduce(sum = 0.0, path IN shared | sum + path.amount) AS strength
  WITH *, own.weight > 0 AND strength > 0 AS isCitable
  ORDER BY isCitable DESC, round(strength, 6) DESC, own.id
  LIMIT CASE WHEN $ask.explain THEN 1000000 ELSE 1 END
  WITH *, own.game AS source, CASE WHEN i IS NOT NULL THEN own.embedding END AS counts
  RETURN collect({
    game: own.id, title: source.title, citable: isCitable,
    same_series: source.series_key = game.series_key,
    next: next, together: together, text: text, vector: vector,
    players: counts.players[i], followers: counts.followers[i],
    keywords: [path IN shared | path {.amount, .rarity, name: path.keyword.name}]
  }) AS evidence
}

// ---- 12. The result.
// `fromTarget` is split into its parts. The last prior is quality, and the others make
// up `popular`.
WITH *, coalesce(embedding.prior, model.unseen) AS prior
WITH *,
  reduce(sum = 0.0, i IN range(0, size(prior) - 2)
         | sum + query.priorWeights[i] * prior[i]) AS popular,
  query.weights.quality * (prior[-1] + CASE
    WHEN embedding IS NULL THEN coalesce(game.catalogue_quality, 0) ELSE 0
  END) AS quality
RETURN candidate.id AS game, game.title AS title, score,
  {
    next: candidate.next, together: candidate.together, text: candidate.text,
    vector: CASE WHEN query.hasVector THEN candidate.fromTarget - popular - quality
                 ELSE 0.0 END,
    keywords: paths + candidate.bonus, quality: quality, popular: popular
  } AS parts,
  evidence,
  [wish IN candidate.granted | wish.name] AS granted,
  game {.url, .image, .price, .year} AS details,
  {
    work: candidate.work, series: game.series_key, dial: query.dial,
    barred_by: candidate.barredBy, surplus: isSurplus, horizon: horizon,
    borrowed: coalesce(embedding.borrowed, true), graded: model.graded,
    ordered: model.ordered
  } AS notes,
  model.id AS model
ORDER BY score DESC, game
