// The shortest chain of facts between two things, a row a step.
// $name names an Entity.
// $other names an Entity.
// Of equally short chains it takes the one through the least common things.
:param name => 'DPO';
:param other => 'GSM8K';

MATCH (origin:Entity)
WHERE origin.id = $name OR any(a IN origin.aliases + [origin.name] WHERE toLower(a) = toLower($name))
WITH origin ORDER BY origin.id = $name DESC, origin.name = $name DESC, origin.papers DESC, origin.id LIMIT 1
MATCH (goal:Entity)
WHERE goal.id = $other OR any(a IN goal.aliases + [goal.name] WHERE toLower(a) = toLower($other))
WITH origin, goal ORDER BY goal.id = $other DESC, goal.name = $other DESC, goal.papers DESC, goal.id LIMIT 1
WITH origin, goal WHERE origin <> goal
MATCH chain = allShortestPaths((origin)-[:PROPOSES|USES|COMPARES_WITH|EVALUATES_ON|TRAINS_ON|ADDRESSES|BASED_ON|APPLIED_TO|USED_FOR|EVALUATED_ON|TRAINED_ON|OUTPERFORMS|IS_A|VERSION_OF*..6]-(goal))
WITH DISTINCT nodes(chain) AS stops
WITH stops
ORDER BY reduce(total = 0, n IN stops | total + coalesce(n.papers, 1)),
         reduce(ids = '', n IN stops | ids + n.id + ' ')
LIMIT 1
UNWIND range(1, size(stops) - 1) AS step
WITH step, stops[step - 1] AS here, stops[step] AS there
MATCH (here)-[r:PROPOSES|USES|COMPARES_WITH|EVALUATES_ON|TRAINS_ON|ADDRESSES|BASED_ON|APPLIED_TO|USED_FOR|EVALUATED_ON|TRAINED_ON|OUTPERFORMS|IS_A|VERSION_OF]-(there)
WITH step, r ORDER BY coalesce(r.confidence, 1.0) DESC, type(r), r.paper, startNode(r).id
WITH step, collect(r)[0] AS best
WITH step, best, startNode(best) AS source, endNode(best) AS target
WITH step, best, source, target, coalesce(best.paper, source.id) AS said_by
OPTIONAL MATCH (p:Paper {id: said_by})
RETURN step, source.name AS source, type(best) AS edge, target.name AS target,
       p.name AS paper, p.year AS year, p.id AS paper_id, best.evidence AS evidence,
       best.confidence AS confidence
ORDER BY step;
