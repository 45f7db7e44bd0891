// The usual benchmarks of a task or topic.
// $name names a Task, Method or Topic.
// The paper and the sentence are the surest example.
:param name => 'mathematical reasoning';
:param limit => 20;

MATCH (asked)
WHERE (asked:Task OR asked:Method OR asked:Topic) AND (asked.id = $name
  OR any(a IN coalesce(asked.aliases, []) + [asked.name] WHERE toLower(a) = toLower($name)))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF|PART_OF*0..]-(version)
MATCH (version)<-[:ADDRESSES|PROPOSES|USES|IN_TOPIC]-(p:Paper)
WITH DISTINCT p
MATCH (p)-[r:EVALUATES_ON|PROPOSES]->(e:Benchmark)
WITH e, p, r ORDER BY r.confidence DESC, coalesce(p.year, 0) DESC, p.id
WITH e, count(DISTINCT p) AS papers, collect(p)[0] AS p, collect(r)[0] AS best
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS benchmark, papers, p.name AS paper, p.year AS year, p.id AS paper_id,
       best.evidence AS evidence, best.confidence AS confidence;
