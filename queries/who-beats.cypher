// What is said to beat a method or model.
// $name names a Method or Model; its versions count too.
:param name => 'DPO';
:param limit => 50;

MATCH (asked:Entity)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Entity)
MATCH (version)<-[r:OUTPERFORMS]-(e:Entity)
MATCH (p:Paper {id: r.paper})
WITH e, version, r, p
ORDER BY r.confidence DESC, coalesce(e.anonymous, false), coalesce(p.year, 0) DESC,
         e.name, version.name, p.id, e.id, version.id LIMIT $limit
RETURN e.name AS name, version.name AS beats,
       p.name AS paper, p.year AS year, p.id AS paper_id, r.evidence AS evidence,
       r.confidence AS confidence;
