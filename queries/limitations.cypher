// What papers say is wrong with a method, model, benchmark or metric.
// $name names a Method, Model, Benchmark or Metric; its versions count too.
:param name => 'DPO';
:param limit => 50;

MATCH (asked:Entity)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Entity)
MATCH (version)<-[:LIMITATION_OF]-(weakness:Limitation)<-[:NOTES]-(p:Paper)
WITH version, weakness, p
ORDER BY weakness.confidence DESC, coalesce(p.year, 0) DESC, p.id, weakness.id LIMIT $limit
RETURN version.name AS name,
       p.name AS paper, p.year AS year, p.id AS paper_id, weakness.evidence AS evidence,
       weakness.confidence AS confidence;
