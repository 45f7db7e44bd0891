// What a method or model descends from (steps below 0) and what descends from it, three steps each way.
// $name names a Method, Model or Benchmark.
// A line runs through proper names only: a general term would join everything to everything.
:param name => 'DPO';
:param limit => 100;

MATCH (asked:Entity)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
CALL (asked) {
  MATCH line = (asked)-[:BASED_ON*0..2]->(child:Entity)
  WHERE all(e IN tail(nodes(line)) WHERE e.named)
  WITH child, min(length(line)) AS distance
  MATCH (child)-[r:BASED_ON]->(parent:Entity)
  RETURN -1 - distance AS step, child, parent, r
  UNION ALL
  MATCH line = (asked)<-[:BASED_ON*0..2]-(parent:Entity)
  WHERE all(e IN tail(nodes(line)) WHERE e.named)
  WITH parent, min(length(line)) AS distance
  MATCH (parent)<-[r:BASED_ON]-(child:Entity)
  WHERE child.named
  RETURN 1 + distance AS step, child, parent, r
}
WITH step, child, parent, r ORDER BY r.confidence DESC, r.paper
WITH step, child, parent, count(r) AS papers, collect(r)[0] AS best
ORDER BY abs(step), best.confidence DESC, step, child.id, parent.id LIMIT $limit
MATCH (p:Paper {id: best.paper})
RETURN step, child.name AS name, parent.name AS based_on, papers,
       p.name AS paper, p.year AS year, p.id AS paper_id, best.evidence AS evidence,
       best.confidence AS confidence
ORDER BY step, confidence DESC, papers DESC, name, based_on, paper_id;
