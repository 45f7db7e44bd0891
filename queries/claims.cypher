// The numbers that papers claim on a benchmark, grouped by version, metric and kind; never ranked.
// $name names a Benchmark; its versions count too.
// A score is a level reached; a gain or a reduction is a difference or ratio. Set-ups differ.
:param name => 'ImageNet';
:param limit => 100;

MATCH (asked:Benchmark)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Benchmark)
MATCH (version)<-[:ON_BENCHMARK]-(result:Result)<-[:CLAIMS]-(p:Paper)
MATCH (result)-[:OF_SYSTEM]->(system:Entity)
OPTIONAL MATCH (result)-[:IN_METRIC]->(metric:Entity)
OPTIONAL MATCH (result)-[:AGAINST]->(baseline:Entity)
WITH version, result, p, system, metric, baseline,
     CASE WHEN result.reduction THEN 'reduction' ELSE result.kind END AS kind
ORDER BY version.name, metric.name, kind DESC, result.confidence DESC,
         coalesce(p.year, 0) DESC, p.id, result.id LIMIT $limit
RETURN version.name AS benchmark, metric.name AS metric, kind,
       system.name AS system, result.text AS claim, result.qualifier AS qualifier,
       baseline.name AS against,
       p.name AS paper, p.year AS year, p.id AS paper_id, result.evidence AS evidence,
       result.confidence AS confidence, toFloat(result.value) AS value, result.unit AS unit;
