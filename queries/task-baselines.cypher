// The usual baselines of a task, by their proper names.
// $name names a Task.
// The paper and the sentence are the latest example.
:param name => 'image generation';
:param limit => 20;

MATCH (asked:Task)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:ADDRESSES|PROPOSES]-(p:Paper)-[r:COMPARES_WITH]->(e:Entity)
WHERE e.named
WITH e, p, r ORDER BY coalesce(p.year, 0) DESC, r.confidence DESC, p.id
WITH e, count(DISTINCT p) AS papers, collect(p)[0] AS p, collect(r.evidence)[0] AS evidence
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS baseline, papers, p.name AS paper, p.year AS year, p.id AS paper_id, evidence;
