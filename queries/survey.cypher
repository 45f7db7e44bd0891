// The papers that work with one thing: what each proposes, builds on, is tested on and claims.
// $name names an Entity or Topic; its versions count too.
// Papers that only mention it or compare with it are left out. `kg survey` finds more.
:param name => 'machine unlearning';
:param limit => 100;

MATCH (asked)
WHERE (asked:Entity OR asked:Topic) AND (asked.id = $name
  OR any(a IN coalesce(asked.aliases, []) + [asked.name] WHERE toLower(a) = toLower($name)))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF|PART_OF*0..]-(version)
MATCH (version)<-[r:PROPOSES|USES|EVALUATES_ON|TRAINS_ON|ADDRESSES|REPORTS|IN_TOPIC]-(p:Paper)
WITH p, r ORDER BY r.confidence DESC, version.id
WITH p, collect(r)[0] AS best
WITH p, coalesce(best.evidence, p.contribution) AS evidence, best.confidence AS confidence
ORDER BY confidence DESC, coalesce(p.year, 0) DESC, p.name, p.id LIMIT $limit
OPTIONAL MATCH (p)-[r]->(e:Entity)
WITH p, evidence, confidence, e, type(r) AS role
ORDER BY coalesce(e.anonymous, false), e.name
WITH p, evidence, confidence,
     collect(CASE WHEN role = 'PROPOSES' THEN e.name END) AS proposes,
     collect(CASE WHEN role = 'USES' AND (e.named OR e.type = 'Method') THEN e.name END) AS builds_on,
     collect(CASE WHEN role = 'EVALUATES_ON' THEN e.name END) AS tested_on,
     collect(CASE WHEN role = 'COMPARES_WITH' THEN e.name END) AS baselines
CALL (p) {
  MATCH (p)-[:CLAIMS]->(result:Result)-[:OF_SYSTEM]->(system:Entity)
  OPTIONAL MATCH (result)-[:ON_BENCHMARK]->(benchmark:Entity)
  OPTIONAL MATCH (result)-[:IN_METRIC]->(metric:Entity)
  OPTIONAL MATCH (result)-[:AGAINST]->(baseline:Entity)
  WITH result, CASE WHEN system.anonymous THEN 'its method' ELSE system.name END + ': '
    + CASE WHEN result.reduction THEN 'reduction' ELSE result.kind END + ' of ' + result.text
    + coalesce(' (' + result.qualifier + ')', '') + coalesce(' in ' + metric.name, '')
    + coalesce(' on ' + benchmark.name, '') + coalesce(' against ' + baseline.name, '') AS claim
  ORDER BY result.id
  RETURN collect(claim) AS claims
}
RETURN p.name AS paper, p.year AS year, proposes, builds_on, tested_on, baselines, claims,
       p.id AS paper_id, evidence, confidence
ORDER BY confidence DESC, coalesce(year, 0) DESC, paper, paper_id;
