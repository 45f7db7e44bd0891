// The benchmarks that papers test on together with a given one.
// $name names a Benchmark; its versions count too.
// The paper and the sentence are the surest example.
:param name => 'ImageNet';
:param limit => 20;

MATCH (asked:Benchmark)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Benchmark)
MATCH (version)<-[:EVALUATES_ON]-(p:Paper)
WITH DISTINCT asked, p
MATCH (p)-[r:EVALUATES_ON]->(e:Benchmark)
WHERE NOT EXISTS { MATCH (e)-[:VERSION_OF*0..]->(asked) }
WITH e, p, r ORDER BY r.confidence DESC, coalesce(p.year, 0) DESC, p.id
WITH e, count(DISTINCT p) AS papers, collect(p)[0] AS p, collect(r)[0] AS best
ORDER BY papers DESC, e.name, e.id LIMIT $limit
RETURN e.name AS benchmark, papers, p.name AS paper, p.year AS year, p.id AS paper_id,
       best.evidence AS evidence, best.confidence AS confidence;
