// The papers that use something: build on it, run it, test on it or work on it.
// $name names an Entity; its versions count too.
:param name => 'DPO';
:param limit => 50;

MATCH (asked:Entity)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Entity)
MATCH (version)<-[r:USES|EVALUATES_ON|TRAINS_ON|ADDRESSES|REPORTS]-(p:Paper)
WITH version, r, p
ORDER BY r.confidence DESC, coalesce(p.year, 0) DESC, p.name, p.id, version.name, version.id
LIMIT $limit
RETURN version.name AS uses,
       p.name AS paper, p.year AS year, p.id AS paper_id, r.evidence AS evidence,
       r.confidence AS confidence;
