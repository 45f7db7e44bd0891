// The papers that test on a benchmark, and the systems that they test there.
// $name names a Benchmark; its versions count too.
:param name => 'ImageNet';
:param limit => 50;

MATCH (asked:Benchmark)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Benchmark)
MATCH (version)<-[r:EVALUATES_ON|PROPOSES]-(p:Paper)
WITH version, r, p
ORDER BY r.confidence DESC, coalesce(p.year, 0) DESC, p.name, p.id, version.name, version.id
LIMIT $limit
OPTIONAL MATCH (version)<-[tested:EVALUATED_ON]-(system:Entity)
WHERE tested.paper = p.id
WITH version, r, p, system ORDER BY coalesce(system.anonymous, false), system.name
WITH version, r, p, collect(system.name) AS systems
RETURN version.name AS benchmark, systems,
       p.name AS paper, p.year AS year, p.id AS paper_id, r.evidence AS evidence,
       r.confidence AS confidence
ORDER BY confidence DESC, coalesce(year, 0) DESC, paper, paper_id, benchmark;
